#pragma once

// All that a client must do to stay signed in and in step with its table and its tournament. Events and the time go
// in, actions come out: there is no socket and no clock here.
//
//   waiting -> connecting -> greeting -> online        any of them -> ended
//      ^___________|____________|__________|

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sdk/cpp/address.hpp"
#include "sdk/cpp/json_value.hpp"

namespace weiqian::sdk {

using Time = std::chrono::steady_clock::time_point;

enum class Cause : std::uint8_t {
  unreachable,
  lost,
  silent,      // Not even a `ping` was answered.
  restarting,  // Close code 1001.
  busy,        // Close code 1013, or a sign-in or resume to be tried later.
  moved,
  replaced,  // Close code 4001.
  expelled,  // Close code 1003, 1008 or 1009.
  refused,   // The sign-in.
};

struct Connect {
  Address address;
};
struct Transmit {
  std::string text;
};
struct Disconnect {};

/// A message for the program. Its table's events come in order, each once.
struct Received {
  JsonValue message;
  std::string answers;     // The type of the request that this replies to, if any.
  bool rejoining = false;  // With `welcome`: the session has itself asked for the table again.
  JsonValue question{};    // The whole of the request that this replies to.
};
/// The link is down for now. Requests that were unanswered will stay so.
struct Interrupted {
  Cause cause = Cause::lost;
  std::string detail;
  Duration retry_in{};
  JsonValue error;  // The refusal, if that was the cause.
};
struct Ended {
  Cause cause = Cause::lost;
  std::string detail;
  JsonValue error;  // The refusal, if that was the cause.
};

/// Whether it is one of a table's numbered events. Some replies give a `seq` too, to say how far the table has got.
inline bool is_event(const JsonValue& message) { return message["table"] && message["seq"] && !message["re"]; }

/// Whether a refused request may succeed if it is sent again later.
inline bool is_transient(const JsonValue& error) {
  return error["code"].text() == "unavailable" || error["code"].text() == "rate_limited";
}

using Action = std::variant<Connect, Transmit, Disconnect, Received, Interrupted, Ended>;
using Actions = std::vector<Action>;

struct SessionSettings {
  Address home;
  std::string token;
  std::string name;     // Of the guest to become, if there is no token or the server has forgotten it.
  Duration patience{};  // How long to keep reconnecting. A server that was never reached gets one try.
  std::uint32_t jitter_seed = 0;
  std::function<std::string()> jwt;  // If set, it is asked at each sign-in, and the token and name are not used.
};

class Session {
 public:
  static constexpr Duration quiet_before_ping{10'000};
  static constexpr Duration answer_time{10'000};
  static constexpr Duration first_backoff{250};
  static constexpr Duration longest_backoff{4'000};

  /// With no token, name or JWT it never says `hello`.
  explicit Session(SessionSettings settings);

  bool online() const { return state_ == State::online; }
  /// When tick() next has something to do. The first tick connects.
  Time deadline() const { return deadline_; }

  Actions tick(Time now);
  Actions opened(Time now);
  Actions received(std::string_view text, Time now);
  Actions closed(std::optional<int> code, const std::string& detail, Time now);
  /// Does nothing unless online: a move that waited for the link might land on a table that has changed.
  Actions send(const JsonValue& request);

 private:
  enum class State : std::uint8_t { waiting, connecting, greeting, online, ended };

  /// How far the program has followed a table.
  struct Place {
    std::string table;
    std::optional<std::int64_t> epoch;
    std::int64_t seq = 0;
    bool watching = false;
    bool over = false;
    bool catching_up = false;
  };

  Transmit transmit(const JsonValue& request);
  Transmit hello();
  Transmit catch_up();
  JsonValue take_question(const JsonValue& reply);
  Actions welcomed(Received welcome);
  Actions refused(Received error, Time now);
  Actions follow_move(const Received& move, Time now);
  Actions sequence(Received event);
  Actions retry(Cause cause, const std::string& detail, Time now, const JsonValue& error = {});
  Actions end(Ended how);
  Duration backoff();
  void recover();

  SessionSettings settings_;
  Address target_;
  State state_ = State::waiting;
  Time deadline_;
  bool pinged_ = false;
  bool ever_opened_ = false;
  unsigned attempts_ = 0;
  std::optional<Time> down_since_;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, JsonValue> unanswered_;
  std::optional<Place> place_;
  std::string tournament_;  // The one that the program follows, until there is no more to hear of it.
  JsonValue errand_;        // A `join`, `rematch` or `watch` that was answered by `moved`.
};

}  // namespace weiqian::sdk
