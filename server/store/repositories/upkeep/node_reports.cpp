#include "server/store/repositories/upkeep/node_reports.hpp"

#include "server/store/repositories/control_events.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {

core::Instant database_clock(Database& database) {
  return database.dialect() == Dialect::sqlite ? wall_clock()
                                               : database.query<core::Instant>("SELECT clock_ms()").at(0);
}

void store_node_report(Database& database, const std::string& node, const std::string& text) {
  const core::Instant now = database_clock(database);
  Transaction transaction(database);
  database.run(
      "INSERT INTO node_reports (node, report, reported_at) VALUES ($1, $2, $3) "
      "ON CONFLICT (node) DO UPDATE SET report = excluded.report, reported_at = excluded.reported_at",
      {node, text, now});
  database.run("DELETE FROM node_reports WHERE reported_at < $1", {now - std::chrono::days(1)});
  transaction.commit();
}

std::vector<StoredReport> read_node_reports(Database& database) {
  const core::Instant now = database_clock(database);
  std::vector<StoredReport> reports;
  for (const auto& [node, text, reported_at] :
       database.query<Text, Text, core::Instant>("SELECT node, report, reported_at FROM node_reports ORDER BY node")) {
    reports.push_back({node, text, now - reported_at});
  }
  return reports;
}

}  // namespace weiqian::store
