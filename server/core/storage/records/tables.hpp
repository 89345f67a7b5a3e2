#pragma once

// Tables as they are written to the store, and read from it.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/core/storage/records/results.hpp"

namespace weiqian::core {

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
  std::shared_ptr<const std::string> rules_source;  // Never null. Thousands of tables may be read at once.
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

}  // namespace weiqian::core
