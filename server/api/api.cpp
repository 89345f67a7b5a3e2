#include "server/api/api.hpp"

#include "server/api/authorisation.hpp"
#include "server/api/idempotency.hpp"
#include "server/api/live_games.hpp"
#include "server/api/problem.hpp"
#include "server/api/route_table.hpp"
#include "server/core/server.hpp"

namespace weiqian::api {
namespace {

constexpr std::string_view prefix = "/api/v1";

net::Response allow_any_origin(net::Response response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
  return response;
}

/// It leaves out `Authorization`, since a key does not belong in a browser.
void answer_preflight(const net::Request& /*request*/, const net::Router::Respond& respond) {
  respond(allow_any_origin({.status = 204,
                            .headers = {{"Access-Control-Allow-Methods", "GET, HEAD"},
                                        {"Access-Control-Allow-Headers", "Content-Type"},
                                        {"Access-Control-Max-Age", "86400"}}}));
}

std::vector<std::monostate> store_audit_entries(core::Stores& stores, const std::vector<core::AuditEntry>& entries,
                                                core::Instant /*now*/) {
  stores.api->audit(entries);
  return std::vector<std::monostate>(entries.size());
}

}  // namespace

net::Response for_admin_port(net::Response response) {
  std::erase_if(response.headers, [](const auto& header) { return header.first == "Content-Security-Policy"; });
  response.headers.emplace_back("Content-Security-Policy",
                                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                                "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
  response.headers.emplace_back("X-Frame-Options", "DENY");
  response.headers.emplace_back("Cross-Origin-Resource-Policy", "same-origin");
  return response;
}

class Api::Running {
 public:
  Running(const core::Services& services, std::function<void()> advance)
      : services_(services), advance_(std::move(advance)), tasks_(services_.context.owner) {}

  void serve(const Route& route, const net::Request& request, const net::Router::Respond& respond) {
    const auto reply = [&route, respond](const net::Response& response) {
      respond(route.scope ? response : allow_any_origin(response));
    };
    spawn_(see_through(std::bind_front(&Running::answer, this, route), request, reply), request.client);
  }

  void serve_admin(const Handler& handle, const net::Request& request, const net::Router::Respond& respond) {
    const auto reply = [respond](const net::Response& response) { respond(for_admin_port(response)); };
    spawn_(see_through(std::bind_front(&Running::answer_admin, this, handle), request, reply), request.client);
  }

 private:
  core::Task<> see_through(Handler answer_call, net::Request request, net::Router::Respond respond) {
    Call call{services_, spawn_, audit_log_, remote_games_, request};
    net::Response response;
    try {
      response = co_await answer_call(call);
    } catch (const Refusal& refusal) {
      services_.context.observer.refused(refusal.code());
      response = problem(refusal);
    }
    response.headers.emplace_back("Cache-Control", "no-store");
    respond(response);
  }

  Answer answer(const Route& route, Call& call) {
    co_await admit(call.request, route.cost);
    co_await authorise(call, route.scope);
    call.check_body_size();
    const Handler handle = route.handle;
    net::Response response = co_await carry_out(handle, call);
    if (!call.repeated) charge(services_, call.request.client, {.bytes_stored = route.cost.bytes_stored});
    co_return response;
  }

  Answer answer_admin(const Handler& handle, Call& call) {
    services_.context.check_not_stopping();
    co_await admin_gate_.authorise(call);
    co_return co_await carry_out(handle, call);
  }

  Answer carry_out(const Handler& handle, Call& call) {
    call.check_form();
    const bool once = call.request.method == "POST" && call.request.headers.contains("idempotency-key");
    return once ? idempotency_.once(call, handle) : handle(call);
  }

  core::Task<> admit(const net::Request& request, core::Cost cost) {
    co_await take_turn(services_, request.client, cost.loop_us + static_cast<int>(request.body.size() / 10));
    services_.context.check_not_stopping();
    core::Usage fresh;  // A connection costs nothing to replace, so only the address counts.
    services_.quotas.check({request.client}, fresh, cost);
    cost.bytes_stored = 0;
    charge(services_, request.client, cost);
  }

  core::Services services_;
  std::function<void()> advance_;
  Idempotency idempotency_{services_};
  AdminGate admin_gate_{services_.context};
  AuditBatcher audit_log_{services_.context, store_audit_entries};
  RemoteGames remote_games_;
  /// A task goes on when its client has gone, so that nothing is left half done.
  const Spawn spawn_ = [this](core::Task<> task, const std::string& address) {
    advance_();
    tasks_.spawn(
        std::move(task), [] { return true; }, address);
  };
  core::TaskScope tasks_;
};

Api::Api() = default;
Api::~Api() = default;

void Api::add_routes(net::Router& router) {
  for (const Route& route : route_table) {
    const std::string pattern = std::string(prefix).append(route.path);
    router.add(std::string(route.method), pattern,
               [this, &route](const net::Request& request, const net::Router::Respond& respond) {
                 running_->serve(route, request, respond);
               });
    if (!route.scope) router.add("OPTIONS", pattern, answer_preflight);
  }
  router.word_refusals("/api/", [](net::Response plain) { return allow_any_origin(problem(std::move(plain))); });
}

void Api::add_routes_for_admin(net::Router& router) {
  for (const Route& route : route_table) add_admin_route(router, route.method, route.path, route.handle);
  router.word_refusals("/api/", [](net::Response plain) { return for_admin_port(problem(std::move(plain))); });
}

void Api::add_admin_route(net::Router& router, std::string_view method, std::string_view path, Handler handle) {
  router.add(std::string(method), std::string(prefix).append(path),
             [this, handle = std::move(handle)](const net::Request& request, const net::Router::Respond& respond) {
               running_->serve_admin(handle, request, respond);
             });
}

void Api::start(core::Server& server, std::function<void()> advance) {
  running_ = std::make_unique<Running>(server.services(), std::move(advance));
}

void Api::end() { running_.reset(); }

}  // namespace weiqian::api
