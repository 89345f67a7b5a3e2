#pragma once

#include <span>
#include <string>

#include "games/kit/game.hpp"

namespace weiqian::games {

/// The protocol as a server of some games speaks it. The last refers to the first, so serve them side by side.
struct Documents {
  std::string schema;         // schema.json
  std::string strict_schema;  // schema.strict.json
  std::string asyncapi;       // asyncapi.json
};

/// Joins protocol/core.schema.json and each game's fragment, as docs/developers/adding-a-game.md describes. Throws
/// std::invalid_argument, naming the game, if a fragment is malformed or takes a name that is in use.
Documents compose_documents(std::span<const Game* const> games);

}  // namespace weiqian::games
