#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "server/store/sql/database.hpp"

namespace weiqian::store {

class SqliteHandle;

/// A SQLite file that exists already, though it may be empty. This process's threads write to it through one
/// connection, which keeps its page cache warm and lets them queue on a mutex instead of polling for the file's lock.
class SqliteFile {
 public:
  /// A server must not wait long, or it could not stop promptly.
  static constexpr Duration servers_patience = std::chrono::seconds(2);

  /// `patience` is how long to wait while another process writes.
  explicit SqliteFile(std::filesystem::path path, Duration patience = servers_patience);
  ~SqliteFile();

  const std::filesystem::path& path() const { return path_; }

 private:
  friend class SqliteDatabase;
  std::filesystem::path path_;
  Duration patience_;
  std::mutex writing_;
  std::unique_ptr<SqliteHandle> writer_;
};

/// The first fault that SQLite's integrity check finds. It reads all of the file, and changes nothing.
std::optional<std::string> find_sqlite_damage(const std::filesystem::path& path);

/// Outside a transaction it reads through a connection of its own, which no writer blocks.
class SqliteDatabase final : public Database {
 public:
  explicit SqliteDatabase(SqliteFile& file);
  ~SqliteDatabase() override;

  Dialect dialect() const override { return Dialect::sqlite; }
  void run_script(const std::string& sql) override;

 private:
  Rows execute(const Batch* batch, std::string_view sql, const Row& parameters) override;
  void begin() override;
  void commit() override;
  void roll_back() noexcept override;
  SqliteHandle& handle();

  SqliteFile& file_;
  std::unique_lock<std::mutex> writing_;
  std::unique_ptr<SqliteHandle> reader_;
};

}  // namespace weiqian::store
