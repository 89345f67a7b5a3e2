#pragma once

#include <map>
#include <unordered_map>

#include "server/core/sessions/session_registry.hpp"
#include "server/core/tables/dormant_tables.hpp"
#include "server/core/tables/table.hpp"
#include "server/core/tables/unplayable_tables.hpp"

namespace weiqian::core {

inline Refusal no_such_table() { return {reasons::unknown_table, "there is no such table"}; }
inline Refusal not_your_table() { return {reasons::other_table, "you have no seat at that table"}; }

/// The tables on this node, in play or lately finished, and players' comings and goings between them.
class TableRegistry final : TableOwner {
 public:
  /// By game and mode.
  using Counts = std::map<std::pair<std::string, Mode>, std::size_t>;

  /// `on_offer` hears how each rematch here stands, whenever that may have changed. `on_tournament_table` hears
  /// of each of those that opens here or comes from the store, and has its connected players attend it.
  TableRegistry(Context& context, Journal& journal, Players& players, SessionRegistry& sessions,
                std::function<void(const RematchOffer&)> on_offer, std::function<void(Table&)> on_tournament_table);

  // Each is null if there is none.
  Table* find(const TableId& id) const;
  Table* find_by_code(const std::string& code) const;
  Table* find_rematch_of(const TableId& finished) const;
  Table* seat_of(const Player& player) const { return at(tracker_.of(player).seat); }
  Table* viewed_by(const Player& player) const { return at(tracker_.of(player).viewing); }
  Table* finished_by(const Player& player) const { return at(tracker_.of(player).finished); }

  /// A player whose game is among these has a seat too, though seat_of() gives none. They are never connected.
  DormantTables& dormant() { return dormant_; }
  const DormantTables& dormant() const { return dormant_; }

  std::vector<Table*> all() const;
  std::size_t in_play() const;
  const Counts& counts_in_play() const { return counts_in_play_; }

  /// Why no new table may open now, if that is so.
  std::optional<std::string> why_full() const;
  /// Throws `unavailable` with that reason.
  void check_room() const;
  void set_spool_full(bool full) { spool_full_ = full; }

  /// As draft_table(), with a code if the table needs one.
  TableRecord draft(const RulesPtr& rules, Mode mode) const;
  /// Everyone whom it seats must be in memory, and free. Those who are connected must attend it at once.
  Table& open(TableRecord record);
  /// Brings a table back from the store, or sets it aside if it cannot be read. False if it must wait: one of its
  /// players still sits at another table here.
  bool restore(const StoredTable& stored, Table::Origin origin = Table::Origin::restored);
  /// As restore(), at a single server's start. A table that was dormant stays so, and none waits.
  void reopen(const StoredTable& stored);

  /// Seats a free player, or throws a Refusal.
  void join(Table& table, const PlayerPtr& player, bool attending);
  void watch(Table& table, const Player& player, const ReplyTo& to, const std::optional<request::Position>& after);
  /// The player hears no more from any table. A seat stays theirs.
  void detach(const Player& player);
  /// Tells the player's table, if they have one, of a new name or new tokens.
  void refresh(const Player& player);

 private:
  void ended(TableHandle table) override;
  void retire(TableHandle table) override { remove(*at(table)); }
  void sleep(TableHandle table) override;
  void rematch_stored(TableHandle table) override;
  void lost(TableHandle table) override;

  Table* at(TableHandle handle) const { return slots_[static_cast<std::size_t>(handle)].get(); }
  /// Returns those who already sit somewhere, in which case nothing has changed.
  std::vector<PlayerPtr> seat(std::span<const PlayerPtr> people, TableHandle table);
  /// Null if one of the people already sits somewhere.
  Table* add(TableState state, std::vector<PlayerPtr> people, Table::Origin origin);
  std::vector<ConnectionId> remove(Table& table);
  void expire(const TableId& id) const;
  /// Carries out what the operator ordered while no server had the table.
  void catch_up(Table& table, const StoredTable& stored) const;

  Context& context_;
  Players& players_;
  SessionRegistry& sessions_;
  std::function<void(const RematchOffer&)> on_offer_;
  std::function<void(Table&)> on_tournament_table_;
  Tracker tracker_;
  const Table::Services services_;
  std::vector<RulesPtr> known_rules_;
  std::vector<std::shared_ptr<Table>> slots_{nullptr};  // By handle, and so empty for `none`.
  std::vector<TableHandle> free_slots_;
  std::unordered_map<std::string_view, Table*> by_id_;
  std::unordered_map<std::string, Table*> by_code_;
  std::unordered_map<TableId, Table*> by_finished_;
  DormantTables dormant_;
  UnplayableTables unplayable_{context_};
  Counts counts_in_play_;
  bool spool_full_ = false;
};

}  // namespace weiqian::core
