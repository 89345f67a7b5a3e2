#include "server/admin/router.hpp"

#include "server/admin/openapi.hpp"
#include "server/admin/route_table.hpp"
#include "server/net/http/static_file.hpp"

namespace weiqian::admin {
namespace {

auto serving(const EmbeddedFile& content) {
  return [file = net::StaticFile(content, /*cross_origin=*/false)](const net::Request& request) {
    return api::for_admin_port(file(request));
  };
}

}  // namespace

net::Router make_router(api::Api& api, Facilities& facilities, std::span<const EmbeddedFile> pages,
                        const std::string& schema) {
  net::Router router(net::status_line(404, "nothing is here; this is the admin port, and players have another"));
  for (const EmbeddedFile& page : pages) {
    const auto answer = serving(page);
    router.get("/" + std::string(page.name), answer);
    if (page.name == "index.html") router.get("/", answer);
  }
  router.get("/openapi.json", serving({"openapi.json", compose_openapi(schema)}));
  api.add_routes_for_admin(router);
  for (const Route& route : route_table) {
    api.add_admin_route(router, route.method, route.path,
                        [&route, &facilities](Call& call) { return route.handle(call, facilities); });
  }
  return router;
}

}  // namespace weiqian::admin
