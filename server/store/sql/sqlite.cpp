#include "server/store/sql/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <unordered_map>

namespace weiqian::store {
namespace {

std::string_view sqlite_cure(int code) {
  switch (code) {
    case SQLITE_IOERR: return "check that its disk has space and is sound";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return "the file is damaged, so restore it from a backup or move it away";
    case SQLITE_BUSY: return "another program is writing to it, so stop that or try again";
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM: return "run as a user who may write to the data directory and its files";
    case SQLITE_NOMEM: return "give the server more memory";
    default: return "check that it is a Weiqian database";
  }
}

std::string sqlite_text(const Batch* batch, std::string_view sql, std::size_t parameters) {
  std::string text;
  if (batch != nullptr) {
    text = fmt::format("WITH batch({}) AS (SELECT ", batch->column_names());
    const std::size_t columns = batch->columns().size();
    for (std::size_t column = 1; column <= columns; ++column) {
      text += fmt::format("?{}{}", parameters + column, column < columns ? ", " : ") ");
    }
  }
  text += sql;
  std::ranges::replace(text, '$', '?');
  return text;
}

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (value.type() == SqlValue::Type::null) return sqlite3_bind_null(statement, index);
  if (value.type() == SqlValue::Type::integer) return sqlite3_bind_int64(statement, index, value.as<std::int64_t>());
  const Text& text = value.content();
  if (value.type() == SqlValue::Type::bytes)
    return sqlite3_bind_blob64(statement, index, text.data(), text.size(), nullptr);
  return sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr, SQLITE_UTF8);
}

SqlValue column_value(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return sqlite3_column_int64(statement, column);
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
  std::string content(data, data + sqlite3_column_bytes(statement, column));
  return type == SQLITE_BLOB ? SqlValue::bytes(std::move(content)) : SqlValue(std::move(content));
}

}  // namespace

class SqliteHandle {
 public:
  SqliteHandle(const std::filesystem::path& path, Duration patience) : name_(path.string()) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, static_cast<int>(patience.count()));
    run_script("PRAGMA temp_store = MEMORY");
  }

  void run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
  }

  Rows execute(const Batch* batch, std::string_view sql, const Row& parameters) {
    sqlite3_stmt* statement = prepared(batch, sql, parameters.size());
    Rows rows;
    bind(statement, 0, parameters);
    if (batch == nullptr) {
      collect(statement, rows);
      return rows;
    }
    for (const Row& row : batch->rows()) {
      bind(statement, parameters.size(), row);
      collect(statement, rows);
    }
    return rows;
  }

  /// Does nothing if an error has ended the transaction already.
  void roll_back() noexcept { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

 private:
  struct Close {
    void operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };

  void check(int code) const {
    if (code == SQLITE_OK) return;
    const int system_error = errno;  // sqlite3_system_errno() misses a failure in COMMIT.
    const int detail = sqlite3_extended_errcode(connection_.get());
    const std::string cause = fmt::format("{}: {}", name_, sqlite3_errmsg(connection_.get()));
    if (detail == SQLITE_CONSTRAINT_UNIQUE || detail == SQLITE_CONSTRAINT_PRIMARYKEY) throw Duplicate(cause);
    if (code == SQLITE_CONSTRAINT || code == SQLITE_TOOBIG || code == SQLITE_MISMATCH) throw BadData(cause);
    const bool no_room = system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG;
    if (code == SQLITE_FULL || (code == SQLITE_IOERR && no_room)) {
      throw Transient(cause + "; see that its disk has space, and that no quota is reached",
                      core::StoreFault::disk_full);
    }
    const std::string message = fmt::format("{}; {}", cause, sqlite_cure(code));
    if (code == SQLITE_BUSY) throw Transient(message, core::StoreFault::away);
    if (code == SQLITE_ERROR) throw Refused(message);
    throw core::StoreError(message);
  }

  sqlite3_stmt* prepared(const Batch* batch, std::string_view sql, std::size_t parameters) {
    auto& statement = statements_[std::string(sql).append(batch != nullptr ? batch->declaration() : "")];
    if (!statement) {
      sqlite3_stmt* made = nullptr;
      check(sqlite3_prepare_v3(connection_.get(), sqlite_text(batch, sql, parameters).c_str(), -1,
                               SQLITE_PREPARE_PERSISTENT, &made, nullptr));
      statement.reset(made);
    }
    return statement.get();
  }

  void bind(sqlite3_stmt* statement, std::size_t after, const Row& values) const {
    for (const SqlValue& value : values) check(bind_value(statement, static_cast<int>(++after), value));
  }

  void collect(sqlite3_stmt* statement, Rows& rows) const {
    while (sqlite3_step(statement) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      const int columns = sqlite3_column_count(statement);
      row.reserve(static_cast<std::size_t>(columns));
      for (int column = 0; column < columns; ++column) row.push_back(column_value(statement, column));
    }
    check(sqlite3_reset(statement));  // Repeats the last step's error.
  }

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

SqliteFile::SqliteFile(std::filesystem::path path, Duration patience)
    : path_(std::move(path)), patience_(patience), writer_(std::make_unique<SqliteHandle>(path_, patience)) {
  // FULL syncs the log at each commit. FAST wipes deleted rows only where that costs no extra write.
  writer_->run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
      "PRAGMA wal_autocheckpoint = 2000; PRAGMA journal_size_limit = 33554432");
}

SqliteFile::~SqliteFile() = default;

std::optional<std::string> find_sqlite_damage(const std::filesystem::path& path) {
  SqliteHandle handle(path, SqliteFile::servers_patience);
  const Text verdict = handle.execute(nullptr, "PRAGMA integrity_check(1)", {}).at(0).at(0).content();
  // The first line may only name the schema.
  return verdict == "ok" ? std::nullopt : std::optional(verdict.substr(verdict.rfind('\n') + 1));
}

SqliteDatabase::SqliteDatabase(SqliteFile& file) : file_(file) {}

SqliteDatabase::~SqliteDatabase() = default;

SqliteHandle& SqliteDatabase::handle() {
  if (writing_) return *file_.writer_;
  if (!reader_) reader_ = std::make_unique<SqliteHandle>(file_.path_, file_.patience_);
  return *reader_;
}

void SqliteDatabase::run_script(const std::string& sql) { handle().run_script(sql); }

Rows SqliteDatabase::execute(const Batch* batch, std::string_view sql, const Row& parameters) {
  return handle().execute(batch, sql, parameters);
}

void SqliteDatabase::begin() {
  std::unique_lock turn(file_.writing_);
  file_.writer_->execute(nullptr, "BEGIN IMMEDIATE", {});
  writing_ = std::move(turn);
}

void SqliteDatabase::commit() {
  run("COMMIT");
  writing_.unlock();
}

void SqliteDatabase::roll_back() noexcept {
  file_.writer_->roll_back();
  writing_.unlock();
}

}  // namespace weiqian::store
