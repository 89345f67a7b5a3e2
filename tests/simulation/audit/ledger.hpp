#pragma once

#include <set>

#include "server/core/tables/state/header.hpp"
#include "tests/simulation/simulator.hpp"
#include "tests/simulation/storage/single_store.hpp"

namespace weiqian::simulation {

/// A message as a process sent it.
struct Sent {
  std::string text;
  std::shared_ptr<const Json> json;
  int process = 0;
  /// On a clock that stood still while the process was frozen.
  Instant at{};
};

/// How far a clock that is wrong is ahead.
inline constexpr Duration clock_error = 5min;

/// The auditor. It sees every write, and all that visitors hear, and holds the two against each other.
class Ledger {
 public:
  Ledger(Simulator& simulator, SingleStore& store, const games::Registry& registry)
      : simulator_(simulator), store_(store), rules_(registry.rulesets()) {}

  void before_write(const core::TableWrite& write, int process);
  void after_commit(const std::vector<core::TableWrite>& writes);
  /// A single server's start begins a tenure with no write.
  void reopened(const core::StoredTable& table, int process);
  void set_aside(const core::TableId& table);
  /// Whichever process has the player's table next must put them out before it plays on.
  void banned(const core::PlayerId& player);
  bool has_ranked_game() const;
  void back_up() { backup_ = books_; }
  /// Forgets all that has happened since the backup. Its ranked games must end as soon as a process has them.
  void restore();

  /// `live` is false for an event that a `resume` brought.
  void heard_event(const core::TableId& table, core::Epoch epoch, SeatSet seats, const Sent& event, bool live);
  void heard_snapshot(const core::TableId& table, const Json& result);
  void heard_recorded(const core::TableId& table, const core::PlayerId& player) const;
  /// A single server refused the player's token for want of the database, perhaps having taken it before.
  void heard_sign_in_put_off(const core::PlayerId& player, const core::TableId& table, const std::string& token,
                             bool taken_before) const;
  void heard_unknown(const core::PlayerId& player) const;
  void heard_stats(const Json& stats) const;
  /// A request that names its turn or hand was answered `ok`.
  void acted(const core::TableId& table, core::Epoch epoch, const std::string& request);

  /// The player may be timed out until then, having gone away on purpose.
  void excuse(const core::PlayerId& player, Instant until) { excused_[player] = std::max(excused_[player], until); }
  /// The process stopped in good order, and nothing had been wrong with it since then.
  void stopped_cleanly(int process, Instant healthy_since) { books_.clean_stops[process] = healthy_since; }
  /// For when all tables have ended.
  void audit_all();

 private:
  struct Heard {
    Sent event;
    SeatSet seats;
    bool live = false;
  };
  /// A table's time in one process.
  struct Tenure {
    std::optional<int> writer;
    std::size_t stored_bytes = 0;
    std::map<std::uint64_t, Heard> heard;
    std::set<std::string> requests;
  };
  struct Finished {
    core::TableState table;
    std::string header;
  };
  struct History {
    std::map<core::Epoch, Tenure> tenures;
    std::string moves;
    std::map<core::PlayerId, core::Epoch> banned_in;
    std::set<core::PlayerId> dropped;  // Whose results came after they were pruned.
    std::string mode;
    bool alone_when_banned = false;
    bool must_end = false;
    bool ended = false;
    std::shared_ptr<const Finished> finished;
  };
  /// All that a restore takes back.
  struct Books {
    std::map<core::TableId, History> tables;
    std::map<core::PlayerId, core::TableId> seats;
    std::map<std::pair<core::PlayerId, std::string>, core::Totals> totals;
    std::map<int, Instant> clean_stops;
  };

  void seat(const core::TableWrite& write);
  void audit_result(const core::TableWrite& write, const core::SeatResult& result) const;
  void audit_ban(const core::TableWrite& write, const core::SeatResult& result) const;
  void audit_ending(const core::TableId& id, History& history);
  void audit_ratings(const core::TableState& table) const;
  void audit_result_log(const core::TableState& table) const;
  void audit_tenure(const core::TableState& table, const Tenure& tenure);

  Simulator& simulator_;
  SingleStore& store_;
  std::vector<core::RulesPtr> rules_;
  Books books_;
  Books backup_;
  std::map<core::PlayerId, Instant> excused_;
};

}  // namespace weiqian::simulation
