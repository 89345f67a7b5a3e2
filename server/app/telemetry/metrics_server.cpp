#include "server/app/telemetry/metrics_server.hpp"

namespace weiqian::app {
namespace {

net::Options metrics_options(const std::string& bind, std::uint16_t port) {
  return {.bind = bind, .port = port, .flag_prefix = "metrics-", .limit_addresses = false, .operators_connections = 8};
}

net::Router metrics_routes(std::function<std::string()> page) {
  const auto answer = [page = std::move(page)](const net::Request& /*request*/) {
    return net::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = page()};
  };
  net::Router router(net::status_line(404, "nothing is here; the metrics are at /metrics"));
  for (const char* const path : {"/metrics", "/metrics/"}) router.get(path, answer);
  return router;
}

}  // namespace

MetricsServer::MetricsServer(const std::string& bind, std::uint16_t port, std::function<std::string()> page)
    : http_(io_, metrics_options(bind, port), metrics_routes(std::move(page)), *this), url_(http_.url() + "/metrics") {
  tick();
  thread_ = std::jthread([this] { io_.run(); });
}

void MetricsServer::tick() {
  static constexpr Duration period = std::chrono::seconds(1);
  timer_.expires_after(period);
  timer_.async_wait([this](boost::system::error_code /*cancelled*/) {
    http_.tick(period);
    tick();
  });
}

}  // namespace weiqian::app
