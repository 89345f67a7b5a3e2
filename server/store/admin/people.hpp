#pragma once

#include <optional>
#include "server/core/storage/paging.hpp"
#include "server/core/storage/records/players.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// A player as the operator sees them.
struct PlayerDetails : core::Profile {
  struct Seated {
    core::TableId table;
    std::optional<std::string> code;
  };

  core::Instant created_at{};
  core::Instant seen_at{};
  /// These three are of a ban, unless release 1.0.0 made it.
  std::optional<core::Instant> banned_at;
  std::optional<std::string> banned_by;
  std::optional<std::string> ban_note;
  std::optional<Seated> seated;
};

/// By part of a name or a username, or by a whole id or external id. Those who came last are first.
core::Page<PlayerDetails> find_people(Admin& admin, const std::string& text, const core::PageRequest& page);
/// The latest ban is first.
core::Page<PlayerDetails> banned_people(Admin& admin, const core::PageRequest& page);

// `who` is a player's id or username. These throw `no_such_player` if it is neither, and return them as they now are.
PlayerDetails find_person(Admin& admin, const std::string& who);
/// `note` may be empty.
PlayerDetails ban(Admin& admin, const std::string& who, const std::string& note, core::Instant now);
PlayerDetails unban(Admin& admin, const std::string& who);
/// Also in past tournaments that show their present name, and in `tournament` whatever it shows.
PlayerDetails rename(Admin& admin, const std::string& who, const std::string& typed_name, core::Instant now,
                     const core::TournamentId& tournament = {});
/// Revokes all of the player's tokens. Throws for somebody who has no username.
PlayerDetails set_password(Admin& admin, const std::string& who, const std::string& password_hash, core::Instant now);

}  // namespace weiqian::store
