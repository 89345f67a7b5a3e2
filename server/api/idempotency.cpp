#include "server/api/idempotency.hpp"

#include <fmt/core.h>

#include "protocol/fairness/digest.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/api/problem.hpp"

namespace weiqian::api {
namespace {

constexpr std::string_view key_header = "Idempotency-Key";
constexpr std::size_t max_key_bytes = 255;
constexpr Duration wait_for_first = std::chrono::seconds(5);

/// The spacing and the order of JSON's fields do not count. A few routes take a file instead.
std::string content_of(const Call& call) {
  const std::string& body = call.request.body;
  return body.empty() || Json::accept(body) ? core::to_text(call.body()) : body;
}

/// Each API key has its own idempotency keys.
core::Receipt blank_receipt(const Call& call) {
  const std::string_view key = call.request.header("idempotency-key");
  if (key.empty() || key.size() > max_key_bytes) {
    Fields::refuse(key_header, fmt::format("must be 1 to {} bytes", max_key_bytes));
  }
  const std::string_view path = std::string_view(call.request.target).substr(0, call.request.target.find('?'));
  return {to_hex(sha256(fmt::format("{} {}", call.key.value().name, key))),
          to_hex(sha256(fmt::format("{} {}", path, content_of(call))))};
}

}  // namespace

Answer Idempotency::once(Call& call, const Handler& handle) {
  const core::Receipt blank = blank_receipt(call);
  const core::Instant deadline = services_.context.timeline.now() + wait_for_first;
  while (!under_way_.insert(blank.key).second) {
    if (services_.context.timeline.now() >= deadline) {
      throw core::unavailable(reasons::server_busy, "the first request with that key is still under way");
    }
    co_await services_.ticker.next();
  }
  try {
    net::Response response = co_await carry_out(call, handle, blank);
    under_way_.erase(blank.key);
    co_return response;
  } catch (const Refusal&) {
    under_way_.erase(blank.key);
    throw;
  }
}

Answer Idempotency::carry_out(Call& call, const Handler& handle, const core::Receipt& blank) {
  std::optional<net::Response> response = co_await recall(call, blank);
  if (response) co_return *response;

  call.receipt = blank;
  std::exception_ptr busy;
  try {
    response = co_await handle(call);
  } catch (const Refusal& refusal) {
    if (refusal.code() != ErrorCode::already_playing) throw;
    busy = std::current_exception();
  }
  if (busy) {
    // They may sit at this very request's table, which another node has just opened.
    response = co_await recall(call, blank);
    if (!response) std::rethrow_exception(busy);
  } else if (call.receipt) {
    call.receipt->status = response->status;
    call.receipt->body = response->body;
    const auto keep = [receipt = *call.receipt, now = services_.context.timeline.wall()](core::Stores& stores) {
      stores.api->keep_receipt(receipt, now);
      return true;
    };
    co_await services_.context.ask(core::Lane::players, keep);
  }
  co_return *response;
}

core::Task<std::optional<net::Response>> Idempotency::recall(Call& call, const core::Receipt& blank) {
  const auto find = [key = blank.key](core::Stores& stores) { return stores.api->find_receipt(key); };
  const std::optional<core::Receipt> first = co_await services_.context.ask(core::Lane::reads, find);
  if (!first) co_return std::nullopt;
  if (first->fingerprint != blank.fingerprint) {
    Fields::refuse(key_header, "has been used for a different request", reasons::key_reused);
  }
  call.repeated = true;
  net::Response response = json_response(first->body, first->status);
  response.headers.emplace_back("Idempotent-Replayed", "true");
  co_return response;
}

}  // namespace weiqian::api
