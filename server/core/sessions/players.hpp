#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/core/runtime/ports.hpp"

namespace weiqian::core {

/// A player as a live table stores them: enough to let them back in without the database.
struct Person {
  Profile profile;
  std::vector<TokenHash> tokens;
};

struct Player : Person {
  /// A small number that no other player in memory has, so that others can keep an array by player.
  const std::uint32_t slot = 0;
  /// Set by the SessionRegistry.
  std::optional<ConnectionId> connection;
  /// The table on another node where this player was last known to sit.
  TableId table_elsewhere;

  const PlayerId& id() const { return profile.id; }
};

using PlayerPtr = std::shared_ptr<Player>;

/// Who makes a request, by whichever protocol.
struct Principal {
  std::string address;
  PlayerPtr player;  // Null until signed in.

  std::string_view name() const { return player ? std::string_view(player->profile.name) : std::string_view(); }
  LimitReached reached(std::string_view setting) const { return {setting, address, name()}; }
};

inline Refusal not_signed_in() { return {ErrorCode::not_signed_in, "send `hello` or `login` first"}; }

/// The players in memory. Each stays for as long as a session or a table holds them.
class Players {
 public:
  PlayerPtr find(std::string_view id) const;
  PlayerPtr find_external(const std::string& external_id) const;
  /// The player in memory, or else a new one made from `person`.
  PlayerPtr obtain(Person person);
  std::size_t size() const { return players_.size(); }

 private:
  std::unordered_map<std::string_view, std::weak_ptr<Player>> players_;
  std::unordered_map<std::string, PlayerId> by_external_id_;
  std::vector<std::uint32_t> free_slots_;
};

}  // namespace weiqian::core
