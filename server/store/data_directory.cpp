#include "server/store/data_directory.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>

#include "server/store/periodic_task.hpp"
#include "server/store/sql/schema.hpp"

namespace weiqian::store {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

void sync_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error = descriptor < 0 || fsync(descriptor) != 0 ? last_error() : std::error_code();
  close(descriptor);
  if (error) cannot_write(path, error);
}

/// Syncs the file as it grows. Gigabytes at the end would hold up the server's own syncs on that disk.
void write_steadily(const fs::path& path, const std::function<void()>& write) {
  std::exception_ptr failure;  // The system reports a failed write to one sync only.
  const auto sync = [&] {
    try {
      sync_file(path);
    } catch (const core::StoreError&) {
      failure = std::current_exception();
    }
    return Duration(20);
  };
  {
    const PeriodicTask syncing("sync", sync, [](const core::LogEntry& /*entry*/) {});
    write();
  }
  if (failure) std::rethrow_exception(failure);
  sync_file(path);
}

constexpr std::array sqlite_suffixes{"", "-wal", "-shm"};

fs::path with_suffix(fs::path path, std::string_view suffix) { return path.concat(suffix); }

}  // namespace

void cannot_write(const fs::path& path, std::error_code error) {
  const bool no_room = error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
  throw core::StoreError(
      fmt::format("cannot write {}: {}; choose a place that this user may write to, on a disk with room", path.string(),
                  error.message()),
      no_room ? core::StoreFault::disk_full : core::StoreFault::other);
}

DirectoryLock::DirectoryLock(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) cannot_write(directory, error);
  // A directory that already holds something may be shared on purpose. Its files are private in any case.
  if (fs::is_empty(directory, error)) fs::permissions(directory, fs::perms::owner_all, error);

  descriptor_ = open((directory / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor_ < 0) cannot_write(directory / "lock", last_error());
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  error = last_error();
  close(descriptor_);
  if (error != std::errc::operation_would_block) cannot_write(directory / "lock", error);
  throw core::StoreError(
      fmt::format("the data directory {} is in use by another server; stop it first. Two servers need a directory each",
                  directory.string()));
}

DirectoryLock::~DirectoryLock() { close(descriptor_); }

bool directory_in_use(const fs::path& directory) {
  const int descriptor = open((directory / "lock").c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
  close(descriptor);
  return held;
}

bool create_private_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0 && errno == EEXIST) return false;
  if (descriptor < 0) cannot_write(path, last_error());
  close(descriptor);
  return true;
}

bool file_exists(const fs::path& path) {
  std::error_code error;
  const bool found = fs::exists(path, error);
  if (error) {
    throw core::StoreError(fmt::format("cannot look for {}: {}; run as the user who owns the data directory",
                                       path.string(), error.message()));
  }
  return found;
}

std::unique_ptr<SqliteFile> open_sqlite(const fs::path& path, Duration patience) {
  if (!create_private_file(path)) {
    std::error_code not_the_owner;
    fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, not_the_owner);
  }
  auto file = std::make_unique<SqliteFile>(path, patience);
  SqliteDatabase database(*file);
  migrate(database);
  return file;
}

void write_whole_file(const fs::path& file, const std::function<void(const fs::path& partial)>& write) {
  if (file_exists(file)) throw core::StoreError(file.string() + " exists already; name a new file");
  const fs::path partial = fs::absolute(file).concat(fmt::format(".{}.partial", getpid()));
  if (!create_private_file(partial)) cannot_write(partial, std::make_error_code(std::errc::file_exists));
  std::error_code error;
  try {
    write_steadily(partial, [&] { write(partial); });
    fs::rename(partial, file, error);
    if (error) cannot_write(file, error);
    sync_file(partial.parent_path());
  } catch (const core::StoreError&) {
    fs::remove(partial, error);
    throw;
  }
}

void copy_sqlite(Database& database, const fs::path& copy) {
  write_whole_file(copy, [&](const fs::path& partial) {
    try {
      database.run("VACUUM INTO $1", {partial.string()});
    } catch (const core::StoreError& failure) {
      // SQLite's error names the database, which is only read.
      if (failure.fault() != core::StoreFault::disk_full) throw;
      cannot_write(copy, std::make_error_code(std::errc::no_space_on_device));
    }
    if (const std::optional<std::string> damage = find_sqlite_damage(partial)) {
      throw core::StoreError(
          fmt::format("the copy for {} is damaged ({}); check both disks, and run `weiqian-server doctor`",
                      copy.string(), *damage));
    }
  });
}

fs::path unused_name(const fs::path& path, std::string_view suffix) {
  fs::path name = with_suffix(path, fmt::format(".{}", suffix));
  for (int number = 2; file_exists(name); ++number) name = with_suffix(path, fmt::format(".{}.{}", suffix, number));
  return name;
}

void copy_sqlite_files(const fs::path& from, const fs::path& to) {
  for (const std::string_view suffix : {"", "-wal"}) {
    if (!suffix.empty() && !file_exists(with_suffix(from, suffix))) continue;
    const fs::path source = with_suffix(from, suffix);
    const fs::path copy = with_suffix(to, suffix);
    std::error_code error;
    if (fs::copy_file(source, copy, error)) {
      fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write, error);
    }
    if (error) {
      throw core::StoreError(fmt::format("cannot copy {} to {}: {}", source.string(), copy.string(), error.message()));
    }
    sync_file(copy);
  }
}

void rename_sqlite_files(const fs::path& from, const fs::path& to) {
  for (const std::string_view suffix : sqlite_suffixes) {
    std::error_code error;
    if (file_exists(with_suffix(from, suffix))) fs::rename(with_suffix(from, suffix), with_suffix(to, suffix), error);
    if (error) cannot_write(to, error);
  }
  sync_file(fs::absolute(to).parent_path());
}

void remove_sqlite_files(const fs::path& path) {
  for (const std::string_view suffix : sqlite_suffixes) {
    std::error_code error;
    fs::remove(with_suffix(path, suffix), error);
    if (error) cannot_write(path, error);
  }
}

void check_not_imported(const fs::path& directory) {
  if (file_exists(directory / database_file) || !file_exists(directory / imported_file)) return;
  throw core::StoreError(
      fmt::format("the installation in {} was imported into PostgreSQL; give --database, or to go back to how it was "
                  "then, run `weiqian-server restore {}`",
                  directory.string(), (directory / imported_file).string()));
}

}  // namespace weiqian::store
