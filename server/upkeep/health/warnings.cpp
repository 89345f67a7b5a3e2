#include "server/upkeep/health/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace weiqian::upkeep {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;
constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30U;

bool disk_is_low(const std::optional<Room>& disk) {
  return disk && disk->free_bytes < std::clamp(disk->total_bytes / 10, 256 * mebibyte, 2 * gibibyte);
}

}  // namespace

std::string rounded_size(std::uint64_t bytes) {
  // In powers of ten, as the console has them.
  if (bytes < 1'000'000) return fmt::format("{} KB", bytes / 1000);
  if (bytes < 1'000'000'000) return fmt::format("{} MB", bytes / 1'000'000);
  return fmt::format("{:.1f} GB", static_cast<double>(bytes) / 1e9);
}

std::string rounded_span(Duration span) {
  using namespace std::chrono;
  if (span >= days(2)) return fmt::format("{} days", round<days>(span).count());
  if (span >= hours(2)) return fmt::format("{} hours", round<hours>(span).count());
  if (span >= minutes(2)) return fmt::format("{} minutes", round<minutes>(span).count());
  return fmt::format("{} s", round<seconds>(span).count());
}

std::vector<Warning> server_warnings(const NodeReport& report, const Symptoms& symptoms) {
  std::vector<Warning> warnings;
  const auto warn_if = [&](bool holds, const char* code, const char* advice) {
    if (holds) warnings.push_back({code, advice});
  };
  warn_if(!symptoms.database_up, "database_away", "the database is away, or takes no writes; the log says which");
  warn_if(5 * report.connections > 4 * report.max_connections, "nearly_full",
          "most connections are in use; raise max-connections and the limit on open files, or add nodes");
  warn_if(symptoms.refused_results > 0, "results_refused",
          "the database refuses results, which are kept; remove the cause that the log names");
  warn_if(symptoms.tables_set_aside > 0, "tables_set_aside",
          "a table could not be played, and is set aside; `admin tables` gives the cause");
  warn_if(symptoms.reload_refused, "reload_refused",
          "the last reload met a faulty file, so the server would not start again; mend what the log names");
  if (!symptoms.need_restart.empty()) {
    warnings.push_back({"restart_needed", fmt::format("a reload does not change {}; restart the server",
                                                      fmt::join(symptoms.need_restart, ", "))});
  }
  if (auto warning = open_files_warning(symptoms.descriptors, symptoms.max_connections)) warnings.push_back(*warning);
  if (symptoms.untrusted_proxy) {
    warnings.push_back({"untrusted_proxy", *symptoms.untrusted_proxy +
                                               " sends X-Forwarded-For, which is ignored, so its players share one "
                                               "address's limits; if it is your proxy, name it in trusted-proxy"});
  } else if (symptoms.only_address) {
    warnings.push_back({"one_address", "the latest connections all came from " + *symptoms.only_address +
                                           ", and share its limits; if that is a proxy, have it set X-Forwarded-For, "
                                           "and name it in trusted-proxy"});
  }
  return warnings;
}

std::vector<Warning> room_warnings(const NodeReport& report) {
  std::vector<Warning> warnings;
  const auto warn = [&](const char* code, const Room& room, std::string_view what, std::string_view cure) {
    warnings.push_back({code, fmt::format("only {} of {} is free {}; {}", rounded_size(room.free_bytes),
                                          rounded_size(room.total_bytes), what, cure)});
  };
  if (disk_is_low(report.disk)) {
    warn("disk_low", *report.disk, "on the disk of data-dir",
         "play stops when it is full, so make room there, and set prune-replays");
  }
  if (disk_is_low(report.backup_disk)) {
    warn("backup_disk_low", *report.backup_disk, "on the disk of backup-dir", "make room there, or lower backup-keep");
  }
  if (report.memory && report.memory->free_bytes < report.memory->total_bytes / 10) {
    warn("memory_low", *report.memory, "in memory",
         "raise the limit of the container or the service, stop other programs, or lower max-connections");
  }
  return warnings;
}

std::optional<Warning> open_files_warning(std::size_t descriptors, std::size_t max_connections) {
  constexpr std::size_t enough_for_a_hall = 16'000;
  if (descriptors >= std::min(max_connections, enough_for_a_hall)) return std::nullopt;
  return Warning{"few_open_files",
                 fmt::format("the limit on open files allows only {} connections, and half of them from one address; "
                             "raise the hard limit to 65536, with LimitNOFILE in a unit or `ulimits` in compose",
                             descriptors)};
}

std::optional<Warning> clock_warning(Duration ahead) {
  if (std::chrono::abs(ahead) < std::chrono::seconds(30)) return std::nullopt;
  return Warning{"clock_off", fmt::format("this machine's clock is {} {} the database's; on both, {}",
                                          rounded_span(std::chrono::abs(ahead)),
                                          ahead > Duration::zero() ? "ahead of" : "behind", time_service_advice)};
}

BackupState backup_state(const core::BackupStatus& status, Duration interval, core::Instant now) {
  if (status.last_failure) return BackupState::failed;
  if (!status.last_good) return BackupState::none;
  const Duration life = interval > Duration::zero() ? 2 * interval : Duration(std::chrono::days(7));
  return now - status.last_good->taken_at > life ? BackupState::old : BackupState::good;
}

}  // namespace weiqian::upkeep
