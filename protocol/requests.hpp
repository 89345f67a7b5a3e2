#pragma once

// What a client may ask, checked for form. Whether it can be done is for the server to say.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/vocabulary.hpp"

namespace weiqian::request {

using OptionalText = std::optional<std::string>;

/// The last event that a client holds.
struct Position {
  std::int64_t epoch = 0;
  std::uint64_t seq = 0;
};

struct Paging {
  OptionalText cursor;
  int limit = 0;
};

struct NewGuest {
  std::string name;
};
struct Return {
  std::string token;
};
struct PresentJwt {
  std::string jwt;
};
struct Register {
  std::string username;
  std::string password;
};
struct Login {
  std::string username;
  std::string password;
};
struct Logout {
  bool everywhere = false;
};
struct Rename {
  std::string name;
};
struct ChangePassword {
  std::string password;
  std::string new_password;
};
struct DeleteAccount {
  OptionalText password;
};

struct Queue {
  OptionalText game;
  std::optional<std::size_t> seats;
};
struct Cancel {};
struct Create {
  OptionalText game;
  Mode mode = Mode::solo;
  std::optional<std::size_t> bots;
  std::vector<std::string> names;
  OptionalText ruleset;
  std::shared_ptr<const Json> options;
  std::shared_ptr<const Json> script;
  std::optional<Duration> idle_timeout;
};
struct Join {
  std::string code;
};
struct Rematch {
  OptionalText table;
};
struct Resume {
  std::string table;
  std::optional<Position> after;
};
struct Watch {
  std::string table;
  std::optional<Position> after;
};
struct Unwatch {
  std::optional<std::string> table;
};
struct Overview {
  OptionalText table;
};

/// A request at the player's own table, which it may name.
struct AtTable {
  OptionalText table;
};
struct Start : AtTable {
  std::size_t bots = 0;
};
struct Kick : AtTable {
  std::size_t seat = 0;
  OptionalText name;  // Whom the host saw there.
};
struct SetClock : AtTable {
  Duration idle_timeout{};  // Zero for no clock.
};
struct Ready : AtTable {
  std::string entropy;
};
struct Auto : AtTable {
  bool on = false;
};
struct ShowEmote : AtTable {
  Emote emote = Emote::hello;
};
struct Hint : AtTable {};
struct Leave : AtTable {};
/// Its fields are the game's to read.
struct Move : AtTable {
  const Json* message = nullptr;
};

/// It has one of the two.
struct EnterTournament {
  OptionalText code;
  OptionalText tournament;
};
struct LeaveTournament {};

struct Ping {};
struct Stats {
  OptionalText player;
  OptionalText game;
};
struct Leaderboard {
  OptionalText game;
  Paging page;
};
struct History {
  OptionalText game;
  Paging page;
};
struct Replay {
  std::string table;
};
struct RuleBook {
  OptionalText game;
  OptionalText ruleset;
  OptionalText table;
};

using Request = std::variant<NewGuest, Return, PresentJwt, Register, Login, Logout, Rename, ChangePassword,
                             DeleteAccount, Queue, Cancel, Create, Join, Rematch, Resume, Watch, Unwatch, Overview,
                             Start, Kick, SetClock, Ready, Auto, ShowEmote, Hint, Leave, Move, EnterTournament,
                             LeaveTournament, Ping, Stats, Leaderboard, History, Replay, RuleBook>;

/// Whether this is one of the requests above, which no game may take for a move.
bool is_core_type(std::string_view type);

bool nests_within(const Json& value, int depth);

// A message is read in steps, so that a refusal can carry the `id` of all but the most broken. Each throws a Refusal.

Json parse_object(std::string_view text);
/// The message's `id` as JSON text, or empty.
std::string read_id(const Json& message);
/// A Move points into `message`. `is_move` tells the games' own types from unknown ones.
Request read(const Json& message, const std::function<bool(std::string_view type)>& is_move);

}  // namespace weiqian::request
