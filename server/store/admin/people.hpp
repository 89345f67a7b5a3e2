#pragma once

#include "server/core/storage/records.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// A player as the operator sees them.
struct Person : core::Profile {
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
core::Page<Person> find_people(Admin& admin, const std::string& text, const core::PageRequest& page);
/// The latest ban is first.
core::Page<Person> banned_people(Admin& admin, const core::PageRequest& page);

// `who` is a player's id or username. These throw `no_such_player` if it is neither, and return them as they now are.
Person find_person(Admin& admin, const std::string& who);
/// `note` may be empty.
Person ban(Admin& admin, const std::string& who, const std::string& note, core::Instant now);
Person unban(Admin& admin, const std::string& who);
Person rename(Admin& admin, const std::string& who, const std::string& typed_name, core::Instant now);
/// Revokes all of the player's tokens. Throws for somebody who has no username.
Person set_password(Admin& admin, const std::string& who, const std::string& password_hash, core::Instant now);

}  // namespace weiqian::store
