#pragma once

// When an installation needs its operator, for the health route and `doctor` alike. The alerts in
// deploy/prometheus/alerts.yml have the same thresholds.

#include "server/core/storage/records/backups.hpp"
#include "server/upkeep/health/node_report.hpp"

namespace weiqian::upkeep {

/// The cure for a wrong clock. Without a time service, timedatectl only says "NTP not supported".
inline constexpr std::string_view time_service_advice =
    "install a time service if there is none (`apt install systemd-timesyncd`), and run `timedatectl set-ntp true`";

/// Such as "1.5 GB", and "3 hours".
std::string rounded_size(std::uint64_t bytes);
std::string rounded_span(Duration span);

/// What only a running server knows. The addresses are as they may be shown.
struct Symptoms {
  bool database_up = true;
  std::size_t descriptors = 0;
  std::size_t max_connections = 0;  // The setting.
  std::size_t refused_results = 0;
  std::size_t tables_set_aside = 0;
  bool reload_refused = false;
  std::vector<std::string> need_restart;  // Settings that the last reload could not change.
  std::optional<std::string> untrusted_proxy;
  std::optional<std::string> only_address;
};

std::vector<Warning> server_warnings(const NodeReport& report, const Symptoms& symptoms);
/// Of memory and both disks.
std::vector<Warning> room_warnings(const NodeReport& report);
std::optional<Warning> open_files_warning(std::size_t descriptors, std::size_t max_connections);
/// `ahead` is this machine's time less the database's.
std::optional<Warning> clock_warning(Duration ahead);

enum class BackupState : std::uint8_t { none, good, old, failed };

constexpr auto names_of(BackupState /*tag*/) {
  return std::to_array<std::string_view>({"none", "good", "old", "failed"});
}

/// `interval` is zero if the server takes none by itself.
BackupState backup_state(const core::BackupStatus& status, Duration interval, core::Instant now);

}  // namespace weiqian::upkeep
