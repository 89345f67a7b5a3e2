#pragma once

#include "server/app/config/config.hpp"
#include "server/app/telemetry/metrics.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/proxy_watch.hpp"

namespace weiqian::app {

/// The lesser of `max-connections` and what the limit on open files allows.
std::size_t connection_capacity(const Config& config);

/// What the loop remembers for its node's report.
struct Vitals {
  /// All but what the Monitor adds.
  upkeep::NodeReport report(const Config& config, const Sample& sample, std::size_t connections, bool ready);

  upkeep::RecentRefusals refusals;
  upkeep::ProxyWatch proxies;
  bool reload_refused = false;
  std::vector<std::string> need_restart;
  core::Instant started_at = store::wall_clock();
};

}  // namespace weiqian::app
