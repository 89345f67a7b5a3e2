#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "loadtest/metrics/histogram.hpp"
#include "loadtest/scenario.hpp"

namespace weiqian::load {

/// Times how long it takes until every one of a crowd has got somewhere.
class CrowdTimer {
 public:
  void join(Time now) {
    if (waiting_++ == 0) since_ = now;
  }
  void leave(Time now) {
    if (--waiting_ == 0) longest_ = std::max(longest_, now - since_);
  }
  std::size_t waiting() const { return waiting_; }
  /// Nothing while somebody still waits.
  std::optional<Clock::duration> longest() const { return waiting_ == 0 ? std::optional(longest_) : std::nullopt; }

 private:
  std::size_t waiting_ = 0;
  Time since_;
  Clock::duration longest_{};
};

/// From the organiser's request for a round, until the last of its players had their table, and saw its game begin.
struct RoundTimes {
  Clock::duration seated{};
  Clock::duration playing{};
};

/// What the players have seen.
struct RunStats {
  /// These five count only while `measuring`.
  bool measuring = false;
  Histogram latencies;
  Histogram watched_latencies;  // Of the moves that had spectators.
  std::uint64_t moves = 0;
  std::uint64_t moves_watched = 0;  // Once for each spectator who heard it.
  std::uint64_t games = 0;

  std::uint64_t quits = 0;
  std::uint64_t idles = 0;
  std::uint64_t drops = 0;
  std::uint64_t redirects = 0;
  std::uint64_t reconnects = 0;
  std::uint64_t stats_checked = 0;

  std::string tournament;
  std::vector<RoundTimes> rounds;
  std::optional<Clock::duration> all_watching;  // From the organiser's request for the final.
  std::size_t watchers = 0;
  std::uint64_t standings_checked = 0;

  CrowdTimer arrival;
  CrowdTimer recovery;
  /// How often each thing went wrong.
  std::map<std::string, std::uint64_t> errors;
  /// Why the figures may mislead.
  std::set<std::string> warnings;
};

}  // namespace weiqian::load
