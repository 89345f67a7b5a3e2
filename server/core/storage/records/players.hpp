#pragma once

// What the core and its store tell each other of players.

#include <cstdint>
#include <optional>
#include <string>

#include "server/core/runtime/time.hpp"
#include "server/core/storage/records/ids.hpp"

namespace weiqian::core {

/// What forfeits have earned a player.
struct Cooldown {
  int strikes = 0;
  Instant until{};
};

/// All but guests are rated, and are never pruned. An external player is a member of the operator's site.
enum class PlayerKind : std::uint8_t { guest, account, external };

inline PlayerKind kind_of(const std::optional<std::string>& username, const std::optional<std::string>& external_id) {
  if (external_id) return PlayerKind::external;
  return username ? PlayerKind::account : PlayerKind::guest;
}

struct Profile {
  PlayerId id;
  std::string name;
  std::optional<std::string> username;
  bool banned = false;
  Cooldown cooldown;
  PlayerKind kind = PlayerKind::guest;
  std::optional<std::string> external_id;  // Shown only to the player and to the site.
  std::optional<TournamentId> tournament;  // The one that they are entered in, until it ends.
};

/// A player as the operator's site gives them.
struct ExternalPlayer {
  std::string external_id;
  std::string name;  // Empty to keep the one that they have.
  PlayerId id;       // For if they are new.
};

/// The name of an external player whose site has given none.
inline constexpr const char* unnamed_player = "Player";

struct ExpiringToken {
  TokenHash hash;
  PlayerId player;
  Instant expires_at{};
};

struct Guest {
  PlayerId id;
  std::string name;
  TokenHash token;
};

struct Account {
  PlayerId player;
  std::string username;
  std::string username_key;
  std::string password_hash;
};

enum class Registration : std::uint8_t {
  added,
  taken,  // The username is another player's, or the player is gone or has another.
  alike,  // Another player's username looks like it.
};

/// Where in a cluster a table lives.
struct TableLocation {
  TableId table;
  std::string url;
};

struct SignIn {
  Profile profile;
  /// In a cluster, rises with each of the player's sign-ins, so that nodes agree on which connection is the newest.
  std::int64_t number = 0;
  /// In a cluster, the player's seat, or the one that they have claimed.
  std::optional<TableLocation> seat;
  bool seat_is_claim = false;
  /// The token now leads back only to a game or a tournament that the player is in.
  bool expired = false;
};

}  // namespace weiqian::core
