#pragma once

// Refusals as problem documents (RFC 9457).

#include "protocol/reasons.hpp"
#include "server/net/http/message.hpp"

namespace weiqian::api {

/// The protocol's, and those that no WebSocket request is refused for.
namespace reasons {
using namespace weiqian::reasons;
inline constexpr Reason unknown_field{ErrorCode::bad_request, "unknown_field"};
inline constexpr Reason body_too_long{ErrorCode::bad_request, "body_too_long"};
inline constexpr Reason key_reused{ErrorCode::bad_request, "idempotency_key_reused"};
inline constexpr Reason scope_too_small{ErrorCode::not_allowed, "scope_too_small"};
inline constexpr Reason foreign_origin{ErrorCode::not_allowed, "foreign_origin"};
}  // namespace reasons

inline Refusal key_needed() { return {ErrorCode::not_signed_in, "this needs a key, as `Authorization: Bearer KEY`"}; }

net::Response problem(const Refusal& refusal);
/// For a line of text with which the HTTP server itself refuses a request.
net::Response problem(net::Response plain);

}  // namespace weiqian::api
