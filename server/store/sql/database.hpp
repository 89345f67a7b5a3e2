#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/sql/errors.hpp"
#include "server/store/sql/sql_value.hpp"

namespace weiqian::store {

enum class Dialect : std::uint8_t { sqlite, postgresql };

/// Rows for the table's columns of the same names.
struct Insertion {
  std::string table;
  Batch rows;
  std::string on_conflict;
};

/// One thread's connection to either database. It connects when first used, and throws core::StoreError.
/// Statements name their parameters $1, $2 and so on, and are prepared once.
class Database {
 public:
  virtual ~Database() = default;

  virtual Dialect dialect() const = 0;
  /// A statement that changes anything belongs in a Transaction.
  Rows run(std::string_view sql, const Row& parameters = {}) { return execute(nullptr, sql, parameters); }
  /// For a statement that reads `batch`. PostgreSQL runs it once, on arrays, and SQLite once for each row, so it must
  /// mean the same either way. It does not run at all for an empty batch.
  Rows run(const Batch& batch, std::string_view sql, const Row& parameters = {}) {
    return batch.empty() ? Rows() : execute(&batch, sql, parameters);
  }
  /// As run(), with a type for each column of the answer. See SqlValue::as().
  template <typename... Columns>
  std::vector<TypedRow<Columns...>> query(std::string_view sql, const Row& parameters = {}) {
    return typed<Columns...>(run(sql, parameters));
  }
  template <typename... Columns>
  std::vector<TypedRow<Columns...>> query(const Batch& batch, std::string_view sql, const Row& parameters = {}) {
    return typed<Columns...>(run(batch, sql, parameters));
  }
  /// Inserts a batch into the table's columns of the same names.
  void insert(const std::string& table, const Batch& batch, const std::string& on_conflict = "");
  /// Into several tables, which PostgreSQL does in one statement. Its triggers run after all of them.
  virtual void insert_all(const std::vector<Insertion>& insertions) {
    for (const auto& [table, rows, on_conflict] : insertions) insert(table, rows, on_conflict);
  }
  /// Several statements, with no parameters.
  virtual void run_script(const std::string& sql) = 0;

  /// Holds `key` until the transaction ends. SQLite needs no such lock, since it has one writer at a time.
  void lock(std::int64_t key) {
    if (dialect() == Dialect::postgresql) run("SELECT pg_advisory_xact_lock($1)", {key});
  }
  /// Ends a SELECT whose rows nobody else may change until the transaction ends. They are locked in order of `key`.
  std::string locking_rows(const std::string& key) const {
    return dialect() == Dialect::postgresql ? " ORDER BY " + key + " FOR NO KEY UPDATE" : "";
  }

 private:
  template <typename... Columns>
  static std::vector<TypedRow<Columns...>> typed(Rows rows) {
    std::vector<TypedRow<Columns...>> result;
    result.reserve(rows.size());
    for (Row& row : rows) {
      if (row.size() != sizeof...(Columns)) throw std::logic_error("a query needs one type for each of its columns");
      auto cell = row.begin();
      result.push_back(TypedRow<Columns...>{(cell++)->take<Columns>()...});  // Braces evaluate from left to right.
    }
    return result;
  }

  friend class Transaction;
  virtual Rows execute(const Batch* batch, std::string_view sql, const Row& parameters) = 0;
  virtual void begin() = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;
};

/// Rolls back unless committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(&database) { database.begin(); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (database_ != nullptr) database_->roll_back();
  }

  void commit() {
    database_->commit();
    database_ = nullptr;
  }

 private:
  Database* database_;
};

/// A transaction of one statement.
inline Rows change(Database& database, std::string_view sql, const Row& parameters = {}) {
  Transaction transaction(database);
  Rows rows = database.run(sql, parameters);
  transaction.commit();
  return rows;
}

/// Keys for Database::lock(). A node's id, which is never negative, is the key to its tables.
namespace lock_key {
inline constexpr std::int64_t schema = -0x5751'0001;
inline constexpr std::int64_t control_events = -0x5751'0002;
inline constexpr std::int64_t codes = -0x5751'0003;  // The next is the result log's, in its migration.
inline constexpr std::int64_t usernames = -0x5751'0005;
inline constexpr std::int64_t erasures = -0x5751'0007;
inline constexpr std::int64_t audit_forwarding = -0x5751'0010;
inline constexpr std::int64_t stuck_tables = -0x5751'0011;
inline constexpr std::int64_t drawn_tables = -0x5751'0020;
}  // namespace lock_key

}  // namespace weiqian::store
