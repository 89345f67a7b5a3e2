#pragma once

#include <functional>

#include "loadtest/metrics/run_stats.hpp"
#include "loadtest/metrics/usage.hpp"

namespace weiqian::load {

/// Where things stood at one moment.
struct Sample {
  Seconds since_start{};
  std::size_t players_arrived = 0;
  std::uint64_t moves = 0;
  std::uint64_t errors = 0;
  std::optional<Usage> server;
  std::optional<Usage> database;
  std::optional<Usage> generator;
};

struct RunResult {
  RunStats stats;
  Sample before;
  /// From the start of the measurement to its end, a second apart.
  std::vector<Sample> samples;
};

using ShowProgress = std::function<void(std::string_view phase, const Sample&)>;

/// Plays the scenario through, or cuts it short at SIGINT or SIGTERM. Throws std::runtime_error if it cannot begin.
RunResult run(const Scenario& scenario, const ShowProgress& show_progress);

}  // namespace weiqian::load
