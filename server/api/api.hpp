#pragma once

#include <memory>

#include "server/core/runtime/task.hpp"
#include "server/net/http/router.hpp"

namespace weiqian::core {
class Server;
}

namespace weiqian::api {

struct Call;

/// Adds the headers that keep a response of the admin port from other origins' pages.
net::Response for_admin_port(net::Response response);

/// The HTTP API under /api/v1. As the Dispatcher does for a WebSocket, it admits each request on its route's terms,
/// takes it to the core's services, and words a Refusal. It runs on the loop.
class Api {
 public:
  Api();
  ~Api();

  /// No request may come before start(), or after end().
  void add_routes(net::Router& router);
  /// The same routes for the admin port, where each needs a key of scope `admin`, and no quota applies.
  void add_routes_for_admin(net::Router& router);
  /// One more on those terms. `path` is what follows /api/v1.
  void add_admin_route(net::Router& router, std::string_view method, std::string_view path,
                       std::function<core::Task<net::Response>(Call&)> handle);
  /// `advance` brings the server's time up to the present.
  void start(core::Server& server, std::function<void()> advance);
  /// Drops the requests that are under way. Call it while the server still exists.
  void end();

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace weiqian::api
