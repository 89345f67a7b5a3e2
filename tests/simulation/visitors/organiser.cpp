#include "tests/simulation/visitors/organiser.hpp"

#include "protocol/json/values.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"

namespace weiqian::simulation {

Organiser::Organiser(World& world, SingleStore& store, core::Secrets& secrets, const games::Registry& registry)
    : world_(world), luck_(world.simulator.luck), store_(store), secrets_(secrets), registry_(registry) {
  world_.simulator.after(luck_.up_to(2s), [this] { wake(); });
}

std::optional<core::Tournament> Organiser::under_way() const {
  const std::vector<core::TournamentId> ids = store_.tournaments_under_way();
  if (ids.empty()) return std::nullopt;
  return core::read_tournament(store_.tournaments.at(ids.front()));
}

void Organiser::wake() {
  if (world_.phase == World::Phase::closed) return;
  world_.simulator.after(luck_.up_to(1500ms), [this] { wake(); });
  const std::optional<core::Tournament> tournament = under_way();
  if (!tournament) {
    if (world_.phase != World::Phase::closing) run_as_command(create());
    return;
  }
  world_.tournament_code = tournament->code;
  const bool meddles = world_.phase == World::Phase::storm && luck_.one_in(3);
  const Order order = meddles ? whim_about(*tournament) : needed_by(*tournament);
  if (order) luck_.one_in(2) ? run_as_command(order) : world_.any_process().direct_tournament(order);
}

void Organiser::race() {
  if (in_command_ || world_.phase != World::Phase::storm || !luck_.one_in(5)) return;
  const std::optional<core::Tournament> tournament = under_way();
  if (!tournament) return;
  const Order order = tournament->rounds.empty() || luck_.one_in(2) ? whim_about(*tournament) : start(*tournament);
  if (order) run_as_command(order);
}

void Organiser::run_as_command(const Order& order) {
  in_command_ = true;
  try {
    core::Director director(store_, world_.simulator.now());
    order(director);
  } catch (const Refusal& refusal) {
    require(refusal.code() == ErrorCode::not_allowed, "only the state of a tournament refuses its organiser",
            refusal.what());
  }
  in_command_ = false;
}

Organiser::Order Organiser::create() {
  const std::size_t table_size = 2 + luck_.below(3);
  Json fields{{"name", "Cup"}, {"table_size", table_size}, {"advance", 1 + luck_.below(table_size - 1)}};
  fields["break_ms"] = luck_.one_in(3) ? Json() : Json(luck_.up_to(1s).count());
  if (luck_.one_in(2)) fields.update({{"format", "swiss"}, {"rounds", 2 + luck_.below(2)}});
  if (luck_.one_in(5)) {
    fields["game"] = "thirteen";
  } else {
    fields.update({{"ruleset", "tiny"}, {"idle", luck_.one_in(2) ? "auto" : "forfeit"}});
  }
  return [this, settings = core::read_tournament_settings(fields, registry_, world_.settings.idle_timeout)](
             core::Director& director) { return director.create(settings, secrets_, std::nullopt); };
}

/// It names the round, since it may be carried out late.
Organiser::Order Organiser::start(const core::Tournament& tournament) {
  return [this, id = tournament.id, round = tournament.rounds.size() + 1](core::Director& director) {
    return director.start(director.find(id), secrets_, round, std::nullopt);
  };
}

Organiser::Order Organiser::needed_by(const core::Tournament& tournament) {
  const core::TournamentId id = tournament.id;
  if (tournament.rounds.empty()) {
    const std::size_t entrants = tournament.available().size();
    if (world_.phase != World::Phase::closing) return entrants > 2 + luck_.below(4) ? start(tournament) : Order();
    if (entrants > 2) return start(tournament);
    return [id](core::Director& director) { return director.cancel(director.find(id)); };
  }
  for (const tournament::Table& table : tournament.rounds.back().tables) {
    if (table.finished() || !store_.aside.contains(table.id)) continue;
    return [id, table = table.id](core::Director& director) { return director.end_table(director.find(id), table); };
  }
  return tournament.round_in_play() || tournament.settings.break_time ? Order() : start(tournament);
}

Organiser::Order Organiser::whim_about(const core::Tournament& tournament) {
  const core::TournamentId id = tournament.id;
  const std::size_t choice = luck_.below(20);
  if (choice == 0) return [id](core::Director& director) { return director.cancel(director.find(id)); };
  if (choice < 4 && !tournament.entrants.empty()) {
    const core::PlayerId player = luck_.pick(tournament.entrants).player;
    world_.tournament_ledger.may_be_removed(player);
    return [id, player](core::Director& director) { return director.remove(director.find(id), player); };
  }
  if (choice < 10 && tournament.round_in_play()) {
    return [id, table = luck_.pick(tournament.rounds.back().tables).id](core::Director& director) {
      return director.end_table(director.find(id), table);
    };
  }
  if (store_.players.empty() || !tournament.takes_entries()) return {};
  return [id, player = luck_.pick_from(store_.players).first](core::Director& director) {
    return director.enrol(director.find(id), {player});
  };
}

}  // namespace weiqian::simulation
