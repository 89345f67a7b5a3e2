#pragma once

#include "games/kit/registry.hpp"
#include "server/admin/router.hpp"
#include "server/net/http/router.hpp"
#include "server/net/websocket/gateway.hpp"
#include "server/upkeep/health/proxy_watch.hpp"

namespace weiqian::app {

/// All that the players' port answers. `why_not_ready` is empty while the server takes new players. A reload may change
/// `registry`, which must outlive the router.
net::Router public_routes(net::Gateway& gateway, net::NetworkEvents& events, const games::Registry& registry,
                          api::Api& api, const std::vector<std::string>& frame_ancestors,
                          std::function<std::string_view()> why_not_ready,
                          std::function<std::optional<std::string>()> pinned_notice, upkeep::ProxyWatch& proxies);

/// All that the admin port answers.
net::Router admin_routes(const games::Registry& registry, api::Api& api, admin::Facilities& facilities);

}  // namespace weiqian::app
