#pragma once

// The values that pass between the core and its store.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/seat.hpp"
#include "protocol/vocabulary.hpp"
#include "server/core/runtime/time.hpp"

namespace weiqian::core {

using PlayerId = std::string;
using TableId = std::string;
using TournamentId = std::string;
using TokenHash = std::string;  // SHA-256, in hex.
using Epoch = std::int64_t;

/// What forfeits have earned a player.
struct Cooldown {
  int strikes = 0;
  Instant until{};
};

/// All but guests are rated, and are never pruned. An external player is a member of the operator's site.
enum class PlayerKind : std::uint8_t { guest, account, external };

inline PlayerKind kind_of(const std::optional<std::string>& username, const std::optional<std::string>& external_id) {
  if (external_id) return PlayerKind::external;
  return username ? PlayerKind::account : PlayerKind::guest;
}

struct Profile {
  PlayerId id;
  std::string name;
  std::optional<std::string> username;
  bool banned = false;
  Cooldown cooldown;
  PlayerKind kind = PlayerKind::guest;
  std::optional<std::string> external_id;  // Shown only to the player and to the site.
  std::optional<TournamentId> tournament;  // The one that they are entered in, until it ends.
};

/// A player as the operator's site gives them.
struct ExternalPlayer {
  std::string external_id;
  std::string name;  // Empty to keep the one that they have.
  PlayerId id;       // For if they are new.
};

/// The name of an external player whose site has given none.
inline constexpr const char* unnamed_player = "Player";

struct ExpiringToken {
  TokenHash hash;
  PlayerId player;
  Instant expires_at{};
};

struct Guest {
  PlayerId id;
  std::string name;
  TokenHash token;
};

struct Account {
  PlayerId player;
  std::string username;
  std::string username_key;
  std::string password_hash;
};

enum class Registration : std::uint8_t {
  added,
  taken,  // The username is another player's, or the player is gone or has another.
  alike,  // Another player's username looks like it.
};

/// Where in a cluster a table lives.
struct TableLocation {
  TableId table;
  std::string url;
};

struct SignIn {
  Profile profile;
  /// In a cluster, rises with each of the player's sign-ins, so that nodes agree on which connection is the newest.
  std::int64_t number = 0;
  /// In a cluster, the player's seat, or the one that they have claimed.
  std::optional<TableLocation> seat;
  bool seat_is_claim = false;
  /// The token now leads back only to a game or a tournament that the player is in.
  bool expired = false;
};

/// How a game went for one person. Keyed by table and seat, so storing it twice counts once.
struct SeatResult {
  Seat seat = 0;
  PlayerId player;
  std::string name;
  std::string game;
  std::string mode;
  bool ranked = false;  // Raises the totals, if `won` is set.
  std::size_t seats = 0;
  std::string reason;  // The ending, or how the player left.
  int score = 0;
  std::optional<int> rank;
  std::optional<bool> won;     // Nothing when the game had no result.
  bool played_to_end = false;  // Neither a forfeit nor a win as the last seat.
  Instant at{};
  std::optional<Cooldown> cooldown;  // Replaces the player's, if it ends later.
  /// For one who stayed in a game that somebody left: whether they win it played out. The rating goes by this.
  std::optional<bool> won_played_out;
};

/// A game's part in a tournament.
struct TournamentGame {
  TournamentId tournament;
  std::size_t round = 0;
  std::vector<Seat> order;  // Every seat, best first, with equals parted as the game parts them.

  bool operator==(const TournamentGame&) const = default;
};

/// How a whole game ended, for whatever follows games. Keyed by table, so storing it twice logs it once.
struct GameResult {
  struct Standing {
    Seat seat = 0;
    std::optional<PlayerId> player;  // Nothing for a bot.
    std::string name;
    int score = 0;
    std::optional<int> rank;
    std::optional<bool> won;
    std::optional<LeaveReason> left;
    std::optional<std::string> external_id;  // Only when read from the result log.
    bool operator==(const Standing&) const = default;
  };

