#pragma once

#include "protocol/json/object_text.hpp"
#include "server/core/storage/records/players.hpp"

namespace weiqian::core {

/// A message's `player`, as it is shown to that player.
inline ObjectText player_text(const Profile& profile) {
  ObjectText fields;
  fields.add("id", profile.id).add("name", profile.name).add("username", profile.username);
  if (profile.external_id) fields.add("external_id", profile.external_id);
  return fields;
}

}  // namespace weiqian::core
