#pragma once

#include "server/api/call.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::upkeep {
struct Upkeep;
}

namespace weiqian::admin {

/// What the loop knows of the server, beyond its NodeReport.
struct Glance {
  bool on_postgres = false;
  bool database_up = true;
  bool sends_webhooks = false;
  bool failing_webhooks = false;
  std::string players_url;
  std::uint16_t players_port = 0;
  bool loopback_only = false;
};

/// What the admin routes have besides the core's Services.
struct Facilities {
  store::Admin& store;  // For the admin lane alone.
  upkeep::Upkeep& upkeep;
  /// Also brings this node's report up to date.
  std::function<Glance()> glance;

  /// Runs `work(store)` on the admin lane, in the name of the call's key. `work` must own all that it touches.
  template <typename Work>
  auto ask(const api::Call& call, Work work) {
    auto job = [&admin = store, actor = call.key.value().actor(), work = std::move(work)](core::Stores& /*stores*/) {
      admin.act_as(actor);
      return work(admin);
    };
    return call.services.context.ask(core::Lane::admin, std::move(job));
  }
};

}  // namespace weiqian::admin
