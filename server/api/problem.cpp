#include "server/api/problem.hpp"

#include "protocol/json/values.hpp"
#include "server/core/matchmaking/reservations.hpp"

namespace weiqian::api {
namespace {

unsigned status_of(const Refusal& refusal) {
  if (refusal.reason() == reasons::scope_too_small.name || refusal.reason() == reasons::foreign_origin.name) return 403;
  if (refusal.reason() == reasons::body_too_long.name) return 413;
  if (refusal.reason() == reasons::key_reused.name) return 422;
  switch (refusal.code()) {
    using enum ErrorCode;
    case bad_json:
    case bad_request: return 400;
    case not_signed_in:
    case bad_token: return 401;
    case banned: return 403;
    case unknown_type:
    case no_such_player:
    case no_such_table:
    case no_such_tournament: return 404;
    case rate_limited: return 429;
    case unavailable: return 503;
    default: return 409;
  }
}

ErrorCode code_of(unsigned status) {
  if (status == 404 || status == 405) return ErrorCode::unknown_type;
  if (status == 429) return ErrorCode::rate_limited;
  return status == 503 ? ErrorCode::unavailable : ErrorCode::bad_request;
}

net::Response as_problem(net::Response response, ErrorCode code, std::string_view detail, Json fields) {
  fields.update({{"type", "about:blank"},
                 {"title", net::status_phrase(response.status)},
                 {"status", response.status},
                 {"code", name_of(code)},
                 {"detail", detail}});
  response.content_type = "application/problem+json";
  response.body = core::to_text(fields);
  return response;
}

}  // namespace

net::Response problem(const Refusal& refusal) {
  net::Response response{.status = status_of(refusal)};
  Json fields = Json::object();
  if (!refusal.reason().empty()) fields["reason"] = refusal.reason();
  if (!refusal.field().empty()) fields["field"] = refusal.field();
  if (const auto* busy = dynamic_cast<const core::PlayersBusy*>(&refusal)) {
    for (const core::Obstacle& seat : busy->seats()) {
      fields["busy"].push_back({{"player", seat.player}, {"table", seat.table}});
    }
  }
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (response.status == 429 || response.status == 503) {
    const Duration wait = refusal.retry_in().value_or(std::chrono::seconds(1));
    fields["retry_in_ms"] = wait.count();
    response.headers.emplace_back("Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(wait).count()));
  }
  return as_problem(std::move(response), refusal.code(), refusal.what(), std::move(fields));
}

net::Response problem(net::Response plain) {
  const std::string detail(plain.status == 404 ? "there is no such route; /openapi.json lists them"
                                               : net::trimmed(plain.body));
  const ErrorCode code = code_of(plain.status);
  return as_problem(std::move(plain), code, detail, Json::object());
}

}  // namespace weiqian::api
