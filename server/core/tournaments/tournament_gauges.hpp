#pragma once

#include <cstddef>

#include "server/core/runtime/time.hpp"

namespace weiqian::core {

/// Of the tournaments that have not ended. Every node of a cluster has the same.
struct TournamentGauges {
  std::size_t open = 0;
  std::size_t playing = 0;
  std::size_t entrants = 0;  // Still in the running.
  std::size_t tables = 0;    // Whose results are not in.
  Duration longest_round{};  // Of those in play, so far.
};

}  // namespace weiqian::core
