#include "server/core/tables/table_registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "server/core/runtime/identifiers.hpp"
#include "server/core/tables/state/header.hpp"

namespace weiqian::core {
namespace {

TableRegistry::Counts::key_type kind_of(const TableState& table) {
  return {std::string(table.game().id()), table.mode};
}

}  // namespace

TableRegistry::TableRegistry(Context& context, Journal& journal, Players& players, SessionRegistry& sessions,
                             std::function<void(const RematchOffer&)> on_offer,
                             std::function<void(Table&)> on_tournament_table)
    : context_(context),
      players_(players),
      sessions_(sessions),
      on_offer_(std::move(on_offer)),
      on_tournament_table_(std::move(on_tournament_table)),
      services_{context, journal, tracker_, *this},
      known_rules_(context.registry->rulesets()),
      dormant_(context, {.restore = [this](const StoredTable& stored) { return restore(stored); },
                         .expire = [this](const TableId& id) { expire(id); }}) {}

Table* TableRegistry::find(const TableId& id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

Table* TableRegistry::find_by_code(const std::string& code) const {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? nullptr : found->second;
}

Table* TableRegistry::find_rematch_of(const TableId& finished) const {
  const auto found = by_finished_.find(finished);
  return found == by_finished_.end() ? nullptr : found->second;
}

std::vector<Table*> TableRegistry::all() const {
  std::vector<Table*> tables;
  for (const auto& table : slots_) {
    if (table) tables.push_back(table.get());
  }
  return tables;
}

std::size_t TableRegistry::in_play() const {
  std::size_t sum = 0;
  for (const auto& [kind, count] : counts_in_play_) sum += count;
  return sum;
}

std::optional<std::string> TableRegistry::why_full() const {
  if (!services_.journal.working()) return "the server cannot store tables just now";
  if (spool_full_) return "the database is away, and the server holds all the results that it can";
  if (in_play() >= context_.settings.max_tables) return "the server has all the tables that it takes";
  return std::nullopt;
}

void TableRegistry::check_room() const {
  const auto cause = why_full();
  if (!cause) return;
  if (const auto& failure = services_.journal.failure()) throw Refusal(*failure);
  if (services_.journal.working())
    context_.observer.limited({.setting = spool_full_ ? "max-spool-size" : "max-tables"});
  throw unavailable(services_.journal.working() && !spool_full_ ? reasons::server_full : reasons::database_away,
                    *cause);
}

TableRecord TableRegistry::draft(const RulesPtr& rules, Mode mode) const {
  TableRecord record = draft_table(context_.secrets, rules, mode);
  while (record.policy.hosted && (!record.code || by_code_.contains(*record.code))) {
    record.code = new_table_code(context_.secrets);
  }
  return record;
}

Table& TableRegistry::open(TableRecord record) {
  std::vector<PlayerPtr> people;
  for (const Seat seat : record.seats.people() - record.vacant()) {
    const SeatSet own = record.seats.of(*record.seats[seat].player);
    if (own.front() != seat) continue;
    const PlayerPtr& player = people.emplace_back(players_.find(*record.seats[seat].player));
    record.seats.set(own, &Occupant::connected, player->connection.has_value());
  }
  context_.log(
      LogEntry::Level::info,
      fmt::format("table opened: {}, {}, {} seats", record.game().id(), name_of(record.mode), record.seats.size()),
      record.id);
  Table* table = add({std::move(record)}, std::move(people), Table::Origin::created);
  assert(table != nullptr);
  return *table;
}

bool TableRegistry::restore(const StoredTable& stored, Table::Origin origin) {
  std::optional<RebuiltTable> table;
  try {
    table.emplace(read_live(stored, known_rules_));
  } catch (const games::BadRecord& error) {
    unplayable_.add(stored, error.what());
    return true;
  }

  if (Table* older = find(stored.id)) {
    // It went to another node and came back before this one noticed.
    for (const ConnectionId hearer : remove(*older)) sessions_.close(hearer, CloseCode::try_again, "table rebuilt");
  }
  std::vector<PlayerPtr> people;
  for (Person& person : table->seated) {
    const auto present = std::ranges::find(stored.people, person.profile.id, &Profile::id);
    if (present != stored.people.end()) person.profile = *present;
    people.push_back(players_.obtain(std::move(person)));
  }
  Table* const added = add(std::move(table->state), std::move(people), origin);
  if (added != nullptr) catch_up(*added, stored);
  return added != nullptr;
}

void TableRegistry::catch_up(Table& table, const StoredTable& stored) const {
  if (stored.ending && !table.state().over()) table.halt(games::endings::abandoned);
  for (const Profile& profile : stored.people) {
    const PlayerPtr player = profile.banned ? players_.find(profile.id) : nullptr;
    if (player && seat_of(*player) == &table) table.leave(*player, "banned");
  }
}

void TableRegistry::reopen(const StoredTable& stored) {
  if (const std::optional<DormantTable> dormant = read_dormant(stored)) {
    dormant_.add(stored.id, {stored.epoch, players_.obtain(dormant->player), dormant->idle_since});
  } else if (!restore(stored, Table::Origin::reopened)) {
    unplayable_.add(stored, "one of its players sits at another");
  }
}

Table* TableRegistry::add(TableState state, std::vector<PlayerPtr> people, Table::Origin origin) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<TableHandle>(slots_.size()));
    slots_.emplace_back();
  }
  const TableHandle handle = free_slots_.back();
  if (const std::vector<PlayerPtr> busy = seat(people, handle); !busy.empty()) {
    // Their table may have gone to another node, which a write will show.
    for (const PlayerPtr& player : busy) seat_of(*player)->confirm_ownership();
    return nullptr;
  }
  free_slots_.pop_back();
  // A ticket or an earlier game gave the names, perhaps before a `rename`, and with no username.
  if (state.mode != Mode::local) {
    for (const PlayerPtr& player : people) state.seats.name_after(player->profile);
  }
  const auto table = std::make_shared<Table>(services_, handle, std::move(state), std::move(people), origin);
  slots_[static_cast<std::size_t>(handle)] = table;
  by_id_.emplace(table->id(), table.get());
  if (const auto& code = table->state().code) by_code_[*code] = table.get();
  if (const auto& rematch = table->state().rematch) by_finished_[rematch->finished] = table.get();
  dormant_.forget(table->id());
  ++counts_in_play_[kind_of(table->state())];
  table->open(origin);
  if (table->state().tournament) on_tournament_table_(*table);
  return table.get();
}

