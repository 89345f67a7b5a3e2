#include "server/core/tables/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/core/tables/state/header.hpp"

namespace weiqian::core {

Table::Table(const Services& services, TableHandle handle, TableState state, std::vector<PlayerPtr> people,
             Origin origin)
    : services_(services),
      handle_(handle),
      state_(std::move(state)),
      people_(std::move(people)),
      gate_(context()),
      audience_(state_, handle, gate_, services.tracker),
      clock_(context(), state_, [this] { time_up(); }),
      stalls_(context().timeline, state_, clock_, gate_),
      bots_(context(), state_, gate_, [this](Seat seat, const Json& request) { move(SeatSet::only(seat), request); }),
      results_(state_),
      durability_(state_, origin != Origin::created),
      life_(context(), state_, [this] { review_life(); }) {
  state_.usual_move_time = context().settings.idle_timeout;
  if (state_.seats.open()) {
    absences_ = std::make_unique<Absences>(context(), state_, [this](Seat to) { pass_hosting(to); });
  }
}

void Table::open(Origin origin) {
  // A start would otherwise write back every table that it has just read. A write is what archives a game, though, and
  // what makes a rematch's offer known.
  if (origin != Origin::reopened || state_.over() || state_.rematch) changed(Change::header);
  life_.begin();
  if (absences_) absences_->update();
  state_.over() ? conclude() : restart_clocks();

  const SeatSet vacant = state_.vacant() & state_.stayers();
  if (vacant.empty() || state_.over() || state_.play.started()) return;
  if (!state_.plays_for_idle()) go_on_without(vacant, LeaveReason::no_show);
  begin_if_ready();
}

Player& Table::person(const PlayerId& player) const { return **std::ranges::find(people_, player, &Player::id); }

void Table::add_player(PlayerPtr player, bool attending) {
  if (state_.is_full()) unseat(*absences_->yielding(), Unseating::idle);
  state_.add_person(player->profile, attending);
  people_.push_back(std::move(player));
  seating_changed();
}

void Table::close_seating(std::size_t more_bots) {
  state_.check_startable(more_bots);
  state_.close_seating(more_bots);
  seating_changed();
  begin_if_ready();
}

void Table::set_policy(const TablePolicy& policy) {
  if (std::exchange(state_.policy, policy) == policy) return;
  changed(Change::header);
  publish_seats();
}

void Table::pass_hosting(Seat to) {
  state_.seats.pass_hosting(to);
  changed(Change::header);
  publish_seats();
}

void Table::ready(const Player& player, const std::string& entropy) {
  const SeatSet own = state_.seats.of(player.id());
  if (state_.play.started()) throw Refusal(reasons::already_started, "play has already begun");
  if ((own & state_.seats.unready()).empty()) throw Refusal(reasons::already_ready, "you are already ready");
  state_.seats.set(own, &Occupant::entropy, entropy);
  changed(Change::header);
  publish_seats();
  begin_if_ready();
}

void Table::set_auto(const Player& player, bool on) {
  const SeatSet own = state_.seats.of(player.id());
  on ? state_.check_assistance("auto") : state_.check_not_stalled(own);
  if (on) count_slow_move(stalls_.hand_to_auto(own));
  if (!state_.seats.set(own, &Occupant::automatic, on)) return;
  changed(Change::header);
  publish_seats();
  bots_.wake();
}

void Table::refresh(const Player& player) {
  // A local game's seats have names of their own.
  const bool renamed = state_.mode != Mode::local && state_.seats.name_after(player.profile);
  changed(renamed ? Change::header : Change::unseen_header);
  if (renamed) publish_seats();
}

void Table::leave(const Player& player, std::string_view cause) {
  if (state_.seats.open()) return unseat(state_.seats.of(player.id()).front(), Unseating::quit);
  if (!state_.policy.shared) return halt(games::endings::abandoned);
  forfeit(state_.seats.of(player.id()), LeaveReason::quit, cause);
  begin_if_ready();
}

void Table::hurry(std::size_t more_bots) {
  if (state_.play.started() || state_.over()) throw Refusal(reasons::already_started, "play has already begun");
  state_.seats.open() ? close_seating(more_bots) : begin_without_absentees();
}

void Table::expel(Seat seat) {
  forfeit(SeatSet::only(seat), LeaveReason::quit, "they left the tournament");
  begin_if_ready();
}

void Table::unseat(Seat seat, Unseating why) {
  changed(Change::header);
  audience_.publish(unseated_event(seat, why), std::nullopt);
  if (const auto& player = state_.seats[seat].player) {
    services_.tracker.unseat(person(*player));
    people_.erase(std::ranges::find(people_, *player, &Player::id));
  }
  // Whoever yields is followed by a newcomer.
  if (people_.empty() && why == Unseating::quit) return halt(games::endings::abandoned);
  state_.seats.remove(seat);
  seating_changed();
  audience_.renumber(clock_.left());
}

void Table::seating_changed() {
  const bool resized = state_.seats.size() != state_.play.setup().seats;
  state_.play = games::Playthrough(state_.setup(), state_.secret);
  renew_life();
  changed(Change::header);
  restart_clocks();
  publish_seats(resized);
}

void Table::publish_seats(bool with_state) {
  if (absences_) absences_->update();
  audience_.publish(seats_event(state_, clock_.left(), with_state), clock_.left());
}

void Table::attend(const Player& player, const ReplyTo& to, const std::optional<request::Position>& after) {
  confirm_if_in_doubt();
  const SeatSet own = state_.seats.of(player.id());
  // So their own return reaches them after what they missed, and a leaver who has been watching hears no more.
  audience_.remove(player);
  if (!seats(player)) return audience_.send_snapshot(to, view(own));
  if (!state_.policy.shared) renew_life();
  if (!state_.play.started() && !state_.tournament && !(state_.absentees() & own).empty()) {
    state_.reservation->came = state_.reservation->came | own;
    changed(Change::unseen_header);
  }
  if (state_.seats.set(own, &Occupant::connected, true)) publish_seats();
  audience_.admit(player, to, view(own), after);
}

void Table::watch(const Player& player, const ReplyTo& to, const std::optional<request::Position>& after) {
  confirm_if_in_doubt();
  state_.over() ? audience_.send_snapshot(to, view({})) : audience_.admit(player, to, view({}), after);
}

void Table::detach(const Player& player) {
  const SeatSet own = audience_.remove(player);
  if (context().stopping || !state_.seats.set(own, &Occupant::connected, false)) return;
  if (!state_.policy.shared) renew_life();
  publish_seats();
}

void Table::emote(const Player& player, Emote emote) {
  audience_.publish(emoted_event(state_.seats.of(player.id()).front(), emote), std::nullopt);
}

void Table::begin_if_ready() {
  if (state_.seats.open() || state_.play.started() || state_.over()) return;
  if ((state_.seats.unready() & state_.stayers()).empty()) begin();
}

void Table::begin() {
  std::vector<std::string> entropy;
  entropy.reserve(state_.seats.size());
  for (const Occupant& seat : state_.seats) entropy.push_back(seat.entropy.value_or(""));
  games::Step step = state_.play.start(std::move(entropy));
  restart_clocks();
  apply(std::move(step));
}

void Table::begin_without_absentees() {
  if (const SeatSet absent = state_.absentees(); !absent.empty()) go_on_without(absent, LeaveReason::no_show);
  if (!state_.over()) begin();
}

void Table::go_on_without(SeatSet seats, LeaveReason reason) {
  if (state_.plays_for_idle()) {
    state_.seats.set(seats, &Occupant::automatic, true);
    changed(Change::header);
    restart_clocks();
    publish_seats();
  } else if (reason == LeaveReason::no_show && seats == state_.seats.people()) {
    results_.nobody_came();
    halt(games::endings::abandoned);
  } else {
    forfeit(seats, reason);
  }
}

void Table::move(SeatSet seats, const Json& request) {
  const SeatSet slow = stalls_.slow(seats);
  apply(state_.play.play(seats, request));
  context().observer.moved(state_.game().id());
  if (!state_.over()) count_slow_move(slow);
}

void Table::count_slow_move(SeatSet seats) {
  for (const Seat seat : seats) {
    state_.seats.set(SeatSet::only(seat), &Occupant::slow_moves, state_.seats[seat].slow_moves + 1);
    if (!state_.seats[seat].stalled()) {
      changed(Change::unseen_header);
      continue;
    }
    state_.seats.set(SeatSet::only(seat), &Occupant::automatic, true);
    changed(Change::header);
    publish_seats();
    bots_.wake();
    context().log(LogEntry::Level::info, "put on auto for stalling", id(), *state_.seats[seat].player);
  }
}

void Table::forfeit(SeatSet seats, LeaveReason reason, std::string_view cause) {
  const Instant now = context().timeline.wall();
  games::Step step = state_.play.forfeit(seats, reason);
  const SeatSet vacant = seats & state_.vacant();
  for (const Seat seat : vacant) results_.add_forfeit(absent_person(seat), now);
  for (const Seat seat : seats - vacant) {
    Player& player = person(*state_.seats[seat].player);
    Cooldown& cooldown = player.profile.cooldown;
    if (state_.policy.cooldown) cooldown = after_forfeit(cooldown, context().settings.forfeit_cooldown, now);
    results_.add_forfeit(player.profile, now);
    services_.tracker.unseat(player);
    context().observer.forfeited(state_.game().id(), reason);
    context().log(LogEntry::Level::info, fmt::format("forfeit: {}", cause.empty() ? name_of(reason) : cause), id(),
                  player.id());
  }
  changed(Change::header);
  if (!state_.over() && state_.stayers().empty()) {
    std::ranges::move(state_.play.halt(games::endings::abandoned).events, std::back_inserter(step.events));
  }
  apply(std::move(step));
}

void Table::apply(games::Step step) {
  renew_life();
  const bool may_run_ahead = step.repeatable && !state_.over() && !services_.journal.in_doubt();
  changed(may_run_ahead ? Change::repeatable_move : Change::move);
  if (clock_.outdated()) restart_clocks();
  for (auto& event : step.events) audience_.publish(std::move(event), clock_.left());
  if (state_.over()) conclude();
}

void Table::conclude() {
  const games::Ending ending = state_.play.result()->ending;
  results_.end(context().timeline.wall());
  for (const Seat seat : state_.vacant() & state_.stayers()) {
    results_.add_finish(absent_person(seat), context().timeline.wall());
  }
  for (const PlayerPtr& player : people_) {
    if (!seats(*player)) continue;
    services_.tracker.finish(*player);
    results_.add_finish(player->profile, context().timeline.wall());
    // Clients wait for this after any game that began, though it leaves nothing to store.
    if (state_.play.started() && !state_.worth_keeping() && player->connection) {
      gate_.send(*player->connection, recorded_message(id()));
    }
  }
  audience_.dismiss();
  context().observer.ended(state_.game().id(), ending);
  context().log(LogEntry::Level::info, fmt::format("game over: {}", name_of(ending)), id());
  services_.owner.ended(handle_);
}

void Table::restart_clocks() {
  clock_.restart();
  bots_.restart();
}

void Table::time_up() {
  // A table that is held up gets a fresh clock when it goes on.
  if (context().stopping || gate_.held_up()) return;
  if (!state_.play.started()) return begin_without_absentees();
  const SeatSet idle = state_.play.match().awaited().seats - state_.seats.automatic();
  idle.empty() ? clock_.restart() : go_on_without(idle, LeaveReason::idle);
}

void Table::renew_life() {
  life_.renew();
  if (std::exchange(state_.idle_since, std::nullopt)) changed(Change::unseen_header);
}

void Table::review_life() {
  const bool attended = !audience_.viewers().empty() || (!people_.empty() && people_.front()->connection);
  switch (life_.review({durability_.all_saved(), gate_.held_up(), attended})) {
    case Lifetime::Fate::stay: return;
    case Lifetime::Fate::retire: return services_.owner.retire(handle_);
    case Lifetime::Fate::expire: return halt(games::endings::expired);
    case Lifetime::Fate::sleep: return services_.owner.sleep(handle_);
    case Lifetime::Fate::mark_idle: state_.idle_since = life_.active_at(); return changed(Change::unseen_header);
  }
}

void Table::changed(Change change) {
  const Urgency urgency = durability_.changed(change, context().timeline.now());
  if (urgency == Urgency::awaited) gate_.hold_for(durability_.version());
  services_.journal.add(*this, urgency);
}

void Table::confirm_ownership() {
  if (state_.over()) return;
  changed(Change::move);
  gate_.declare_outage();
}

void Table::confirm_if_in_doubt() {
  if (services_.journal.in_doubt() && !state_.over()) changed(Change::move);
}

std::optional<PendingWrite> Table::unsaved() const {
  if (dissolved_ || durability_.all_saved()) return std::nullopt;
  const auto header = [this] {
    std::vector<const Person*> seated;
    for (const PlayerPtr& player : people_) {
      if (seats(*player)) seated.push_back(player.get());
    }
    return live_header(state_, seated);
  };
  return durability_.next_write(header, results_, context().timeline.now());
}

void Table::saved(const Progress& progress, const WriteOutcome& outcome) {
  if (dissolved_) return;
  const bool was_held_up = gate_.held_up();
  durability_.saved(progress);
  gate_.release(progress.version);
  for (const PlayerId& player : results_.saved(progress.results)) {
    if (!(state_.seats.of(player) & state_.vacant()).empty()) continue;
    const auto connection = person(player).connection;
    const bool stored = outcome.results_delivered && std::ranges::count(outcome.deleted, player) == 0;
    if (stored && connection) gate_.send(*connection, recorded_message(id()));
  }
  if (was_held_up) restart_clocks();
  if (state_.over() && !durability_.all_saved()) services_.journal.add(*this, Urgency::awaited);
  if (state_.rematch) services_.owner.rematch_stored(handle_);
  retire_if_unwanted();
}

void Table::fenced() {
  if (!dissolved_) services_.owner.lost(handle_);
}

void Table::retire_if_unwanted() {
  const auto wants = [this](const PlayerPtr& player) { return services_.tracker.of(*player).finished == handle_; };
  if (state_.over() && durability_.all_saved() && std::ranges::none_of(people_, wants)) life_.cut_short();
}

std::vector<ConnectionId> Table::dissolve() {
  dissolved_ = true;
  clock_.stop();
  bots_.stop();
  if (absences_) absences_->stop();
  life_.stop();

  std::vector<ConnectionId> hearers = gate_.discard();
  for (const Audience::Viewer& viewer : audience_.viewers()) hearers.push_back(viewer.connection);
  audience_.dismiss();
  for (const PlayerPtr& player : people_) services_.tracker.forget(*player, handle_);
  std::ranges::sort(hearers);
  hearers.erase(std::unique(hearers.begin(), hearers.end()), hearers.end());
  return hearers;
}

}  // namespace weiqian::core
