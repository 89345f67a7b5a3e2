#pragma once

#include "protocol/json.hpp"
#include "server/core/storage/records/results.hpp"

namespace weiqian::core {

/// An entry of the result log, as the operator's site gets it. It holds external ids, so it is not for players.
Json result_json(const GameResult& result);

}  // namespace weiqian::core
