#pragma once

#include "tests/simulation/occupancy/occupancy.hpp"
#include "tests/simulation/troubles.hpp"

namespace weiqian::simulation {

class OccupancyLedger;

/// One life of a server, as far as its right to the database goes. The real store::OccupancyCheck decides, and this
/// does what server/store/occupancy.cpp and backend.cpp do around it.
class Tenant {
 public:
  using Kind = store::Occupant::Kind;

  struct Identity {
    Kind kind = Kind::single_server;
    std::string id;  // A single server's stays the same when it restarts.
    std::string place;
    bool intruder = false;
  };
  struct Hooks {
    std::function<void()> begin_play = [] {};
    std::function<void()> give_up = [] {};
  };

  Tenant(Simulator& simulator, Occupancy& occupancy, OccupancyLedger& ledger, const Troubles& troubles,
         Identity identity, Hooks hooks);

  /// For the first servers of a run, which find the database vacant.
  void move_in();
  void start() { apply(); }
  /// Gives up the claim or the lease, if the database can be reached.
  void stop();
  void kill();

  const Identity& identity() const { return identity_; }
  const Troubles& troubles() const { return troubles_; }
  std::optional<Instant> playing_since() const { return playing_since_; }
  std::optional<Instant> ended_at() const { return ended_at_; }
  bool is_applying() const { return check_.has_value(); }

 private:
  bool is_single() const { return identity_.kind == Kind::single_server; }
  bool is_cut_off() const { return simulator_.now() < troubles_.database_away_until; }
  /// Runs it once the process and the database both run, unless the database is away.
  void statement(Duration wait, const Simulator::Action& action);
  void lose_database();

  void apply();
  void look();
  void carry_out(const store::OccupancyCheck::Enter& entry);
  void carry_out(const store::OccupancyCheck::Wait& wait);
  void carry_out(const store::OccupancyCheck::Evict& eviction);
  void carry_out(const store::OccupancyCheck::Refuse& refusal);
  bool enter();
  void settle();
  void play();
  void beat();
  void give_up();

  Simulator& simulator_;
  Occupancy& occupancy_;
  OccupancyLedger& ledger_;
  const Troubles& troubles_;
  Identity identity_;
  Hooks hooks_;
  std::optional<store::OccupancyCheck> check_;
  std::optional<Instant> playing_since_;
  std::optional<Instant> ended_at_;
};

}  // namespace weiqian::simulation
