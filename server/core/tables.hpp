#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "server/core/table.hpp"

namespace weiqian::core {

/// The tables on this node, in play or lately finished.
class Tables final : public TableOwner {
 public:
  Tables(Context& context, Journal& journal, Players& players, Clients& clients);

  Table* find(const TableId& id) const;
  Table* find_by_code(const std::string& code) const;
  const std::unordered_map<TableId, std::shared_ptr<Table>>& all() const { return tables_; }
  std::size_t in_play() const;
  /// By game and mode.
  using Counts = std::map<std::pair<std::string, Mode>, std::size_t>;
  const Counts& counts_in_play() const { return counts_in_play_; }

  /// Why no new table may open now, if that is so.
  std::optional<std::string> why_full() const;
  /// Throws `unavailable` with that reason.
  void check_room() const;
  void set_spool_full(bool full) { spool_full_ = full; }

  /// A table with no seats yet, its id, code and secret drawn.
  TableRecord draft(RulesPtr rules, Mode mode) const;
  /// Everyone whom it seats must be connected here, and free.
  Table& open(TableRecord record);
  /// Brings a table back from the store. False if it must wait: one of its players still sits at another table here.
  bool restore(const StoredTable& stored);

  void ended(Table& table) override;
  void retire(Table& table) override;
  void lost(Table& table) override;

 private:
  Table& add(TableRecord record, games::Playthrough play, std::vector<std::shared_ptr<Player>> people,
             std::optional<Epoch> stored_epoch);
  std::vector<ConnectionId> remove(Table& table);

  Context& context_;
  Players& players_;
  Clients& clients_;
  const Table::Services services_;
  std::vector<RulesPtr> known_rules_;
  std::unordered_map<TableId, std::shared_ptr<Table>> tables_;
  std::unordered_map<std::string, Table*> by_code_;
  Counts counts_in_play_;
  bool spool_full_ = false;
};

/// As Tables::draft(), but safe on any thread, and with no code.
TableRecord draft_table(Secrets& secrets, RulesPtr rules, Mode mode);

}  // namespace weiqian::core
