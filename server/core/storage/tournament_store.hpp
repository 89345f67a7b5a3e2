#pragma once

// What tournaments ask of the store. As in stores.hpp, calls block, are atomic and may throw StoreError.

#include <functional>
#include <set>
#include "server/core/storage/stores.hpp"

namespace weiqian::core {

enum class TournamentStatus : std::uint8_t { open, playing, over, cancelled };
constexpr auto names_of(TournamentStatus /*tag*/) {
  return std::to_array<std::string_view>({"open", "playing", "over", "cancelled"});
}

/// What the store finds and lists a tournament by.
struct TournamentHeading {
  TournamentId id;
  std::string code;
  TournamentStatus status = TournamentStatus::open;
  std::int64_t version = 1;  // Rises by one with each change.
  Instant created_at{};
  std::optional<Instant> ended_at;
  std::optional<std::string> request;  // Stands for the HTTP request that made it, if that may be repeated.

  bool ended() const { return status == TournamentStatus::over || status == TournamentStatus::cancelled; }
  bool operator==(const TournamentHeading&) const = default;
};

struct StoredTournament {
  TournamentHeading heading;
  std::string record;  // The store keeps it whole.

  bool operator==(const StoredTournament&) const = default;
};

struct TournamentWrite {
  StoredTournament tournament;
  /// These two change Profile::tournament. One who has since entered another stays in that.
  std::vector<PlayerId> entered;
  std::vector<PlayerId> released;
  bool urgent = false;  // Every server is to hear a TournamentChanged event.
};

/// What has become of a table that has been opened.
enum class TableTrace : std::uint8_t { live, set_aside, finished };

/// Tournaments are always in the main database, so every server and command sees the same ones.
class TournamentStore {
 public:
  virtual ~TournamentStore() = default;

  /// False, with no change, if another has its code or its request. Every server hears a TournamentChanged event.
  virtual bool add_tournament(const StoredTournament& tournament) = 0;
  /// False, with no change, unless the stored version is the one before.
  virtual bool replace_tournament(const TournamentWrite& write, Instant now) = 0;

  /// `key` is its id, its code or its request.
  virtual std::optional<StoredTournament> find_tournament(const std::string& key) = 0;
  virtual std::optional<std::int64_t> tournament_version(const TournamentId& id) = 0;
  /// Newest first, from the one that follows `after`.
  virtual std::vector<StoredTournament> list_tournaments(const std::optional<TournamentId>& after, int limit) = 0;

  /// Its entries of the result log that are numbered above `after`, in order.
  virtual std::vector<LoggedResult> tournament_results(const TournamentId& id, std::int64_t after) = 0;
  /// Leaves out those who have been deleted.
  virtual std::map<PlayerId, Profile> find_profiles(const std::vector<PlayerId>& players) = 0;
  /// The same, but each has the name that they had when a write released them from this tournament, if one has.
  virtual std::map<PlayerId, Profile> find_entrants(const TournamentId& id, const std::vector<PlayerId>& players) = 0;
  /// Leaves out those that have never been stored, which for a tournament's table means never seen by a player.
  virtual std::map<TableId, TableTrace> trace_tables(const std::vector<TableId>& tables) = 0;
};

/// Opens a tournament's tables on the nodes of a cluster.
class TableOpener {
 public:
  struct Order {
    TableId table;
    std::vector<PlayerId> players;
    /// The table's header, given those who cannot be seated.
    std::function<TableHeader(const std::set<PlayerId>& busy)> header;
  };

  virtual ~TableOpener() = default;

  /// Stores each table that has no trace yet, gives it to the least loaded node, and has every node hear a Seated
  /// event. Tickets and claims give way. A solo or local game is marked for ending, and while `patient` its player's
  /// table waits for that. Whoever has any other seat is busy. Returns the tables that are open now, or have been.
  virtual std::vector<TableId> open_tables(const std::vector<Order>& orders, bool patient) = 0;
};

}  // namespace weiqian::core
