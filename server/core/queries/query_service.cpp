#include "server/core/queries/query_service.hpp"

#include "games/kit/replay.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/core/storage/paging.hpp"
#include "server/core/tables/state/header.hpp"

namespace weiqian::core {
namespace {

double win_rate(std::int64_t wins, std::int64_t games) {
  return games == 0 ? 0.0 : static_cast<double>(wins) / static_cast<double>(games);
}

Json totals_json(const Totals& totals) {
  return {{"games", totals.games},
          {"wins", totals.wins},
          {"losses", totals.losses},
          {"win_rate", win_rate(totals.wins, totals.games)}};
}

Json entry_json(const LeaderboardEntry& entry) {
  return {{"rank", entry.rank},     {"player", entry.player},
          {"name", entry.name},     {"games", entry.games},
          {"wins", entry.wins},     {"win_rate", win_rate(entry.wins, entry.games)},
          {"rating", entry.rating}, {"username", or_null(entry.username)}};
}

/// The result log has people under their present names. What it lacks is bots, the seats of a local game, and people
/// who were deleted before there was a log, and those are in the replay.
Json opponents_json(const HistoryEntry& entry) {
  std::map<Seat, Opponent> opponents;
  const Seating seats = entry.header.empty() ? Seating() : archived_seats(entry.header);
  for (const Seat seat : seats.all()) opponents[seat] = {seat, seats[seat].player, seats[seat].name};
  for (const Opponent& opponent : entry.opponents) opponents[opponent.seat] = opponent;
  opponents.erase(entry.result.seat);

  Json list = Json::array();
  for (const auto& [seat, opponent] : opponents) {
    const bool deleted = opponent.name.empty();
    list.push_back({{"seat", seat},
                    {"name", deleted ? deleted_name : opponent.name},
                    {"player", or_null(opponent.player)},
                    {"username", or_null(opponent.username)},
                    {"bot", !opponent.player},
                    {"deleted", deleted}});
  }
  return list;
}

Json entry_json(const HistoryEntry& entry) {
  const SeatResult& result = entry.result;
  return {{"table", entry.table},
          {"game", result.game},
          {"mode", result.mode},
          {"ranked", result.ranked},
          {"ended_at", format_time(result.at)},
          {"reason", result.reason},
          {"seats", result.seats},
          {"seat", result.seat},
          {"score", result.score},
          {"rank", or_null(result.rank)},
          {"won", or_null(result.won)},
          {"replay", entry.has_replay},
          {"tournament", or_null(entry.tournament)},
          {"round", or_null(entry.round)},
          {"opponents", opponents_json(entry)}};
}

template <typename Entry>
Json page_json(const std::optional<Page<Entry>>& page) {
  if (!page) refuse_cursor();
  Json entries = Json::array();
  for (const Entry& entry : page->entries) entries.push_back(entry_json(entry));
  return {{"entries", std::move(entries)}, {"next", or_null(page->next)}};
}

TableState open_archived(const ArchivedGame& game, const games::Registry& registry) {
  try {
    return read_archived(game, registry.rulesets());
  } catch (const games::BadRecord& error) {
    throw Refusal(reasons::replay_unreadable, std::string("that game cannot be shown: ") + error.what());
  }
}

Refusal still_in_play() { return {reasons::game_not_over, "that game is not over yet"}; }

}  // namespace

std::string QueryService::game_id(const std::optional<std::string>& game) const {
  return std::string(game_named(*context_.registry, game).id());
}

Future<std::string> QueryService::stats(const PlayerId& player, const std::optional<std::string>& game) {
  return context_.ask(Lane::reads, [player, game = game_id(game)](Stores& stores) {
    const auto totals = stores.queries.totals(player, game);
    if (!totals) throw Refusal(ErrorCode::no_such_player, "no player has that id");
    Json fields = totals_json(*totals);
    fields.update({{"player", player}, {"game", game}});
    return to_text(fields);
  });
}

Future<std::string> QueryService::profile(const Profile& player, bool with_external_id) {
  return context_.ask(Lane::reads, [registry = context_.registry, player, with_external_id](Stores& stores) {
    Json fields{{"id", player.id}, {"name", player.name}, {"username", or_null(player.username)}};
    if (with_external_id) fields["external_id"] = or_null(player.external_id);
    for (const games::Game* game : registry->games()) {
      const std::string id(game->id());
      fields["stats"][id] = totals_json(stores.queries.totals(player.id, id).value_or(Totals()));
    }
    return to_text(fields);
  });
}

Future<std::string> QueryService::leaderboard(const request::Leaderboard& request) {
  return context_.ask(Lane::reads, [game = game_id(request.game), page = request.page](Stores& stores) {
    Json fields = page_json(stores.queries.leaderboard(game, {page.cursor, page.limit}));
    fields["game"] = game;
    return to_text(fields);
  });
}

Future<std::string> QueryService::history(const PlayerId& player, const request::History& request) {
  const auto game = request.game ? std::optional(game_id(request.game)) : std::nullopt;
  return context_.ask(Lane::reads, [player, game, page = request.page](Stores& stores) {
    return to_text(page_json(stores.queries.history(player, game, {page.cursor, page.limit})));
  });
}

Future<std::string> QueryService::replay(const TableId& table) {
  if (const Table* live = tables_.find(table); live != nullptr && !live->state().over()) throw still_in_play();
  if (tables_.dormant().contains(table)) throw still_in_play();
  return context_.ask(Lane::reads, [registry = context_.registry, table](Stores& stores) {
    const FoundTable found = stores.tables.find_table(table);
    if (std::holds_alternative<TableLocation>(found)) throw still_in_play();
    const auto* game = std::get_if<ArchivedGame>(&found);
    if (game == nullptr) throw Refusal(reasons::no_replay, "no replay of that table is stored");
    const TableState state = open_archived(*game, *registry);
    return games::replay_fields(state.id, state.play.setup(), state.secret, state.play.moves())
        .add("ended_at", format_time(game->ended_at))
        .add("seats", JsonText{to_text(occupants_json(state.seats))})
        .take();
  });
}

Future<std::string> QueryService::snapshot(const ArchivedGame& game, const std::optional<PlayerId>& viewer) {
  return context_.ask(Lane::reads, [registry = context_.registry, game, viewer,
                                    idle_timeout = context_.settings.idle_timeout](Stores&) {
    TableState state = open_archived(game, *registry);
    const SeatSet seats = viewer ? state.seats.of(*viewer) : SeatSet();
    if (viewer && seats.empty()) throw not_your_table();
    // Its events are not kept, so their numbering begins anew.
    ++state.epoch;
    state.usual_move_time = idle_timeout;
    return snapshot_text(state, 0, {seats});
  });
}

Task<RulesPtr> QueryService::rules(const request::RuleBook& request) {
  if (!request.table) {
    co_return rules_named(*context_.registry, game_named(*context_.registry, request.game), request.ruleset);
  }
  if (const Table* table = tables_.find(*request.table)) co_return table->state().rules;
  std::optional<StoredRules> stored;
  if (!context_.settings.public_url.empty()) {
    const auto find = [table = *request.table](Stores& stores) { return stores.cluster->find_rules(table); };
    stored = co_await context_.ask(Lane::reads, find);
  }
  if (const games::Game* game = stored ? context_.registry->find_game(stored->game) : nullptr) try {
      co_return rules_from_source(other_nodes_rules_, *game, stored->source);
    } catch (const games::BadRules&) {
      // Its node has a newer release.
    }
  throw Refusal(reasons::unknown_table, "no such table is in play here");
}

const std::string& QueryService::rule_book(const RulesPtr& rules) {
  std::string& text = rule_books_[rules];
  if (!text.empty()) return text;
  Json fields = rules->book();
  fields["game"] = rules->game().id();
  fields["ruleset"] = games::describe(*rules);
  return text = to_text(fields);
}

}  // namespace weiqian::core
