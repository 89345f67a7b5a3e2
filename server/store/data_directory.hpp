#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "server/store/sql/sqlite.hpp"

namespace weiqian::store {

inline constexpr const char* database_file = "weiqian.db";
inline constexpr const char* spool_file = "spool.db";
/// What `import` renames the database to.
inline constexpr const char* imported_file = "weiqian.db.imported";

/// Creates the data directory if need be, and keeps every other server out of it for as long as this lives.
class DirectoryLock {
 public:
  explicit DirectoryLock(const std::filesystem::path& directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

 private:
  int descriptor_ = -1;
};

/// Whether a server holds the directory's lock.
bool directory_in_use(const std::filesystem::path& directory);
/// Throws core::StoreError, with the cause and the cure.
[[noreturn]] void cannot_write(const std::filesystem::path& path, std::error_code error);
/// Creates an empty file that only this user can read. False if there is one already.
bool create_private_file(const std::filesystem::path& path);
bool file_exists(const std::filesystem::path& path);
/// Opens a SQLite database, creating it if need be, and migrates it. It holds live secrets, so it is made private.
std::unique_ptr<SqliteFile> open_sqlite(const std::filesystem::path& path,
                                        Duration patience = SqliteFile::servers_patience);
/// Has `write` fill an empty, private file, which becomes `file` only once it is whole and on disk.
void write_whole_file(const std::filesystem::path& file,
                      const std::function<void(const std::filesystem::path& partial)>& write);
/// Copies a database as of one moment in that way, and checks the copy.
void copy_sqlite(Database& database, const std::filesystem::path& copy);

/// `path.suffix`, with a number after it if that is taken.
std::filesystem::path unused_name(const std::filesystem::path& path, std::string_view suffix);
/// These three are for a database that is not in use, and may be damaged. Its write-ahead log goes with it.
void copy_sqlite_files(const std::filesystem::path& from, const std::filesystem::path& to);
void rename_sqlite_files(const std::filesystem::path& from, const std::filesystem::path& to);
void remove_sqlite_files(const std::filesystem::path& path);
/// Throws if the directory's SQLite installation has moved to PostgreSQL.
void check_not_imported(const std::filesystem::path& directory);

}  // namespace weiqian::store
