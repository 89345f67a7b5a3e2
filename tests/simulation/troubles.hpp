#pragma once

#include <algorithm>

#include "tests/simulation/simulator.hpp"

namespace weiqian::simulation {

/// What is wrong on a node's machine. It outlives the node's processes.
struct Troubles {
  Instant frozen_until{};
  Instant slow_until{};
  Instant disk_fails_until{};     // The journal lane.
  Instant database_away_until{};  // The other lanes of the store.
  /// Commits take effect and are not answered, as when a synchronous standby is lost.
  Instant unanswered_until{};
  /// No answer comes from the database, not even a failure.
  Instant hangs_until{};
  Instant deadlocks_until{};
  Instant short_of_memory_until{};
  /// Of jobs that fail, before or after their commit, at any time until `flaky_until`.
  std::size_t flaky_percent = 0;
  Instant flaky_until{};

  Instant over_at() const {
    return std::max({frozen_until, slow_until, disk_fails_until, database_away_until, unanswered_until, hangs_until,
                     deadlocks_until, short_of_memory_until});
  }
};

}  // namespace weiqian::simulation
