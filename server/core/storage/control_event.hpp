#pragma once

// News that reaches the core from the store, unasked: from the operator, the spool or other nodes.

#include <variant>
#include <vector>

#include "server/core/storage/live_settings.hpp"
#include "server/core/storage/records/players.hpp"

namespace weiqian::core {
namespace control {

struct Notice {
  std::string text;
};
struct EndTable {
  TableId table;
};
/// Close the table's seating with so many bots added, or stop waiting for those whom it keeps seats for.
struct StartTable {
  TableId table;
  std::size_t bots = 0;
};
struct LiveSettingsRead {
  LiveSettings settings;
};
struct Renamed {
  PlayerId player;
  std::string name;
};
/// The player was banned or deleted, and loses connection, ticket and seat.
struct Removed {
  PlayerId player;
  bool banned = false;
};
/// Tokens of the player's were revoked, as by a new password. The store knows which are left.
struct SignedOut {
  PlayerId player;
};
struct SignedIn {
  PlayerId player;
  std::int64_t number = 0;
};
/// Another node has kept seats for these players, who did not ask for them.
struct Seated {
  TableLocation location;
  std::vector<PlayerId> players;
};
/// These players' results have gone from an outbox to their place in the database.
struct Delivered {
  TableId table;
  std::vector<PlayerId> players;
};
/// `prune` wants to know which guests are connected.
struct RollCall {
  Instant at{};
};
/// While the spool is full no new table opens.
struct SpoolFull {
  bool full = false;
};
/// Something has changed in the cluster, so a sync is worth making now.
struct ClusterChanged {};
/// The tournament is new, has changed, or was under way when this server started.
struct TournamentChanged {
  TournamentId tournament;
};
/// So many tables that could not be read now wait for the operator.
struct TablesSetAside {
  std::size_t count = 0;
};

}  // namespace control

using ControlEvent = std::variant<control::Notice, control::EndTable, control::StartTable, control::LiveSettingsRead,
                                  control::Renamed, control::Removed, control::SignedOut, control::SignedIn,
                                  control::Seated, control::Delivered, control::RollCall, control::SpoolFull,
                                  control::ClusterChanged, control::TablesSetAside, control::TournamentChanged>;

}  // namespace weiqian::core
