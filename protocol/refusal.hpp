#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "protocol/vocabulary.hpp"

namespace weiqian {

enum class ErrorCode : std::uint8_t {
  bad_json,
  bad_request,
  unknown_type,
  not_signed_in,
  bad_token,
  bad_login,
  banned,
  username_taken,
  no_such_player,
  already_playing,
  not_at_table,
  no_such_table,
  table_full,
  stale_turn,
  not_your_turn,
  not_allowed,
  cooldown,
  rate_limited,
  unavailable,
  no_such_tournament,
};

constexpr auto names_of(ErrorCode /*tag*/) {
  return std::to_array<std::string_view>({"bad_json",       "bad_request",     "unknown_type",  "not_signed_in",
                                          "bad_token",      "bad_login",       "banned",        "username_taken",
                                          "no_such_player", "already_playing", "not_at_table",  "no_such_table",
                                          "table_full",     "stale_turn",      "not_your_turn", "not_allowed",
                                          "cooldown",       "rate_limited",    "unavailable",   "no_such_tournament"});
}

/// One cause of an error code that has several, under a name that never changes, so that a client can word it in its
/// own language. The server's are in reasons.hpp, and a game declares its own in the same way.
struct Reason {
  ErrorCode code;
  std::string_view name;

  bool operator==(const Reason&) const = default;
  friend constexpr std::string_view name_of(Reason reason) { return reason.name; }
};

/// Becomes an `error` message. Throw it before changing anything: a refused request must leave no trace.
class Refusal : public std::runtime_error {
 public:
  Refusal(Reason reason, const std::string& message, std::optional<Duration> retry_in = std::nullopt)
      : std::runtime_error(message), reason_(reason), retry_in_(retry_in) {}
  /// For a code that says it all.
  Refusal(ErrorCode code, const std::string& message, std::optional<Duration> retry_in = std::nullopt)
      : Refusal(Reason{code, {}}, message, retry_in) {}

  /// Names the request's one field that is at fault.
  Refusal with_field(std::string_view field) && {
    field_ = field;
    return std::move(*this);
  }
  /// Names a table that the client may turn to instead.
  Refusal with_table(std::string_view table) && {
    table_ = table;
    return std::move(*this);
  }

  ErrorCode code() const { return reason_.code; }
  /// This and the next two are empty if there is none.
  std::string_view reason() const { return reason_.name; }
  const std::string& field() const { return field_; }
  const std::string& table() const { return table_; }
  std::optional<Duration> retry_in() const { return retry_in_; }

 private:
  Reason reason_;
  std::string field_;
  std::string table_;
  std::optional<Duration> retry_in_;
};

}  // namespace weiqian
