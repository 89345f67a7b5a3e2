#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/core/runtime/time.hpp"

namespace weiqian::core {

/// One that passed its check.
struct Backup {
  std::string name;
  std::uint64_t bytes = 0;
  Instant taken_at{};
};

struct BackupFailure {
  enum class Reason : std::uint8_t { disk_full, no_client, other };

  Reason reason = Reason::other;
  std::string detail;
  Instant at{};
};

constexpr auto names_of(BackupFailure::Reason /*tag*/) {
  return std::to_array<std::string_view>({"disk_full", "no_client", "other"});
}

struct BackupStatus {
  std::optional<Backup> last_good;
  std::optional<BackupFailure> last_failure;  // Nothing once a later backup has succeeded.
};

}  // namespace weiqian::core
