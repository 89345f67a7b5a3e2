#pragma once

// How the games at a tournament's tables stand, whichever node has them.

#include <map>
#include <vector>

#include "server/api/call.hpp"

namespace weiqian::api {

/// Another node's table is read through all of that node's latest moves.
inline constexpr core::Cost cost_of_peek{.worker_us = 20'000};

struct LiveGame {
  std::vector<int> scores;
  SeatSet awaited;
  SeatSet left;
};
using LiveGames = std::map<core::TableId, LiveGame>;

/// The games of a cluster's other nodes, as they are stored. Each is read once a second at most, however many ask.
class RemoteGames {
 public:
  /// Leaves out those that have not been read yet. `address` pays for a reading.
  core::Task<LiveGames> look_at(core::Services& services, std::string address, std::vector<core::TableId> tables);

 private:
  struct Reading {
    core::Instant due{};
    std::optional<LiveGame> game;
  };

  /// Those that are to be read now, and so by nobody else meanwhile.
  std::vector<core::TableId> claim_due(const std::vector<core::TableId>& tables, core::Instant now);

  std::map<core::TableId, Reading> readings_;
};

/// Those of the tables that are in play. As with a snapshot, nothing is shown before it is stored.
core::Task<LiveGames> live_games(Call& call, std::vector<core::TableId> tables);

}  // namespace weiqian::api
