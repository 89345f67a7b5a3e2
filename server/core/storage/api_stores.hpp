#pragma once

// What only the HTTP API asks of the store. As in stores.hpp, calls block, are atomic and may throw StoreError.

#include "server/core/storage/audit.hpp"
#include "server/core/storage/stores.hpp"

namespace weiqian::core {

/// Each may do all that those before it may.
enum class KeyScope : std::uint8_t { backend, admin };

constexpr auto names_of(KeyScope /*tag*/) { return std::to_array<std::string_view>({"backend", "admin"}); }

struct ApiKey {
  std::string name;
  KeyScope scope = KeyScope::backend;
  Instant created_at{};

  Actor actor() const { return {name, scope == KeyScope::admin ? Actor::Via::admin_key : Actor::Via::backend_key}; }
};

/// One of the ways to name a player.
struct PlayerRef {
  enum class Kind : std::uint8_t { id, username, external_id };

  Kind kind = Kind::id;
  std::string text;
};

struct FeedQuery {
  std::int64_t after = 0;  // A number in the result log.
  int limit = 0;
  std::optional<std::string> game;
  std::optional<Instant> since;
  std::optional<Instant> until;  // The first that is too late.
};

struct FeedPage {
  std::vector<LoggedResult> entries;  // Fewer than the limit only at the log's end.
  std::int64_t read_to = 0;           // Where the next page is to begin after.
};

class ApiStore {
 public:
  virtual ~ApiStore() = default;

  virtual std::optional<ApiKey> find_key(const TokenHash& hash) = 0;
  /// A receipt is kept for a day at least. That of a new table is stored by the table's first write.
  virtual std::optional<Receipt> find_receipt(const std::string& key) = 0;
  virtual void keep_receipt(const Receipt& receipt, Instant now) = 0;
  virtual std::optional<Profile> find_player(const PlayerRef& player) = 0;
  /// As QueryStore::results(), with filters. Nothing if the log does not reach `after`.
  virtual std::optional<FeedPage> feed(const FeedQuery& query) = 0;

  // Each of these acts on the entry's target, if that player exists, and stores the entry in the same transaction.
  virtual void sign_player_out(const AuditEntry& entry) = 0;
  virtual void erase_player(const AuditEntry& entry) = 0;
  /// The name also replaces one that the tournament has kept.
  virtual void rename_entrant(const AuditEntry& entry, const TournamentId& tournament, const std::string& name) = 0;
  /// For actions that have no transaction of their own to be written in.
  virtual void audit(const std::vector<AuditEntry>& entries) = 0;
};

/// What keeps a player from being seated.
struct Obstacle {
  enum class Kind : std::uint8_t {
    claim,     // They are about to sit down, or else it will lapse.
    own_game,  // Solo or local.
    shared_table,
  };

  PlayerId player;
  TableId table;
  Kind kind = Kind::claim;
};

/// Reaches the tables and players of a whole cluster, whichever node has them.
class RemoteTables {
 public:
  virtual ~RemoteTables() = default;

  /// Holds all of the players for a table that is not stored yet, in place of their tickets; or none, and says why.
  virtual std::vector<Obstacle> claim_seats(const std::vector<PlayerId>& players, const TableId& table) = 0;
  virtual void release_claims(const TableId& table) = 0;
  /// Has each table's node end it with no result, now or when it next has one.
  virtual void order_end(const std::vector<TableId>& tables) = 0;
  /// Those of them that are live, as they were last stored.
  virtual std::vector<StoredTable> peek(const std::vector<TableId>& tables) = 0;
};

}  // namespace weiqian::core
