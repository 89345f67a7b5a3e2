#pragma once

#include "protocol/fairness/fair_stream.hpp"
#include "server/core/runtime/ports.hpp"

namespace weiqian::core {

PlayerId new_player_id(Secrets& secrets);
TableId new_table_id(Secrets& secrets);
std::string new_table_code(Secrets& secrets);
TournamentId new_tournament_id(Secrets& secrets);
/// It is longer than a table's, so that a client can tell the two apart.
std::string new_tournament_code(Secrets& secrets);
bool is_tournament_id(std::string_view text);
/// An id as it is, or a code as it is stored.
std::string tournament_key(std::string_view typed);
Secret new_secret(Secrets& secrets);
std::string new_api_key(Secrets& secrets);

/// A token begins with its player's id, so that a seated player can be found while the database is away.
std::string new_token(Secrets& secrets, const PlayerId& player);
std::string_view player_named_by(std::string_view token);
TokenHash hash_token(std::string_view token);

}  // namespace weiqian::core
