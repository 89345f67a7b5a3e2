#include "server/store/repositories/results/queries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "server/store/repositories/results/ratings.hpp"
#include "server/store/repositories/results/result_feed.hpp"

namespace weiqian::store {
namespace {

/// The last entry of a page: a rating, a position and a player; or a time, a seat and a table.
/// The default comes before every entry.
struct ResultCursor {
  std::int64_t order = std::numeric_limits<std::int64_t>::max();
  std::int32_t number = 0;
  std::string id;
};

constexpr char leaderboard_mark = 'L';
/// Goes before a leaderboard's cursor, with the last entry's rank, when a tie has made that less than its position.
constexpr char tie_mark = 'T';
constexpr char history_mark = 'H';

std::string cursor_text(char mark, const ResultCursor& cursor) {
  return fmt::format("{}{}.{}.{}", mark, cursor.order, cursor.number, cursor.id);
}

template <typename Integer>
bool take_number(std::string_view& text, Integer& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc() || number < 0 || !text.starts_with('.')) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<ResultCursor> parse_cursor(char mark, const std::optional<std::string>& given) {
  ResultCursor cursor;
  if (!given) return cursor;
  if (!given->starts_with(mark)) return std::nullopt;
  std::string_view text = std::string_view(*given).substr(1);
  if (!take_number(text, cursor.order) || !take_number(text, cursor.number)) return std::nullopt;
  if (text.empty() || !std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) return std::nullopt;
  cursor.id = text;
  return cursor;
}

/// Queries ask for one row more than a page, to learn whether another follows.
template <typename Typed>
bool trim_to_page(std::vector<Typed>& rows, int limit) {
  const bool more = std::ssize(rows) > limit;
  if (more) rows.pop_back();
  return more && !rows.empty();
}

void add_opponents(Database& database, std::vector<core::HistoryEntry>& entries) {
  Batch games("id text, position bigint, own_seat bigint");
  for (const core::HistoryEntry& entry : entries) games.add(entry.table, games.rows().size(), entry.result.seat);
  for (const auto& [position, seat, player, name, username] :
       database.query<std::size_t, Seat, std::optional<Text>, Text, std::optional<Text>>(
           games,
           "SELECT batch.position, seat, player, coalesce(bot_name, (SELECT name FROM players WHERE id = player), ''), "
           "(SELECT username FROM players WHERE id = player) FROM batch "
           "JOIN standings ON table_id = batch.id AND seat <> batch.own_seat")) {
    entries.at(position).opponents.push_back({seat, player, name, username});
  }
  for (const auto& [position, tournament, round] : database.query<std::size_t, Text, std::size_t>(
           games,
           "SELECT batch.position, tournament, round FROM batch JOIN game_results ON table_id = batch.id "
           "WHERE round > 0")) {
    entries.at(position).tournament = tournament;
    entries.at(position).round = round;
  }

  Batch unlogged("id text, position bigint");
  for (std::size_t position = 0; core::HistoryEntry & entry : entries) {
    std::ranges::sort(entry.opponents, {}, &core::Opponent::seat);
    if (entry.has_replay && entry.opponents.size() + 1 < entry.result.seats) unlogged.add(entry.table, position);
    ++position;
  }
  for (auto& [position, header] : database.query<std::size_t, std::optional<Text>>(
           unlogged, "SELECT batch.position, (SELECT header FROM replays r WHERE r.id = batch.id) FROM batch")) {
    entries.at(position).header = std::move(header).value_or("");
  }
}

}  // namespace

std::optional<core::Totals> SqlQueryStore::totals(const core::PlayerId& player, const std::string& game) {
  const auto rows = database_.query<std::int64_t, std::int64_t>(
      "SELECT coalesce(games, 0), coalesce(wins, 0) FROM players LEFT JOIN totals ON player = id AND game = $2 "
      "WHERE id = $1",
      {player, game});
  if (rows.empty()) return std::nullopt;
  const auto [games, wins] = rows.front();
  return core::Totals{games, wins, games - wins};
}

std::optional<core::Page<core::LeaderboardEntry>> SqlQueryStore::leaderboard(const std::string& game,
                                                                             const core::PageRequest& request) {
  std::optional<std::string> cursor = request.cursor;
  std::int64_t rank = 0;
  if (cursor && cursor->starts_with(tie_mark)) {
    std::string_view rest = std::string_view(*cursor).substr(1);
    if (!take_number(rest, rank)) return std::nullopt;
    cursor = std::string(rest);
  }
  const std::optional<ResultCursor> after = parse_cursor(leaderboard_mark, cursor);
  if (!after) return std::nullopt;
  if (rank == 0) rank = after->number;

  auto rows = database_.query<Text, Text, std::optional<Text>, std::int64_t, std::int64_t, std::int64_t>(
      "SELECT player, (SELECT name FROM players WHERE id = player), (SELECT username FROM players WHERE id = player), "
      "rated_games, rated_wins, rating FROM totals "
      "WHERE game = $1 AND rating IS NOT NULL AND (rating, player) < ($2, $3) "
      "ORDER BY rating DESC, player DESC LIMIT $4",
      {game, after->order, after->id, request.limit + 1});
  const bool more = trim_to_page(rows, request.limit);
  core::Page<core::LeaderboardEntry> page;
  ResultCursor last = *after;
  for (const auto& [player, name, username, games, wins, rating] : rows) {
    const std::int64_t position = std::int64_t{after->number} + std::ssize(page.entries) + 1;
    if (rating != last.order) rank = position;
    page.entries.push_back({rank, player, name, games, wins, static_cast<double>(rating) / rating_scale, username});
    last = {rating, static_cast<std::int32_t>(position), player};
  }
  const std::string tie = rank == last.number ? "" : fmt::format("{}{}.", tie_mark, rank);
  if (more) page.next = tie + cursor_text(leaderboard_mark, last);
  return page;
}

std::optional<core::Page<core::HistoryEntry>> SqlQueryStore::history(const core::PlayerId& player,
                                                                     const std::optional<std::string>& game,
                                                                     const core::PageRequest& request) {
  const std::optional<ResultCursor> after = parse_cursor(history_mark, request.cursor);
  if (!after) return std::nullopt;
  Row parameters{player, after->order, after->id, after->number, request.limit + 1};
  if (game) parameters.emplace_back(*game);
  // Two statements, since each has its own index, and a plan is made without seeing the parameters.
  auto rows = database_.query<Text, Seat, Text, Text, bool, std::size_t, Text, int, std::optional<int>,
                              std::optional<bool>, bool, core::Instant, std::optional<Text>, bool>(
      fmt::format(
          "SELECT table_id, seat, game, mode, ranked, seats, reason, score, rank, won, played_to_end, ended_at, "
          "(SELECT name FROM players WHERE id = $1), coalesce((SELECT 1 FROM replays WHERE id = table_id), 0) "
          "FROM results WHERE player = $1 {} AND (ended_at, table_id, seat) < ($2, $3, $4) "
          "ORDER BY ended_at DESC, table_id DESC, seat DESC LIMIT $5",
          game ? "AND game = $6" : ""),
      parameters);
  const bool more = trim_to_page(rows, request.limit);
  core::Page<core::HistoryEntry> page;
  ResultCursor last;
  for (const auto& [table, seat, played, mode, ranked, seats, reason, score, rank, won, to_end, at, name, has_replay] :
       rows) {
    if (!name) return page;  // Deleted, and not yet erased.
    page.entries.push_back(
        {table, {seat, player, *name, played, mode, ranked, seats, reason, score, rank, won, to_end, at}, has_replay});
    last = {at.time_since_epoch().count(), static_cast<std::int32_t>(seat), table};
  }
  if (more) page.next = cursor_text(history_mark, last);
  add_opponents(database_, page.entries);
  return page;
}

std::vector<core::LoggedResult> SqlQueryStore::results(std::int64_t after, int limit) {
  return read_results(database_, "WHERE number > $1 ORDER BY number LIMIT $2", {after, limit});
}

core::FoundTable find_replay(Database& database, const core::TableId& table) {
  auto rows = database.query<core::Epoch, Text, std::optional<Text>, Text, core::Instant>(
      "SELECT epoch, header, (SELECT source FROM rulesets WHERE hash = rules_hash), moves, ended_at FROM replays "
      "WHERE id = $1",
      {table});
  if (rows.empty()) return {};
  auto& [epoch, header, rules, moves, ended_at] = rows.front();
  const auto source = std::make_shared<std::string>(std::move(rules).value_or(""));
  core::ArchivedGame game{{table, epoch, std::move(header), source, std::move(moves)}, ended_at};
  const auto people = database.query<Text, std::optional<Text>, std::optional<Text>>(
      "SELECT player, (SELECT name FROM players WHERE id = player), "
      "(SELECT username FROM players WHERE id = player) FROM results WHERE table_id = $1",
      {table});
  for (const auto& [player, name, username] : people) {
    if (name) game.names.emplace(player, *name);
    if (username) game.usernames.emplace(player, *username);
  }
  if (!people.empty() && game.names.empty()) return {};  // All deleted, and not yet erased.
  return game;
}

}  // namespace weiqian::store
