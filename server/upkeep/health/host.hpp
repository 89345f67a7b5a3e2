#pragma once

// What the machine has left. These read files, so keep them off the loop.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace weiqian::upkeep {

struct Room {
  std::uint64_t free_bytes = 0;
  std::uint64_t total_bytes = 0;
};

/// Of the disk that holds the folder, or that would.
std::optional<Room> disk_room(const std::filesystem::path& folder);
/// Under the limit of this process's container or service, or on the machine, whichever leaves less. Cached files
/// count as free. `root` holds `proc` and `sys`.
std::optional<Room> memory_room(const std::filesystem::path& root = "/");
std::uint64_t resident_bytes();
std::string host_name();

}  // namespace weiqian::upkeep
