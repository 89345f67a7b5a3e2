#pragma once

#include <cstdint>
#include <string>

namespace weiqian::core {

using PlayerId = std::string;
using TableId = std::string;
using TournamentId = std::string;
using TokenHash = std::string;  // SHA-256, in hex.
using Epoch = std::int64_t;

}  // namespace weiqian::core
