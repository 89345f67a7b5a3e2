#pragma once

// The values that pass between a member of a cluster and the database that coordinates it.

#include <functional>
#include <set>

#include "server/core/storage/records/tables.hpp"

namespace weiqian::core {

struct Ticket {
  PlayerId player;
  std::string name;
  std::string game;
  std::size_t size = 0;
  Duration waited{};
};

/// What to do with one game's queue now.
struct QueuePlan {
  struct NewTable {
    TableId id;
    TableHeader header;  // Its `seated` lose their tickets.
  };
  std::vector<NewTable> tables;
  std::vector<PlayerId> unmatched;
};

struct SyncRequest {
  struct Held {
    Ticket ticket;
    bool fresh = false;  // Not known to be stored yet: add it, in place of any ticket that the player has.
  };

  std::size_t load = 0;  // Tables in play here.
  /// Every ticket that this node wants kept. Its other tickets are withdrawn.
  std::vector<Held> tickets;
  /// Players whose tickets were just withdrawn, and who need to hear whether that came too late.
  std::vector<PlayerId> cancelling;
  bool wants_offers = false;
  /// Given one game's tickets from all nodes, longest-waiting first. Safe to call on the worker.
  std::function<QueuePlan(const std::vector<Ticket>&)> plan;
};

struct SyncReply {
  /// The lease runs at least this long from when the request was made.
  Duration lease{};
  /// For this long no other node may take this one's tables. For the rest of the lease, one may do so if this node has
  /// no session left in the database.
  Duration short_lease{};
  /// Differs from the last if the node has been taken for dead in between, and has lost its tables.
  Instant member_since{};
  /// The URLs of nodes that have stopped renewing, and whose tables are therefore likely to move soon.
  std::set<std::string> overdue;
  /// Tables given to this node (matched, handed over or taken over), with their new epoch. Each is listed until this
  /// node has written it at that epoch.
  std::vector<StoredTable> assigned;
  /// Of the players in `tickets` and `cancelling`, those who now hold a seat.
  std::map<PlayerId, TableLocation> seated;
  /// Of the players in `tickets`, those whose ticket is gone and who hold no seat.
  std::vector<PlayerId> unmatched;
  std::map<std::string, std::size_t> waiting_by_game;
  /// If they were wanted, the rematches on other nodes that somebody can take up.
  std::optional<std::vector<RematchOffer>> offers;
};

struct StoredRules {
  std::string game;
  std::string source;
};

enum class Claim : std::uint8_t { granted, already_playing, code_taken };

}  // namespace weiqian::core
