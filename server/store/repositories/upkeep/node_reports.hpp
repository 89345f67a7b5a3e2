#pragma once

// What each server last said of itself, for the other nodes and for `doctor`.

#include "server/store/sql/database.hpp"

namespace weiqian::store {

struct StoredReport {
  std::string node;  // Its public URL, or empty for a single server.
  std::string text;
  Duration age{};
};

/// PostgreSQL's, by which reports are dated so that nodes' own clocks need not agree. For SQLite, this machine's.
core::Instant database_clock(Database& database);

/// Also forgets the nodes that have been silent for a day.
void store_node_report(Database& database, const std::string& node, const std::string& text);
/// By node.
std::vector<StoredReport> read_node_reports(Database& database);

}  // namespace weiqian::store
