#pragma once

#include <string_view>

#include "games/kit/playthrough.hpp"
#include "games/kit/registry.hpp"
#include "protocol/json/object_text.hpp"

namespace weiqian::games {

/// The `format` of the replays that this program writes, and the newest that it reads.
inline constexpr int replay_format = 1;

/// `{id, hash, name}`.
Json describe(const Rules& rules);

/// The fields of a `replay` message that follow from a finished game's record: all but `type`, `ended_at` and `seats`.
/// `ranked` is true for the online mode alone. Throws BadRecord.
ObjectText replay_fields(std::string_view table, const Setup& setup, const Secret& secret, std::string_view moves);

/// Plays a `replay` message again from its own ruleset, secret and moves. Throws BadRecord, naming the first thing that
/// differs, unless every field that replay_fields() gives, and the number of `seats`, comes out the same.
void check_replay(const Json& replay, const Registry& registry);

}  // namespace weiqian::games
