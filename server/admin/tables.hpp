#pragma once

// What commands and routes do with tables, beyond the store's part. It goes by what is stored, so it sees every node's.

#include "server/core/storage/paging.hpp"
#include "server/core/tables/state/header.hpp"
#include "server/store/admin/tables.hpp"

namespace weiqian::games {
class Registry;
}

namespace weiqian::admin {

struct TableSummary {
  store::LiveTable stored;
  core::TableOutline outline;
};

struct TableQuery {
  std::string text;  // A code or an id, or part of a seat's name.
  bool stuck_only = false;
  core::PageRequest page;
};

struct TablePage : core::Page<TableSummary> {
  std::size_t total = 0;  // These two are of all tables.
  std::size_t stuck = 0;
};

/// In the order given. It leaves out any that have just ended.
std::vector<TableSummary> summarise(store::Admin& admin, std::span<const store::LiveTable> tables);
/// Stuck ones first, then those that several people may sit at, and the newest of each first.
TablePage find_tables(store::Admin& admin, const TableQuery& query);
TableSummary find_table(store::Admin& admin, const std::string& id_or_code);

/// These two wait a few seconds for the table's server. This returns whether it has started.
bool start_table(store::Admin& admin, const games::Registry& registry, const store::LiveTable& table, std::size_t bots);
/// Throws `game_over` if it comes to a result first.
store::TableFate end_table(store::Admin& admin, const store::LiveTable& table);

}  // namespace weiqian::admin
