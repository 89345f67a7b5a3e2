#pragma once

#include <map>
#include <memory>
#include <queue>
#include <random>
#include <unordered_map>

#include "loadtest/metrics/table_tracker.hpp"
#include "loadtest/wire/websocket_client.hpp"

namespace weiqian::load {

/// What all the players of a run share.
class RunContext {
 public:
  struct Alarm {
    Time due;
    std::size_t client;
    bool operator>(const Alarm& other) const { return due > other.due; }
  };

  explicit RunContext(const Scenario& planned) : scenario(planned) {}

  /// Looks each host up once.
  const Endpoint& endpoint(const sdk::Address& address);
  /// The same for all who ask, for as long as one of them holds it.
  std::shared_ptr<TableTracker> tracker(const std::string& table);

  /// From 0 up to 1.
  double random_share() { return std::uniform_real_distribution<>()(random_); }
  Clock::duration random_part(Clock::duration whole) {
    return std::chrono::duration_cast<Clock::duration>(whole * random_share());
  }

  const Scenario& scenario;
  Time now = Clock::now();
  RunStats stats;
  net::Poller poller;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms;
  /// The first player's latest table, which the spectators watch.
  std::string featured_table;
  bool ever_connected = false;
  /// Players are to leave their tables, make their last checks, and go.
  bool finishing = false;
  std::size_t finished = 0;

 private:
  std::map<std::string, Endpoint> endpoints_;
  std::unordered_map<std::string, std::weak_ptr<TableTracker>> trackers_;
  std::mt19937_64 random_{std::random_device{}()};
};

}  // namespace weiqian::load
