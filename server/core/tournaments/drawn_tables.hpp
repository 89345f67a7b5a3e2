#pragma once

// Opening each table of a draw exactly once. The draw fixes its id, and no player sees it before it is stored. So a
// table that has left no trace may be opened, after any crash and by any node.

#include "server/core/tables/table_registry.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::core {

/// One that is to be opened.
struct DrawnTable {
  TableRecord record;
  std::vector<Profile> people;  // Without those who have been banned or deleted since the draw.
};

struct TableOpenings {
  std::vector<TableId> open;     // Now or earlier.
  std::vector<DrawnTable> left;  // For a single server to open on its loop, where it knows who sits where.
};

struct OpeningTerms {
  std::shared_ptr<const games::Registry> registry;
  Duration ready_timeout{};
  Instant now{};
};

/// Sees to the tables of this round that are not `known` to have been opened. Runs on a worker.
TableOpenings prepare_tables(Stores& stores, Secrets& secrets, const TournamentView& view,
                             const std::set<TableId>& known, const OpeningTerms& terms);

/// On a single server, ends its players' games alone and opens it. False if that must wait.
bool open_drawn_table(TableRegistry& tables, Players& players, DrawnTable table);

}  // namespace weiqian::core
