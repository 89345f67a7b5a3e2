#include "server/store/repositories/results/result_feed.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weiqian::store {
namespace {

/// Entries end in nearly the order of their numbers, so those of a span of time lie close together. This many are
/// searched in order before the index of times is asked where the next one is.
constexpr std::int64_t entries_per_search = 2000;

void add_standings(Database& database, std::vector<core::LoggedResult>& entries) {
  Batch tables("id text, position bigint");
  for (const core::LoggedResult& entry : entries) tables.add(entry.result.table, tables.rows().size());
  for (const auto& [position, seat, player, name, score, rank, won, left, external_id] :
       database.query<std::size_t, Seat, std::optional<Text>, Text, int, std::optional<int>, std::optional<bool>, Text,
                      std::optional<Text>>(
           tables,
           "SELECT batch.position, seat, player, coalesce(bot_name, p.name, ''), score, rank, won, "
           "coalesce(leave_reason, ''), p.external_id "
           "FROM batch JOIN standings ON table_id = batch.id LEFT JOIN players p ON p.id = player")) {
    entries.at(position).result.standings.push_back(
        {seat, player, name, score, rank, won, from_name<LeaveReason>(left), external_id});
  }
  for (auto& entry : entries) std::ranges::sort(entry.result.standings, {}, &core::GameResult::Standing::seat);
}

}  // namespace

std::vector<core::LoggedResult> read_results(Database& database, const std::string& selection, const Row& parameters) {
  std::vector<core::LoggedResult> entries;
  for (const auto& [number, table, game, mode, ranked, ended_at, reason, metadata, tournament, round, order] :
       database.query<std::int64_t, Text, Text, Text, bool, core::Instant, Text, Text, std::optional<Text>,
                      std::optional<std::size_t>, std::optional<Text>>(
           "SELECT number, table_id, game, mode, ranked, ended_at, reason, coalesce(metadata, ''), tournament, round, "
           "finish_order FROM game_results " +
               selection,
           parameters)) {
    entries.push_back({number, {table, game, mode, ranked, ended_at, reason, {}, metadata}});
    if (!tournament) continue;
    auto& part = entries.back().result.tournament.emplace(core::TournamentGame{*tournament, round.value()});
    for (const std::string& seat : split_ids(order.value())) part.order.push_back(std::stoul(seat));
  }
  add_standings(database, entries);
  return entries;
}

std::optional<core::FeedPage> read_feed(Database& database, const core::FeedQuery& query) {
  // Every entry up to this one can be seen, whatever commits during the statements that follow.
  const auto head = database.query<std::int64_t>("SELECT coalesce(max(number), 0) FROM game_results").at(0);
  if (query.after > head) return std::nullopt;
  const bool by_time = query.since || query.until;
  const core::Instant since = query.since.value_or(core::Instant());
  const core::Instant until = query.until.value_or(core::Instant::max());

  core::FeedPage page{.read_to = query.after};
  while (page.read_to < head) {
    const std::int64_t last = by_time ? std::min(head, page.read_to + entries_per_search) : head;
    Row parameters{page.read_to, last, since, until, query.limit - std::ssize(page.entries)};
    if (query.game) parameters.emplace_back(*query.game);
    // Adding 0, here and below, leaves the planner one index to use. That of each game's entries is on `number + 0`.
    const std::string selection = fmt::format(
        "WHERE {1}{0} > $1 AND {0} <= $2 AND ended_at + 0 >= $3 AND ended_at + 0 < $4 ORDER BY {0} LIMIT $5",
        query.game ? "number + 0" : "number", query.game ? "game = $6 AND " : "");
    std::ranges::move(read_results(database, selection, parameters), std::back_inserter(page.entries));
    if (std::ssize(page.entries) == query.limit) {
      page.read_to = page.entries.back().number;
      break;
    }
    page.read_to = last;
    if (last == head) break;
    const auto next = database.query<std::optional<std::int64_t>>(
        "SELECT min(number + 0) FROM game_results WHERE ended_at >= $2 AND ended_at < $3 AND number + 0 > $1 "
        "AND ($4 = '' OR game = $4)",
        {last, since, until, query.game.value_or("")});
    page.read_to = std::min(head, next.at(0).value_or(head + 1) - 1);
  }
  return page;
}

}  // namespace weiqian::store
