#include "server/core/tournaments/drawn_tables.hpp"

#include "server/core/tables/state/header.hpp"

namespace weiqian::core {
namespace {

/// For a game alone on another node to be ended.
constexpr Duration time_to_end_own_games = std::chrono::seconds(5);

TableRecord draft_for(const Tournament& tournament, const RulesPtr& rules, Secrets& secrets, Duration ready_timeout) {
  const TournamentSettings& settings = tournament.settings;
  TableRecord record = draft_table(secrets, rules, Mode::private_table);
  record.seats.close();
  record.policy.hosted = false;
  record.policy.idle_timeout = settings.idle_timeout;
  record.options = settings.options;
  record.reservation = Reservation{ready_timeout};
  record.tournament = TournamentTable{.id = tournament.id,
                                      .round = tournament.rounds.size(),
                                      .entrants = tournament.entrants.size(),
                                      .plays_for_idle = settings.idle == IdlePolicy::automatic};
  return record;
}

void fill_drawn_seats(DrawnTable& table, const tournament::Field& players, const Profiles& profiles) {
  for (const PlayerId& player : players) {
    table.record.seats.add({.player = player, .name = name_among(profiles, player)});
    if (profiles.contains(player) && !profiles.at(player).banned) {
      table.people.push_back(profiles.at(player));
    } else {
      table.record.go_without(player);
    }
  }
}

TableOpener::Order order_for(const DrawnTable& table) {
  TableOpener::Order order{table.record.id};
  for (const Profile& person : table.people) order.players.push_back(person.id);
  order.header = [&table](const std::set<PlayerId>& busy) {
    TableRecord record = table.record;
    std::vector<Person> people;
    std::vector<const Person*> seated;
    people.reserve(table.people.size());
    for (const Profile& person : table.people) {
      busy.contains(person.id) ? record.go_without(person.id) : seated.push_back(&people.emplace_back(Person{person}));
    }
    return live_header(record, seated);
  };
  return order;
}

}  // namespace

TableOpenings prepare_tables(Stores& stores, Secrets& secrets, const TournamentView& view,
                             const std::set<TableId>& known, const OpeningTerms& terms) {
  const Tournament& tournament = view.tournament;
  TableOpenings openings;
  std::vector<TableId> unknown;
  std::ranges::copy_if(view.tables_playing, std::back_inserter(unknown),
                       [&](const TableId& table) { return !known.contains(table); });
  const std::map<TableId, TableTrace> traces = stores.tournaments->trace_tables(unknown);
  for (const auto& [table, trace] : traces) openings.open.push_back(table);
  std::erase_if(unknown, [&](const TableId& table) { return traces.contains(table); });
  if (unknown.empty()) return openings;

  std::vector<PlayerId> players;
  for (const TableId& table : unknown) {
    std::ranges::copy(tournament.table_in_play(table)->players, std::back_inserter(players));
  }
  const Profiles profiles = stores.tournaments->find_profiles(players);
  const RulesPtr rules = tournament.settings.rules(*terms.registry);
  for (const TableId& id : unknown) {
    DrawnTable& table =
        openings.left.emplace_back(DrawnTable{draft_for(tournament, rules, secrets, terms.ready_timeout)});
    table.record.id = id;
    fill_drawn_seats(table, tournament.table_in_play(id)->players, profiles);
  }
  if (stores.opener == nullptr) return openings;

  std::vector<TableOpener::Order> orders;
  std::ranges::transform(openings.left, std::back_inserter(orders), order_for);
  const bool patient = std::chrono::abs(terms.now - tournament.round_began) < time_to_end_own_games;
  std::ranges::move(stores.opener->open_tables(orders, patient), std::back_inserter(openings.open));
  openings.left.clear();
  return openings;
}

bool open_drawn_table(TableRegistry& tables, Players& players, DrawnTable table) {
  if (tables.why_full()) return false;
  bool must_wait = false;
  for (const Profile& person : table.people) {
    const TableId dormant = tables.dormant().table_of(person.id);
    if (dormant.empty()) continue;
    must_wait = true;
    tables.dormant().wake_then(dormant, [&tables, dormant] {
      Table* woken = tables.find(dormant);
      if (woken != nullptr && !woken->state().over()) woken->halt(games::endings::abandoned);
    });
  }
  if (must_wait) return false;

  std::vector<PlayerPtr> held;  // Until the table holds them.
  for (const Profile& person : table.people) {
    Table* other = tables.seat_of(*held.emplace_back(players.obtain({person})));
    if (other == nullptr) continue;
    other->state().policy.shared ? table.record.go_without(person.id) : other->halt(games::endings::abandoned);
  }
  tables.open(std::move(table.record));
  return true;
}

}  // namespace weiqian::core