std::vector<PlayerPtr> TableRegistry::seat(std::span<const PlayerPtr> people, TableHandle table) {
  std::vector<Table*> earlier;
  for (const PlayerPtr& player : people) earlier.push_back(finished_by(*player));
  if (std::vector<PlayerPtr> busy = tracker_.reserve(people, table); !busy.empty()) return busy;
  for (const PlayerPtr& player : people) {
    detach(*player);
    player->table_elsewhere.clear();
  }
  for (Table* finished : earlier) {
    if (finished != nullptr) finished->retire_if_unwanted();
  }
  return {};
}

void TableRegistry::join(Table& table, const PlayerPtr& player, bool attending) {
  if (!table.admits()) table.state().check_room();
  const std::vector<PlayerPtr> busy = seat({&player, 1}, table.handle());
  assert(busy.empty());
  table.add_player(player, attending);
}

void TableRegistry::watch(Table& table, const Player& player, const ReplyTo& to,
                          const std::optional<request::Position>& after) {
  const std::size_t entrants = table.state().tournament ? table.state().tournament->entrants : 0;
  if (viewed_by(player) != &table && table.audience().spectators() >= context_.settings.max_spectators + entrants) {
    context_.observer.limited(sessions_.find(to.connection)->reached("max-spectators"));
    throw Refusal(reasons::too_many_spectators, "that table has all the spectators that it takes");
  }
  detach(player);
  table.watch(player, to, after);
}

void TableRegistry::detach(const Player& player) {
  if (Table* table = viewed_by(player)) table->detach(player);
}

void TableRegistry::refresh(const Player& player) {
  if (Table* table = seat_of(player)) return table->refresh(player);
  const TableId dormant = dormant_.table_of(player.id());
  if (dormant.empty()) return;
  dormant_.wake_then(dormant, [this, id = player.id()] {
    if (const PlayerPtr woken = players_.find(id)) refresh(*woken);
  });
}

void TableRegistry::sleep(TableHandle table) {
  const TableState& state = at(table)->state();
  dormant_.add(state.id,
               {state.epoch, players_.find(*state.seats[state.seats.people().front()].player), *state.idle_since});
  remove(*at(table));
}

void TableRegistry::expire(const TableId& id) const {
  if (Table* table = find(id); table != nullptr && !table->state().over()) table->halt(games::endings::expired);
}

void TableRegistry::rematch_stored(TableHandle table) {
  if (!at(table)->state().over()) on_offer_(at(table)->state().offer());
}

void TableRegistry::ended(TableHandle table) {
  const TableState& state = at(table)->state();
  if (--counts_in_play_.at(kind_of(state)) == 0) counts_in_play_.erase(kind_of(state));
  if (state.code && find_by_code(*state.code) == at(table)) by_code_.erase(*state.code);
  if (!state.rematch) return;
  if (find_rematch_of(state.rematch->finished) == at(table)) by_finished_.erase(state.rematch->finished);
  on_offer_({.table = state.id});
}

std::vector<ConnectionId> TableRegistry::remove(Table& table) {
  if (!table.state().over()) ended(table.handle());
  std::vector<ConnectionId> hearers = table.dissolve();
  by_id_.erase(table.id());
  slots_[static_cast<std::size_t>(free_slots_.emplace_back(table.handle()))].reset();
  return hearers;
}

void TableRegistry::lost(TableHandle table) {
  const TableId id = at(table)->id();
  context_.log(LogEntry::Level::warning, "another node has taken a table", id);
  for (const Occupant& seat : at(table)->state().seats) {
    const PlayerPtr player = seat.player ? players_.find(*seat.player) : nullptr;
    if (player && seat_of(*player) == at(table)) player->table_elsewhere = id;
  }
  context_.run(
      Lane::reads, [id](Stores& stores) { return stores.tables.find_table(id); },
      [this, hearers = remove(*at(table))](const std::optional<FoundTable>& found) {
        const TableLocation* location = found ? std::get_if<TableLocation>(&*found) : nullptr;
        for (const ConnectionId hearer : hearers) {
          if (location != nullptr && location->url != context_.settings.public_url) {
            context_.network.send(hearer, moved_message({}, *location));
          } else {
            // Signing in again tells them what became of it.
            sessions_.close(hearer, CloseCode::try_again, "table moved");
          }
        }
      });
}

}  // namespace weiqian::core
