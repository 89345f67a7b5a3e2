#pragma once

#include <set>
#include <unordered_map>

#include "server/core/storage/records/tables.hpp"
#include "server/store/log.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// The process that holds a table. Members of a cluster each draw a positive one at random.
using NodeId = std::int64_t;
/// A single server; or, in PostgreSQL, nobody yet.
inline constexpr NodeId no_node = 0;

using Writes = std::vector<const core::TableWrite*>;

/// Updating a row for each table that moved would dirty a page for each. Instead all the moves of one write go into
/// one row of a log, which is later folded into the tables' own rows, a few tables with each write.
/// A table's epoch and moves are those in its row with its node's log applied; applying the log twice gives the same.
/// Every call needs a transaction that holds the node's lock.
class MoveLog {
 public:
  MoveLog(NodeId node, LogSink log) : node_(node), log_(std::move(log)) {}

  NodeId node() const { return node_; }

  void append(Database& database, const Writes& writes);
  /// For a caller that inserts the row by a statement of its own, as it may while no fold is due: the row's `entries`.
  SqlValue next_row(const Writes& writes);
  bool fold_is_due() const;
  /// Must be called when a transaction that appended has failed, since the folding that it did may be undone.
  void restart_fold() { fold_.reset(); }
  /// Empties the log. Any fold that the node has under way must be restarted, or else be voided by raising the epochs
  /// of all its tables in the same transaction.
  void fold_all(Database& database);
  /// Brings these tables' rows up to date, and leaves the log as it is. The caller must raise their epochs likewise.
  void fold_only(Database& database, const std::set<core::TableId>& tables) const;
  /// Live tables with their moves up to date. This alone changes nothing, and needs no lock.
  std::vector<core::StoredTable> peek(Database& database, const std::set<core::TableId>& tables) const;
  /// For a single server's start: all live tables, up to date and each in its next epoch. Those epochs go in the log,
  /// since raising them in the rows would rewrite every page. Its folding begins here, and goes on with each write.
  std::vector<core::StoredTable> reopen(Database& database);

 private:
  /// Replaces a table's moves from byte `from` on.
  struct Splice {
    core::Epoch epoch = 0;
    std::size_t from = 0;
    std::string moves;

    /// False, with no change, if the row is of a later epoch or lacks the moves that come before these.
    bool apply_to(core::Epoch rows_epoch, std::string& rows_moves) const;
  };
  struct Fold {
    std::unordered_map<core::TableId, Splice> splices;
    std::int64_t last_row = 0;
  };

  /// Of all tables, unless `only` is given.
  Fold read(Database& database, const std::set<core::TableId>* only = nullptr) const;
  void insert_row(Database& database, SqlValue entries) const;
  static void add_entries(Fold& fold, std::string_view entries, const std::set<core::TableId>* only);
  static void apply(Database& database, const Fold& fold, const Batch& ids);
  void fold_some(Database& database, std::size_t tables);

  NodeId node_;
  LogSink log_;
  std::size_t logged_bytes_ = 0;  // Since the last fold was finished.
  std::optional<Fold> fold_;
};

}  // namespace weiqian::store
