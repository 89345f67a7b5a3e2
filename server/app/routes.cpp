#include "server/app/routes.hpp"

#include <nlohmann/json.hpp>

#include "client/console/assets.hpp"
#include "client/web/assets.hpp"
#include "games/kit/documents.hpp"
#include "protocol/json/object_text.hpp"
#include "server/api/openapi.hpp"
#include "server/net/http/static_file.hpp"

namespace weiqian::app {

net::Router public_routes(net::Gateway& gateway, net::NetworkEvents& events, const games::Registry& registry,
                          api::Api& api, const std::vector<std::string>& frame_ancestors,
                          std::function<std::string_view()> why_not_ready,
                          std::function<std::optional<std::string>()> pinned_notice, upkeep::ProxyWatch& proxies) {
  net::Router router(net::status_line(404, "nothing is here; the WebSocket is at /ws"));
  router.get("/ws", [&gateway, &proxies](const net::Request& request) {
    if (request.wants_websocket) proxies.saw(request.client, request.forwarding_ignored);
    return gateway.upgrade(request);
  });
  router.get("/healthz", [](const net::Request&) { return net::status_line(200, "ok"); });
  router.get("/readyz", [&events, why_not_ready = std::move(why_not_ready)](const net::Request& request) {
    const std::string_view reason = why_not_ready();
    if (reason.empty()) return net::status_line(200, "ready");
    const std::string cause = std::string("not taking new players: ").append(reason);
    events.unavailable(cause, request.client);
    return net::busy(503, cause);
  });
  // `welcome` has the catalog too, but a home page is drawn before anybody signs in.
  router.get("/catalog.json", [&registry](const net::Request&) {
    return net::Response{.content_type = "application/json",
                         .body = registry.catalog().dump(),
                         .headers = {{"Cache-Control", "no-cache"}, {"Access-Control-Allow-Origin", "*"}}};
  });
  router.get("/notice.json", [pinned_notice = std::move(pinned_notice)](const net::Request&) {
    return net::Response{.content_type = "application/json",
                         .body = ObjectText().add("text", pinned_notice()).take(),
                         .headers = {{"Cache-Control", "no-cache"}, {"Access-Control-Allow-Origin", "*"}}};
  });
  for (const EmbeddedFile& page : web::assets()) {
    const net::StaticFile file(page, /*cross_origin=*/false, frame_ancestors);
    router.get("/" + std::string(page.name), file);
    if (page.name == "index.html") router.get("/", file);
  }
  const games::Documents documents = games::compose_documents(registry.games());
  const std::string openapi = api::compose_openapi(documents.schema);
  for (const EmbeddedFile document : {EmbeddedFile{"schema.json", documents.schema},
                                      {"schema.strict.json", documents.strict_schema},
                                      {"asyncapi.json", documents.asyncapi},
                                      {"openapi.json", openapi}}) {
    router.get("/" + std::string(document.name), net::StaticFile(document, /*cross_origin=*/true));
  }
  api.add_routes(router);
  return router;
}

net::Router admin_routes(const games::Registry& registry, api::Api& api, admin::Facilities& facilities) {
  return admin::make_router(api, facilities, console::assets(), games::compose_documents(registry.games()).schema);
}

}  // namespace weiqian::app
