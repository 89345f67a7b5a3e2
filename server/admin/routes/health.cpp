#include "protocol/json/values.hpp"
#include "server/admin/routes/backups.hpp"
#include "server/admin/routes/routes.hpp"
#include "server/upkeep/upkeep.hpp"

namespace weiqian::admin {
namespace {

Json refusals_json(const std::vector<upkeep::NodeReport>& nodes, core::Instant now) {
  std::vector<upkeep::RefusalCount> counts;
  for (const upkeep::NodeReport& node : nodes) std::ranges::copy(node.refusals, std::back_inserter(counts));
  // A node that is down forgets nothing by itself.
  std::erase_if(counts, [&](const auto& refusal) { return refusal.last_at < now - std::chrono::hours(1); });
  Json refusals = Json::array();
  for (const auto& [kind, cause, count, last_at] : upkeep::summed(counts)) {
    refusals.push_back({{"kind", kind}, {"cause", cause}, {"count", count}, {"last_at", core::format_time(last_at)}});
  }
  return refusals;
}

std::size_t total_of(const std::vector<upkeep::NodeReport>& nodes, std::size_t upkeep::NodeReport::*figure) {
  std::size_t total = 0;
  for (const upkeep::NodeReport& node : nodes) total += node.up ? node.*figure : 0;
  return total;
}

std::string health_text(Facilities& facilities, core::Instant now) {
  using upkeep::NodeReport;
  const Glance glance = facilities.glance();
  const upkeep::Upkeep& upkeep = facilities.upkeep;
  std::vector<NodeReport> nodes = upkeep.monitor.others();
  nodes.insert(nodes.begin(), upkeep.monitor.own());
  Json health{{"connections", total_of(nodes, &NodeReport::connections)},
              {"tables", total_of(nodes, &NodeReport::tables)},
              {"queued", total_of(nodes, &NodeReport::queued)},
              {"database", {{"kind", glance.on_postgres ? "postgresql" : "sqlite"}, {"up", glance.database_up}}},
              {"backups", backup_status_json(upkeep.chores.backup_status(), upkeep.options.get().backup_interval, now)},
              {"failing_webhooks", glance.failing_webhooks},
              {"refusals", refusals_json(nodes, now)},
              {"players_address",
               {{"url", glance.players_url.empty() ? Json() : Json(glance.players_url)},
                {"port", glance.players_port},
                {"loopback_only", glance.loopback_only}}}};
  for (const NodeReport& node : nodes) health["nodes"].push_back(upkeep::node_json(node));
  return core::to_text(health);
}

}  // namespace

/// It goes by what is in memory, so it answers while the database is away.
Answer show_health(Call& call, Facilities& facilities) {
  co_return api::json_response(health_text(facilities, call.services.context.timeline.wall()));
}

}  // namespace weiqian::admin
