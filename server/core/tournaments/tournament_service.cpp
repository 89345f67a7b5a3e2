#include "server/core/tournaments/tournament_service.hpp"

#include "protocol/names/names.hpp"
#include "server/core/runtime/identifiers.hpp"

namespace weiqian::core {
namespace {

/// It holds the champions' names, which may change.
constexpr Duration ended_view_life = std::chrono::seconds(5);

}  // namespace

TournamentService::TournamentService(Context& context, RateLimiter& limiter, Players& players, TableRegistry& tables,
                                     Matchmaker& matchmaker)
    : context_(context),
      limiter_(limiter),
      players_(players),
      tables_(tables),
      matchmaker_(matchmaker),
      entries_(context, store_entries),
      ended_expiry_(context.timeline, [this] { ended_.reset(); }) {}

Task<ViewPtr> TournamentService::find(std::string key, const Principal* guesser) {
  key = tournament_key(key);
  co_return co_await look_up(key, guesser, read(key));
}

Task<ViewPtr> TournamentService::read(std::string key) {
  const auto work = [key, view = known(key), now = context_.timeline.wall()](Stores& stores) {
    return Director(*stores.tournaments, now).find(key, view);
  };
  co_return co_await context_.ask(Lane::tournaments, work);
}

Task<ViewPtr> TournamentService::look_up(std::string key, const Principal* guesser, Task<ViewPtr> work) {
  constexpr RateLimiter::Kind guesses = RateLimiter::Kind::code_guesses;
  bool charged = guesser != nullptr && !is_tournament_id(key);
  const auto refund = [&] {
    if (std::exchange(charged, false)) limiter_.give_back(guesses, *guesser);
  };
  if (charged) limiter_.take(guesses, *guesser);
  if (known(key)) refund();  // At once, or a crowd at one address would run out while it waits.
  try {
    ViewPtr view = co_await work;
    refund();
    learn(view);
    co_return view;
  } catch (const Refusal& refusal) {
    if (refusal.code() != ErrorCode::no_such_tournament) refund();
    if (charged) context_.observer.denied({Denial::Cause::wrong_code, guesser->address, guesser->name()});
    throw;
  }
}

Task<ViewPtr> TournamentService::change(Change edit) {
  const auto work = [edit, now = context_.timeline.wall()](Stores& stores) {
    Director director(*stores.tournaments, now);
    return edit(director);
  };
  ViewPtr view = co_await context_.ask(Lane::tournaments, work);
  learn(view);
  if (const auto live = live_.find(view->tournament.id); live != live_.end() && !context_.stopping) {
    const Future<> stepped = live->second->next_step();
    co_await stepped;
  }
  co_return view;
}

std::optional<Duration> TournamentService::next_round_in(const TournamentView& view) const {
  const auto live = live_.find(view.tournament.id);
  const Instant no_draw_before = live == live_.end() ? Instant() : live->second->news().no_draw_before;
  return view.next_round_in(context_.timeline.wall(), no_draw_before - context_.timeline.now());
}

TournamentGauges TournamentService::gauges() const {
  TournamentGauges gauges;
  for (const auto& [id, live] : live_) {
    const ViewPtr& view = live->news().view;
    if (!view || view->tournament.ended()) continue;
    ++(view->tournament.status == TournamentStatus::open ? gauges.open : gauges.playing);
    gauges.entrants += view->remaining;
    gauges.tables += view->tables_playing.size();
    if (view->tournament.round_in_play()) {
      gauges.longest_round = std::max(gauges.longest_round, context_.timeline.wall() - view->tournament.round_began);
    }
  }
  return gauges;
}

Task<> TournamentService::enter(const Principal& caller, const ReplyTo& to, const request::EnterTournament& request) {
  Player& player = *caller.player;
  const std::string key = tournament_key(request.code ? *request.code : *request.tournament);
  const Entry entry{key, known(key), {player.id(), request.code.has_value()}};
  const ViewPtr view = co_await look_up(key, &caller, apply(entry));
  if (const auto live = live_.find(view->tournament.id); live != live_.end()) {
    live->second->announcer().answer(player, to);
  } else {
    const TournamentNews news{view};
    reply(context_, to, "tournament", news.fields_for(player.id(), news.shared_fields(context_.timeline)));
  }
}

Task<ViewPtr> TournamentService::apply(Entry entry) {
  const Attempt<ViewPtr> outcome = co_await entries_.ask(entry);
  if (const auto* refusal = std::get_if<Refusal>(&outcome)) throw Refusal(*refusal);
  co_return std::get<ViewPtr>(outcome);
}

std::vector<Attempt<ViewPtr>> TournamentService::store_entries(Stores& stores, const std::vector<Entry>& entries,
                                                               Instant now) {
  std::map<std::string, std::vector<std::size_t>> by_key;
  for (std::size_t index = 0; index < entries.size(); ++index) by_key[entries[index].key].push_back(index);
  Director director(*stores.tournaments, now);
  std::vector<Attempt<ViewPtr>> outcomes(entries.size());
  for (const auto& [key, indexes] : by_key) {
    std::vector<Director::Application> applications;
    for (const std::size_t index : indexes) applications.push_back(entries[index].application);
    std::vector<std::optional<Refusal>> refusals;
    ViewPtr view;
    try {
      view = director.admit(director.find(key, entries[indexes.back()].known), applications, refusals);
    } catch (const Refusal& refusal) {
      refusals.assign(indexes.size(), refusal);
    }
    for (std::size_t at = 0; at < indexes.size(); ++at) {
      outcomes[indexes[at]] = refusals[at] ? Attempt<ViewPtr>(*refusals[at]) : Attempt<ViewPtr>(view);
    }
  }
  return outcomes;
}

Task<> TournamentService::leave(Player& player) {
  const ViewPtr guess = player.profile.tournament ? known(*player.profile.tournament) : nullptr;
  const auto work = [id = player.id(), guess, now = context_.timeline.wall()](Stores& stores) {
    const Profiles own = stores.tournaments->find_profiles({id});
    if (own.empty() || !own.at(id).tournament) throw Refusal(reasons::not_entered, "you are not in a tournament");
    const TournamentId& tournament = *own.at(id).tournament;
    Director director(*stores.tournaments, now);
    return director.withdraw(guess && guess->tournament.id == tournament ? guess : director.find(tournament), id);
  };
  const ViewPtr view = co_await context_.ask(Lane::tournaments, work);
  player.profile.tournament.reset();
  learn(view);
}

void TournamentService::greet(const Player& player, bool seated) {
  if (!player.profile.tournament) return;
  LiveTournament& live = follow(*player.profile.tournament);
  const ViewPtr& view = live.news().view;
  if (!seated && (!view || view->tournament.takes_entries())) live.came_back(player.id());
  live.announcer().look_again();
}

void TournamentService::drop(const PlayerId& player) {
  for (const auto& [id, live] : live_) {
    const ViewPtr view = live->news().view;
    if (!view || !view->positions.contains(player)) continue;
    // If this fails, the next draw sees to it.
    context_.attempt(
        Lane::tournaments,
        [view, player, now = context_.timeline.wall()](Stores& stores) {
          return Director(*stores.tournaments, now).remove(view, player);
        },
        [this](const Attempt<ViewPtr>& outcome) {
          if (const auto* after = std::get_if<ViewPtr>(&outcome)) learn(*after);
        });
  }
}

void TournamentService::table_came(Table& table) {
  const TableState& state = table.state();
  follow(state.tournament->id).add_table(state.id);
  std::vector<PlayerPtr> connected;
  for (const Seat seat : state.seats.people() - state.play.leavers() - state.vacant()) {
    const PlayerPtr player = players_.find(*state.seats[seat].player);
    if (player) player->profile.tournament = state.tournament->id;
    if (player && player->connection) connected.push_back(player);
  }
  matchmaker_.displace(connected);
  for (const PlayerPtr& player : connected) table.attend(*player, {*player->connection});
}

LiveTournament& TournamentService::follow(const TournamentId& id) {
  std::shared_ptr<LiveTournament>& live = live_[id];
  if (!live) live = std::make_shared<LiveTournament>(context_, players_, tables_, id, [this, id] { live_.erase(id); });
  return *live;
}

ViewPtr TournamentService::known(const std::string& key) const {
  const auto fits = [&](const ViewPtr& view) {
    return view && (view->tournament.id == key || view->tournament.code == key);
  };
  for (const auto& [id, live] : live_) {
    if (fits(live->news().view)) return live->news().view;
  }
  return fits(ended_) ? ended_ : nullptr;
}

void TournamentService::learn(const ViewPtr& view) {
  const Tournament& tournament = view->tournament;
  if (!tournament.ended() || live_.contains(tournament.id)) return follow(tournament.id).learn(view);
  if (std::exchange(ended_, view) != view) ended_expiry_.arm_in(ended_view_life);
}

}  // namespace weiqian::core
