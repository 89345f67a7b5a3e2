#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "server/core/storage/records/backups.hpp"
#include "server/store/backups/descriptor.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// The files with names such as weiqian-20270206T123107Z.db, newest first. A folder that is not there has none.
std::vector<core::Backup> list_backups(const std::filesystem::path& folder);

/// Of `backups`, newest first, all but the newest `keep` and the last of each of the latest `keep` days that have one.
/// So a run of backups taken by hand does not push out last week's.
std::vector<core::Backup> surplus_backups(const std::vector<core::Backup>& backups, std::size_t keep);

/// The right to write to a folder of backups, which processes take in turn. It touches no file but its own.
class BackupFolder {
 public:
  /// Creates the folder if need be, waits for its turn, and clears away what an interrupted backup has left.
  BackupFolder(std::filesystem::path path, const std::stop_token& stop);

  /// A name that no backup has, for the present time.
  core::Backup draft(Dialect dialect) const;
  /// Throws unless that many bytes would leave room on the disk, which the database may share.
  void check_room_for(std::uint64_t bytes) const;
  /// `latest` stays whatever its date, since the clock may have been set back.
  void rotate(std::size_t keep, const core::Backup& latest) const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace weiqian::store
