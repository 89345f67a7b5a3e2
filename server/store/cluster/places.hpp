#pragma once

// Each player's one place in the cluster: a ticket, a claim on a seat, or a seat.

#include <set>

#include "server/core/storage/records/cluster.hpp"
#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

/// How long a claim holds a player for a table whose header has not seated them.
inline constexpr Duration claim_life = std::chrono::seconds(10);

struct Place {
  enum class Kind : std::uint8_t { ticket, claim, seat };

  Kind kind = Kind::ticket;
  NodeId holder = no_node;    // Of a ticket.
  core::TableLocation table;  // Of a claim or a seat.
  bool reserved = false;      // A claim that was made for the player, and not by them. Its row has a `size`.
};

/// Of those players who have one.
std::map<core::PlayerId, Place> find_places(Database& database, const LocalNode& self, const Batch& players);
std::optional<core::TableLocation> find_live_table(Database& database, const LocalNode& self,
                                                   const core::TableId& table);
std::optional<core::TableLocation> find_code(Database& database, const LocalNode& self, const std::string& code);
core::Claim claim_seat(Database& database, const LocalNode& self, const core::PlayerId& player,
                       const core::TableId& table, const std::optional<std::string>& new_code);

/// Claims each player whom a header seats for the first time, and holds them until the caller's transaction ends.
/// Returns the tables that cannot have one of theirs, who sits at another.
std::set<core::TableId> renew_claims(Database& database, const LocalNode& self, const Writes& writes);
/// Makes the seats match the headers, and frees those of tables that have ended, in the caller's transaction.
void write_seats(Database& database, const Writes& writes);

/// The same for new tables, which have no seats to free.
void add_seats(Database& database, const Writes& writes);

/// Ends an INSERT into `places` that replaces what the player had, if a condition that follows it holds.
inline constexpr std::string_view replacing_place =
    " ON CONFLICT (player) DO UPDATE SET (kind, node, since, table_id, code, game, name, size) = (excluded.kind, "
    "excluded.node, excluded.since, excluded.table_id, excluded.code, excluded.game, excluded.name, excluded.size) "
    "WHERE ";

}  // namespace weiqian::store::cluster