  TableId table;
  std::string game;
  std::string mode;
  bool ranked = false;
  Instant ended_at{};
  std::string reason;
  std::vector<Standing> standings;  // In order of seat.
  std::string metadata;             // The text of a JSON object from whoever reserved the table, or empty.
  std::optional<TournamentGame> tournament;
  bool operator==(const GameResult&) const = default;
};

struct LoggedResult {
  std::int64_t number = 0;  // Positive, and rises in the order of commits.
  GameResult result;
};

struct RulesText {
  std::string hash;
  std::shared_ptr<const std::string> source;
};

/// A table that follows a finished game, and whom it has seats for.
struct RematchOffer {
  TableId finished;
  TableId table;
  std::string host_name;
  std::vector<PlayerId> players;  // Empty once nobody can take it up.
  bool operator==(const RematchOffer&) const = default;
};

/// What changes seldom about a table. The store keeps `text` whole, and the rest to find and list tables by.
struct TableHeader {
  std::string text;
  std::string game;
  std::string mode;
  RulesText rules;
  std::optional<std::string> code;
  std::vector<PlayerId> seated;  // People who hold a seat now.
  std::optional<RematchOffer> rematch;
};

/// The answer to an HTTP request that may be repeated.
struct Receipt {
  std::string key;
  std::string fingerprint;  // Of the request, to tell a repeat from another request with the same key.
  unsigned status = 0;
  std::string body;
};

/// Brings a table's stored form up to date. Writing it twice, or after an older one of unknown outcome, is harmless.
struct TableWrite {
  enum class Kind : std::uint8_t {
    create,  // The table may not be stored yet.
    update,
    archive,  // The game is over: it stops being live and is kept for replays. Header and moves are whole.
    discard,  // It ended before any play: it stops being live and nothing is kept.
  };

  TableId id;
  Epoch epoch = 0;
  Kind kind = Kind::update;
  std::optional<TableHeader> header;  // Absent if unchanged.
  std::size_t moves_from = 0;         // `moves` replaces everything from this byte on.
  std::string moves;
  std::vector<SeatResult> results;
  std::optional<GameResult> result;  // With the archive of a reserved table, or of a game among two or more people.
  /// These two come with the creation of a reserved table. Other nodes hear a Seated event of one that summons.
  bool summons = false;
  std::shared_ptr<const Receipt> receipt;
};

struct WriteOutcome {
  /// Tables that another node now owns. Nothing of theirs was written.
  std::vector<TableId> fenced;
  /// False when results went to an outbox; a Delivered event follows for them.
  bool results_delivered = true;
  /// Players whose results were dropped, because they have been deleted.
  std::vector<PlayerId> deleted;
};

struct StoredTable {
  TableId id;
  Epoch epoch = 0;
  std::string header;
  std::string rules_source;
  std::string moves;
  bool ending = false;  // The operator has ended it.
  /// For a table that comes from another node: those whom it seats, as they are now. Its header may be older.
  std::vector<Profile> people;
};

struct ArchivedGame {
  StoredTable table;
  Instant ended_at{};
  /// People's names are kept apart from the record, so that renaming or deleting a player reaches old games.
  std::map<PlayerId, std::string> names;
  std::map<PlayerId, std::string> usernames;
};

struct Totals {
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  bool operator==(const Totals&) const = default;
};

struct LeaderboardEntry {
  std::int64_t rank = 0;  // Equal ratings share one, and the ranks that they would have had are skipped.
  PlayerId player;
  std::string name;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  double rating = 0;
  std::optional<std::string> username;
};

struct Opponent {
  Seat seat = 0;
  std::optional<PlayerId> player;  // Nothing for a bot.
  std::string name;                // Empty for a player who was deleted.
  std::optional<std::string> username;
  bool operator==(const Opponent&) const = default;
};

struct HistoryEntry {
  TableId table;
  SeatResult result;
  bool has_replay = false;
  /// The other seats that the result log has, in order.
  std::vector<Opponent> opponents;
  /// The replay's header, if there is one and `opponents` lacks a seat, as it does for a game of one person.
  std::string header;
  /// These two are from the result log.
  std::optional<TournamentId> tournament;
  std::optional<std::size_t> round;
};

struct PageRequest {
  std::optional<std::string> cursor;  // As a client sent it.
  int limit = 0;
};

template <typename Entry>
struct Page {
  std::vector<Entry> entries;
  std::optional<std::string> next;
};

}  // namespace weiqian::core
