#pragma once

#include <set>
#include <unordered_map>

#include "server/core/storage/records.hpp"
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
/// A table's moves are those in its row with its node's log applied; applying the log twice gives the same.
/// Every call needs a transaction that holds the node's lock.
class MoveLog {
 public:
  MoveLog(NodeId node, LogSink log) : node_(node), log_(std::move(log)) {}

  NodeId node() const { return node_; }

  void append(Database& database, const Writes& writes);
  /// Must be called when a transaction that appended has failed, since the folding that it did may be undone.
  void restart_fold() { fold_.reset(); }
  /// Empties the log. The caller must raise the epochs of all the node's tables in the same transaction, which voids
  /// any fold that the node has under way.
  void fold_all(Database& database);
  /// Brings these tables' rows up to date, and leaves the log as it is. The caller must raise their epochs likewise.
  void fold_only(Database& database, const std::set<core::TableId>& tables) const;
  /// A live table with its moves up to date. This alone changes nothing, and needs no lock.
  std::optional<core::StoredTable> peek(Database& database, const core::TableId& table) const;

 private:
  /// Replaces a table's moves from byte `from` on.
  struct Splice {
    core::Epoch epoch = 0;
    std::size_t from = 0;
    std::string moves;
  };
  struct Fold {
    std::unordered_map<core::TableId, Splice> splices;
    std::int64_t last_row = 0;
  };

  /// Of all tables, unless `only` is given.
  Fold read(Database& database, const std::set<core::TableId>* only = nullptr) const;
  static void add_entries(Fold& fold, std::string_view entries, const std::set<core::TableId>* only);
  static void apply(Database& database, const Fold& fold, const Batch& ids);
  void fold_some(Database& database, std::size_t tables);

  NodeId node_;
  LogSink log_;
  std::size_t logged_bytes_ = 0;  // Since the last fold was finished.
  std::optional<Fold> fold_;
};

}  // namespace weiqian::store
