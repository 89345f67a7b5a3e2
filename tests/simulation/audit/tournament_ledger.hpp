#pragma once

#include "protocol/json/values.hpp"
#include "server/core/tournaments/state/tournament.hpp"
#include "tests/simulation/storage/single_store.hpp"

namespace weiqian::simulation {

/// The auditor of tournaments. It holds each stored version against the one before, against the result log, and against
/// what entrants and the organiser asked for and were told.
class TournamentLedger {
 public:
  TournamentLedger(Simulator& simulator, const SingleStore& store) : simulator_(simulator), store_(store) {}

  void stored(const core::TournamentId& id);
  /// `header` is that of a table's write, if it has one.
  void table_written(const core::TableId& table, const Json& header);
  /// Takes the store's word for how each stands now.
  void restored();

  void may_withdraw(const core::PlayerId& player) { may_withdraw_.insert(player); }
  void may_be_removed(const core::PlayerId& player) { may_be_removed_.insert(player); }
  /// A `tournament` message.
  void heard(const core::PlayerId& player, const Json& news) const;
  /// For when all have ended.
  void audit_all() const;

 private:
  struct Drawn {
    core::TournamentId tournament;
    tournament::Field players;
    std::optional<Json> secret;  // Once it has been opened.
  };

  void audit_entrants(const core::Tournament& before, const core::Tournament& after) const;
  void audit_rounds(const core::Tournament& before, const core::Tournament& after) const;
  void audit_result(const tournament::Table& table) const;
  void audit_draw(const core::Tournament& tournament);
  void audit_standings(const core::Tournament& tournament) const;
  const core::GameResult* logged(const core::TableId& table) const;
  double swiss_points(const core::Tournament& tournament, const core::PlayerId& player) const;

  Simulator& simulator_;
  const SingleStore& store_;
  std::map<core::TournamentId, core::Tournament> latest_;
  std::map<core::TableId, Drawn> drawn_;
  std::set<core::PlayerId> may_withdraw_;
  std::set<core::PlayerId> may_be_removed_;
};

}  // namespace weiqian::simulation
