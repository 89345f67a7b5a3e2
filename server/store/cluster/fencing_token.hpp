#pragma once

#include <unordered_map>

#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

/// Lets a node prove that its tables are its own without looking each of them up.
///
/// The token is a value in the node's row. Tables leave a node only with that row, so while the token is there, every
/// table that was written under it is still the node's. It names the database server too, since a standby that is
/// promoted may have the token and lack a table.
class FencingToken {
 public:
  FencingToken(Database& database, LocalNode& self) : database_(database), self_(self) {}

  /// Stores a new token unless one is held, or the node has no row. Call it outside a transaction, before each write.
  void take();
  /// Must be called when a write has failed. That write may still be on its way, and the next token shuts it out.
  void drop();

  /// Makes the writes in one statement, with no transaction round it, if they only add moves and replace headers that
  /// seat the same players. Otherwise, or if any of them might be fenced, it makes none and returns false.
  bool write_at_once(const Writes& writes, MoveLog& moves);

  /// Takes the node's lock for the caller's transaction, and drops the token if the database no longer has it.
  void lock_node();
  /// Whether its table has been written under the token, at the same epoch.
  bool covers(const core::TableWrite& write) const;
  /// Notes writes that have been committed.
  void note(const Writes& stored);
  /// For a table that the node itself has given up, or whose epoch it has raised.
  void forget(const core::TableId& table) { tables_.erase(table); }

 private:
  Database& database_;
  LocalNode& self_;
  std::string token_;  // Empty while none is held.
  std::unordered_map<core::TableId, core::Epoch> tables_;
};

}  // namespace weiqian::store::cluster
