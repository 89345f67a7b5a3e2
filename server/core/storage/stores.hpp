#pragma once

// All that outlives the process, by role. Calls block and may throw StoreError, so the core makes them only through
// Workers. Each call is atomic. An instance serves one thread.

#include <stdexcept>
#include <variant>

#include "server/core/storage/paging.hpp"
#include "server/core/storage/records/cluster.hpp"
#include "server/core/storage/records/tables.hpp"

namespace weiqian::core {

/// As much of a failure's cause as a player is told.
enum class StoreFault : std::uint8_t { away, disk_full, other };

/// The store could not answer. A change may or may not have been made.
class StoreError : public std::runtime_error {
 public:
  explicit StoreError(const std::string& message, StoreFault fault = StoreFault::other)
      : std::runtime_error(message), fault_(fault) {}

  StoreFault fault() const { return fault_; }

 private:
  StoreFault fault_;
};

/// A table that is live on some node of a cluster, a finished game, or neither.
using FoundTable = std::variant<std::monostate, TableLocation, ArchivedGame>;

/// Live tables, and the results and replays that they leave.
class TableStore {
 public:
  virtual ~TableStore() = default;

  /// A single server's live tables, each with its epoch raised. A member gets its tables from sync() instead.
  virtual std::vector<StoredTable> reopen_tables() = 0;
  /// Those of the tables that this node still holds at the epoch given, each now at the next. A repeat gives the same.
  /// It belongs in the same lane as write().
  virtual std::vector<StoredTable> wake_tables(const std::map<TableId, Epoch>& tables) = 0;
  /// Durable when it returns. In a cluster each table's part is written only if this node holds it at that epoch.
  virtual WriteOutcome write(const std::vector<TableWrite>& tables, Instant now) = 0;
  /// Takes a table that cannot be played out of the live ones, frees its seats, and keeps its record. Does nothing
  /// unless this node holds it at that epoch. It belongs in the same lane as write().
  virtual void set_aside(const TableId& table, Epoch epoch, const std::string& cause) = 0;
  /// Finds games that still wait in an outbox too: in a spool's, without the database.
  virtual FoundTable find_table(const TableId& table) = 0;
};

/// Guests, accounts and their tokens.
class PlayerStore {
 public:
  virtual ~PlayerStore() = default;

  virtual void add_guests(const std::vector<Guest>& guests, Instant now) = 0;
  /// One answer per token. In a cluster, the other nodes hear of each by a SignedIn event.
  virtual std::vector<std::optional<SignIn>> sign_in(const std::vector<TokenHash>& tokens, Instant now) = 0;
  virtual std::optional<Account> find_account(const std::string& username_key) = 0;
  virtual Registration add_account(const Account& account) = 0;
  /// Does nothing unless the account still has that password.
  virtual void add_token(const Account& account, const TokenHash& token, Instant now) = 0;
  /// One profile for each, in order. Those who are new are made, and the others take the name given.
  virtual std::vector<Profile> obtain_external(const std::vector<ExternalPlayer>& people, Instant now) = 0;
  virtual std::optional<PlayerId> find_external(const std::string& external_id) = 0;
  /// Leaves out those of players who are gone.
  virtual void add_expiring_tokens(const std::vector<ExpiringToken>& added, Instant now) = 0;
  /// The tokens that would sign the player in: none if they are banned.
  virtual std::vector<TokenHash> valid_tokens(const PlayerId& player) = 0;
  virtual void revoke_token(const TokenHash& token) = 0;
  /// After this and the next, every server hears a SignedOut event, even if the caller never learns the outcome.
  virtual void revoke_tokens(const PlayerId& player, Instant now) = 0;
  /// Revokes every token but `kept`. False, with no change, unless the account still has that password.
  virtual bool change_password(const Account& account, const std::string& new_hash, const TokenHash& kept,
                               Instant now) = 0;
  /// In a cluster, the other nodes hear a Renamed event.
  virtual void rename(const PlayerId& player, const std::string& name, Instant now) = 0;
  /// Erases the player with their tokens, totals, results and name, and games in which no other person sat.
  virtual void delete_player(const PlayerId& player) = 0;
  /// Marks the guests as seen at the time of a RollCall, so that `prune` spares them. Returns those who are gone.
  virtual std::vector<PlayerId> answer_roll_call(const std::vector<PlayerId>& guests, Instant called_at) = 0;
};

/// What can be looked up. Each answers from an index, however much is stored and however deep the page.
class QueryStore {
 public:
  virtual ~QueryStore() = default;

  /// Nothing if there is no such player.
  virtual std::optional<Totals> totals(const PlayerId& player, const std::string& game) = 0;
  /// These two give nothing for a cursor that is not one of theirs.
  virtual std::optional<Page<LeaderboardEntry>> leaderboard(const std::string& game, const PageRequest& page) = 0;
  virtual std::optional<Page<HistoryEntry>> history(const PlayerId& player, const std::optional<std::string>& game,
                                                    const PageRequest& page) = 0;
  /// The result log from just after the number `after`, which is 0 for its start. No entry ever appears behind one that
  /// has been read, or leaves. People have their present names, and one who was deleted has an empty name.
  virtual std::vector<LoggedResult> results(std::int64_t after, int limit) = 0;
};

/// What the nodes of a cluster agree on: leases, the queue, and who sits where.
class ClusterStore {
 public:
  virtual ~ClusterStore() = default;

  /// Renews the lease, settles this node's tickets, runs the queue and takes over the tables of dead nodes.
  virtual SyncReply sync(const SyncRequest& request) = 0;
  virtual std::optional<TableLocation> find_code(const std::string& code) = 0;
  virtual std::optional<TableLocation> find_seat(const PlayerId& player) = 0;
  /// Those of a live table.
  virtual std::optional<StoredRules> find_rules(const TableId& table) = 0;
  virtual Cooldown cooldown_of(const PlayerId& player) = 0;
  /// Holds the player for a table, perhaps not yet stored, until a header that seats them is written or some seconds
  /// pass. It replaces an earlier claim made through this node, or for the same table.
  virtual Claim claim_seat(const PlayerId& player, const TableId& table,
                           const std::optional<std::string>& new_code) = 0;
  /// Drops the player's claim, if it is for that table.
  virtual void release_claim(const PlayerId& player, const TableId& table) = 0;
  /// Makes `table`, at which a seat is claimed, the rematch of `finished`. If another table is that, returns it
  /// instead.
  virtual std::optional<TableLocation> claim_rematch(const TableId& finished, const TableId& table) = 0;
  /// Leaves the cluster, giving this node's tables to the others. Tables that nobody could take are not listed.
  virtual std::vector<TableLocation> hand_over() = 0;
};

class ApiStore;
class RemoteTables;
class TournamentStore;
class TableOpener;

struct Stores {
  TableStore& tables;
  PlayerStore& players;
  QueryStore& queries;
  ClusterStore* cluster = nullptr;  // Null when standalone.
  ApiStore* api = nullptr;          // Null where no HTTP API is served.
  RemoteTables* remote = nullptr;   // Null in either case.
  TournamentStore* tournaments = nullptr;
  TableOpener* opener = nullptr;  // Null when standalone.
};

}  // namespace weiqian::core
