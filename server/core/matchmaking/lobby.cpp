#include "server/core/matchmaking/lobby.hpp"

#include <fmt/core.h>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/names/skeleton.hpp"
#include "server/core/sessions/admission.hpp"

namespace weiqian::core {
namespace {

void check_distinct(const std::vector<std::string>& names) {
  std::vector<Skeleton> earlier;
  for (const std::string& name : names) {
    const Skeleton skeleton = skeleton_of(name);
    if (std::ranges::any_of(earlier, [&](const Skeleton& other) { return other.resembles(skeleton); })) {
      Fields::refuse(fmt::format("names[{}]", earlier.size()), "looks like an earlier name", reasons::names_alike);
    }
    earlier.push_back(skeleton);
  }
}

void fill_seats(TableRecord& record, const Player& player, const request::Create& request) {
  const games::Game& game = record.game();
  if (record.mode == Mode::local) {
    check_seat_count(game, record.mode, request.names.size(), "names");
    check_distinct(request.names);
    for (const std::string& name : request.names) record.seats.add({.player = player.id(), .name = name});
    return;
  }
  const std::size_t bots = request.bots.value_or(record.mode == Mode::solo ? game.default_solo_bots() : 0);
  // An open table may still be short of players.
  const bool open = record.seats.open() && game.seats(record.mode);
  if (!open || 1 + bots > record.seat_range().most) check_seat_count(game, record.mode, 1 + bots, "bots");
  record.seats.add({.player = player.id(), .name = player.profile.name});
  record.seats.add_bots(bots);
}

}  // namespace

void start_if_all_came(Table& table) {
  const TableState& state = table.state();
  if (!state.rematch || !state.rematch->expected.empty()) return;
  if (state.seats.open() && state.seats.size() >= state.seat_range().least) table.close_seating();
}

void Lobby::check_free(const Player& player) const {
  if (const Table* table = tables_.seat_of(player)) throw already_seated_at(table->id());
  if (matchmaker_.contains(player.id())) {
    throw Refusal(reasons::in_queue, "you are in the queue: `cancel` first");
  }
}

Task<> Lobby::check_free_everywhere(const Player& player) {
  check_free(player);
  co_await placement_.check_no_seat_elsewhere(player.id());
}

Task<> Lobby::prepare_to_queue(Player& player) {
  check_free(player);
  if (player.table_elsewhere.empty()) co_return;
  // In this order, since a forfeit frees the seat and stores the cooldown together.
  co_await placement_.check_no_seat_elsewhere(player.id());
  const auto read = [id = player.id()](Stores& stores) { return stores.cluster->cooldown_of(id); };
  player.profile.cooldown = co_await context_.ask(Lane::players, read);
  check_free(player);
}

Task<Table*> Lobby::create(const Player& player, const request::Create& request) {
  check_free(player);
  const RulesPtr rules = rules_named(*context_.registry, game_named(*context_.registry, request.game), request.ruleset);
  TableRecord record = tables_.draft(rules, request.mode);
  fill_seats(record, player, request);
  for (std::size_t seat = 0; record.mode == Mode::local && seat < request.names.size(); ++seat) {
    check_name_allowed(context_, request.names[seat], fmt::format("names[{}]", seat));
  }
  if (request.idle_timeout)
    record.policy = record.policy.with_clock(*request.idle_timeout, context_.settings.idle_timeout);
  if (request.options) record.options = rules->read_options(*request.options);
  if (request.script) {
    if (!context_.settings.sandbox) {
      throw Refusal(reasons::sandbox_only, "`script` needs a server that was started with --sandbox");
    }
    rules->check_script(*request.script, record.seats.open() ? std::nullopt : std::optional(record.seats.size()));
    record.script = to_text(*request.script);
  }
  tables_.check_room();
  co_await claim(player, record.id, record.code);
  co_return &tables_.open(std::move(record));
}

Task<Destination> Lobby::join(const Principal& caller, const std::string& code) {
  Player& player = *caller.player;
  if (Table* own = tables_.seat_of(player); own != nullptr && own->state().code == code) {
    own->gate().check_responsive();
    co_return own;
  }
  check_free(player);
  limiter_.take(RateLimiter::Kind::code_guesses, caller);
  if (const Table* table = tables_.find_by_code(code)) {
    limiter_.give_back(RateLimiter::Kind::code_guesses, caller);
    co_return co_await sit(caller.player, *table);
  }

  const std::optional<TableLocation> location = co_await placement_.locate_code(code);
  if (!location) {
    context_.observer.denied({Denial::Cause::wrong_code, caller.address, caller.name()});
    throw Refusal(reasons::unknown_code, "no table has that code");
  }
  limiter_.give_back(RateLimiter::Kind::code_guesses, caller);
  co_await send_to(player, *location);
  co_return *location;
}

Task<> Lobby::send_to(Player& player, const TableLocation& location) {
  co_await claim(player, location.table, std::nullopt);
  player.table_elsewhere = location.table;
}

std::optional<TableId> Lobby::find_seat(const PlayerPtr& player, const SignIn& sign_in) {
  Table* stored = sign_in.seat && placement_.is_here(*sign_in.seat) ? tables_.find(sign_in.seat->table) : nullptr;
  Table* own = tables_.seat_of(*player);
  if (sign_in.seat && !sign_in.seat_is_claim && stored == nullptr) {
    // Whatever is in memory is older than this answer; a write will show whether it has been taken away.
    if (own != nullptr) own->confirm_ownership();
    return player->table_elsewhere = sign_in.seat->table;
  }
  if (own != nullptr) return own->id();
  if (!sign_in.seat_is_claim || stored == nullptr) return std::nullopt;

  // The player asked another node for this table, and was sent here.
  if (!stored->admits()) {
    placement_.release(player->id(), stored->id());
    return std::nullopt;
  }
  const bool expected = stored->state().expects(player->id());
  tables_.join(*stored, player, false);
  if (expected) start_if_all_came(*stored);
  return stored->id();
}

Task<> Lobby::claim(const Player& player, const TableId& table, const std::optional<std::string>& new_code) {
  co_await placement_.claim(player.id(), table, new_code);
  check_free(player);
}

Task<Table*> Lobby::sit(const PlayerPtr& player, const Table& table) {
  if (!table.admits()) table.state().check_room();
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the table may go during the wait.
  const TableId id = table.id();
  co_await claim(*player, id, std::nullopt);
  Table* still_there = tables_.find(id);
  if (still_there == nullptr) throw Refusal(reasons::table_closed, "that table has just closed");
  tables_.join(*still_there, player, player->connection.has_value());
  co_return still_there;
}

}  // namespace weiqian::core
