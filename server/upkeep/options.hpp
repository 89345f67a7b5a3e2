#pragma once

#include <optional>

#include "server/store/options.hpp"

namespace weiqian::upkeep {

struct Options {
  std::filesystem::path backup_directory;  // Empty only if there is no data directory either.
  Duration backup_interval{};              // Zero for none.
  std::size_t backup_keep = 7;
  std::optional<Duration> prune_replays;
  std::optional<Duration> prune_guests;
  std::optional<Duration> prune_audit;
};

}  // namespace weiqian::upkeep
