#include "server/app/telemetry/vitals.hpp"

#include "server/net/io/open_files.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::app {

std::size_t connection_capacity(const Config& config) {
  return std::min(config.network.max_connections, net::descriptors_for_sockets());
}

upkeep::NodeReport Vitals::report(const Config& config, const Sample& sample, std::size_t connections, bool ready) {
  const core::Instant now = store::wall_clock();
  upkeep::NodeReport node{.version = std::string(program_version()),
                          .started_at = started_at,
                          .reported_at = now,
                          .ready = ready,
                          .connections = connections,
                          .max_connections = connection_capacity(config),
                          .refusals = refusals.in_last_hour(now)};
  for (const auto& [kind, count] : sample.gauges.tables) node.tables += count;
  for (const auto& [game, count] : sample.gauges.queued) node.queued += count;
  const auto shown = [&](const std::optional<std::string>& address) {
    return address && !config.log_addresses ? std::optional<std::string>("one address") : address;
  };
  node.warnings = upkeep::server_warnings(node, {.database_up = sample.workers.backend.database_up,
                                                 .descriptors = net::descriptors_for_sockets(),
                                                 .max_connections = config.network.max_connections,
                                                 .refused_results = sample.workers.backend.spool_rejected,
                                                 .tables_set_aside = sample.gauges.tables_set_aside,
                                                 .reload_refused = reload_refused,
                                                 .need_restart = need_restart,
                                                 .untrusted_proxy = shown(proxies.untrusted_proxy()),
                                                 .only_address = shown(proxies.only_address())});
  return node;
}

}  // namespace weiqian::app
