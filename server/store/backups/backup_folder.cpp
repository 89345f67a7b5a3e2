#include "server/store/backups/backup_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>

#include <algorithm>
#include <ctime>
#include <set>
#include <thread>

#include "server/store/data_directory.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t room_to_leave_bytes = std::uint64_t{64} << 20U;
constexpr Duration between_tries_for_turn{100};

std::string backup_name(core::Instant time, Dialect dialect) {
  return fmt::format("weiqian-{:%Y%m%dT%H%M%S}Z.{}", fmt::gmtime(std::chrono::system_clock::to_time_t(time)),
                     dialect == Dialect::sqlite ? "db" : "dump");
}

std::optional<core::Instant> time_in_name(const std::string& name) {
  std::tm parts{};
  if (strptime(name.c_str(), "weiqian-%Y%m%dT%H%M%SZ", &parts) == nullptr) return std::nullopt;
  return core::Instant(std::chrono::seconds(timegm(&parts)));
}

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator first(folder, error);
  if (error && error != std::errc::no_such_file_or_directory) {
    throw core::StoreError(
        fmt::format("cannot read {}: {}; give --backup-dir a folder of this user's", folder.string(), error.message()));
  }
  return {first, fs::directory_iterator()};
}

Descriptor open_folder_lock(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) cannot_write(folder, error);
  Descriptor lock(open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock.number() < 0) cannot_write(folder / ".lock", {errno, std::generic_category()});
  return lock;
}

}  // namespace

std::vector<core::Backup> list_backups(const fs::path& folder) {
  std::vector<core::Backup> backups;
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const std::string name = entry.path().filename().string();
    const std::optional<core::Instant> time = time_in_name(name);
    if (!time || (name != backup_name(*time, Dialect::sqlite) && name != backup_name(*time, Dialect::postgresql))) {
      continue;
    }
    std::error_code gone;
    const std::uint64_t bytes = entry.file_size(gone);
    if (!gone) backups.push_back({name, bytes, *time});
  }
  std::ranges::sort(backups, std::greater(), &core::Backup::name);
  return backups;
}

std::vector<core::Backup> surplus_backups(const std::vector<core::Backup>& backups, std::size_t keep) {
  std::vector<core::Backup> surplus;
  std::set<std::chrono::sys_days> days;
  for (std::size_t index = 0; index < backups.size(); ++index) {
    const bool last_of_its_day = days.insert(std::chrono::floor<std::chrono::days>(backups[index].taken_at)).second;
    if (index >= keep && (!last_of_its_day || days.size() > keep)) surplus.push_back(backups[index]);
  }
  return surplus;
}

BackupFolder::BackupFolder(fs::path path, const std::stop_token& stop)
    : path_(std::move(path)), lock_(open_folder_lock(path_)) {
  while (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) cannot_write(path_ / ".lock", {errno, std::generic_category()});
    if (stop.stop_requested()) throw core::StoreError("the server is stopping");
    std::this_thread::sleep_for(between_tries_for_turn);
  }
  for (const fs::directory_entry& entry : entries_of(path_)) {
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (time_in_name(name) && (name.ends_with(".partial") || name.ends_with(".partial-journal"))) {
      fs::remove(entry.path(), ignored);
    }
  }
}

core::Backup BackupFolder::draft(Dialect dialect) const {
  for (;; std::this_thread::sleep_for(between_tries_for_turn)) {
    const core::Instant now = std::chrono::floor<std::chrono::seconds>(wall_clock());
    const std::string name = backup_name(now, dialect);
    if (!file_exists(path_ / name)) return {.name = name, .taken_at = now};
  }
}

void BackupFolder::check_room_for(std::uint64_t bytes) const {
  std::error_code error;
  const std::uint64_t free = fs::space(path_, error).available;
  if (error) cannot_write(path_, error);
  if (free >= bytes + room_to_leave_bytes) return;
  throw core::StoreError(fmt::format("{} has {} MB free, and a backup needs {}; make room, or lower --backup-keep and "
                                     "delete the oldest",
                                     path_.string(), free / 1'000'000, (bytes + room_to_leave_bytes) / 1'000'000),
                         core::StoreFault::disk_full);
}

void BackupFolder::rotate(std::size_t keep, const core::Backup& latest) const {
  for (const core::Backup& backup : surplus_backups(list_backups(path_), keep)) {
    std::error_code error;
    if (backup.name != latest.name) fs::remove(path_ / backup.name, error);
    if (error) cannot_write(path_ / backup.name, error);
  }
}

}  // namespace weiqian::store
