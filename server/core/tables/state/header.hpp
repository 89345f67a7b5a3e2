#pragma once

// The stored form of a table's record. Released headers must read for ever: add fields, or raise the format.

#include <span>

#include "server/core/sessions/players.hpp"
#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// For a table in play, where `seated` hold seats.
TableHeader live_header(const TableRecord& record, std::span<const Person* const> seated);
/// For the archive, which holds no token and no player's name.
TableHeader archive_header(const TableRecord& record);

struct RebuiltTable {
  TableState state;
  std::vector<Person> seated;
};

struct DormantTable {
  Person player;
  Instant idle_since{};
};

/// Nothing unless the table was left alone. It reads no moves, so it is quick.
std::optional<DormantTable> read_dormant(const StoredTable& stored);

// These play a stored table up to where it was, and throw games::BadRecord. Rules read anew are added to `known_rules`.
RebuiltTable read_live(const StoredTable& stored, std::vector<RulesPtr>& known_rules);
TableState read_archived(const ArchivedGame& game, std::vector<RulesPtr> known_rules);

/// What a list shows of a live table.
struct TableOutline {
  Seating seats;
  SeatSet absent;  // Reserved for players who have not come, outside a tournament.
  std::optional<std::string> tournament;

  bool waiting() const { return seats.open() || !absent.empty(); }
};

/// It reads no moves and no rules, so it is quick. It has no seats if the header is damaged.
TableOutline read_outline(const std::string& header);

/// The seats alone, with no name where it is a player's own; none if the header is damaged.
Seating archived_seats(const std::string& header);

}  // namespace weiqian::core
