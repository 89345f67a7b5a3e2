#include "server/core/tournaments/live_tournament.hpp"

#include "server/core/tournaments/director.hpp"

namespace weiqian::core {
namespace {

constexpr Duration step_in_play = std::chrono::milliseconds(250);
constexpr Duration step_at_rest = std::chrono::seconds(1);

}  // namespace

LiveTournament::LiveTournament(Context& context, Players& players, TableRegistry& tables, TournamentId id,
                               std::function<void()> on_done)
    : context_(context),
      players_(players),
      tables_(tables),
      id_(std::move(id)),
      on_done_(std::move(on_done)),
      announcer_(context, players, news_),
      timer_(context.timeline, [this] { step(); }) {
  step_soon();
}

void LiveTournament::learn(const ViewPtr& view) {
  if (news_.view && news_.view->tournament.version >= view->tournament.version) return;
  if (news_.view && news_.view->tournament.rounds.size() != view->tournament.rounds.size()) {
    news_.opened.clear();
    step_soon();
  }
  news_.view = view;
  announcer_.news_changed();
  direct_tables();
}

void LiveTournament::step_soon() {
  wanted_ = true;
  if (!stepping_) timer_.arm_in(Duration::zero());
}

Future<> LiveTournament::next_step() {
  step_soon();
  return waiting_.emplace_back();
}

void LiveTournament::add_table(const TableId& table) {
  tables_here_.insert(table);
  if (news_.view && news_.view->tournament.ended()) step_soon();
}

void LiveTournament::step() {
  if (context_.stopping) return;
  stepping_ = true;
  wanted_ = false;
  const std::set<PlayerId> returned = std::exchange(returned_, {});
  const bool may_draw = in_touch_ && context_.timeline.now() >= news_.no_draw_before;
  const OpeningTerms terms{context_.registry, context_.settings.ready_timeout, context_.timeline.wall()};
  context_.attempt(
      Lane::tournaments,
      [id = id_, known = news_.view, opened = news_.opened, returned, may_draw, terms,
       &secrets = context_.secrets](Stores& stores) {
        Director director(*stores.tournaments, terms.now);
        const ViewPtr view = director.advance(director.find(id, known), secrets, returned, may_draw);
        return Step{view, prepare_tables(stores, secrets, *view, opened, terms)};
      },
      [alive = weak_from_this(), returned, waiting = std::exchange(waiting_, {})](Attempt<Step> outcome) {
        if (const auto self = alive.lock(); self && !self->context_.stopping)
          self->stepped(std::move(outcome), returned);
        for (const Future<>& waiter : waiting) waiter.resolve();
      });
}

void LiveTournament::stepped(Attempt<Step> outcome, const std::set<PlayerId>& returned) {
  if (Step* step = std::get_if<Step>(&outcome)) {
    // After a restart or an outage, phones need time to come back before a round is held against them.
    if (!std::exchange(in_touch_, true) && step->view->tournament.status == TournamentStatus::playing) {
      news_.no_draw_before = context_.timeline.now() + context_.settings.ready_timeout;
      announcer_.news_changed();
    }
    learn(step->view);
    take_openings(std::move(step->openings));
  } else {
    returned_.insert(returned.begin(), returned.end());
    failed(std::get<Refusal>(outcome));
  }
  direct_tables();
  stepping_ = false;

  const bool ended = gone_ || (news_.view && news_.view->tournament.ended());
  if (ended && !wanted_ && !announcer_.has_more_to_tell()) return on_done_();
  timer_.arm_in(time_to_next_step());
}

void LiveTournament::take_openings(TableOpenings openings) {
  const std::size_t before = news_.opened.size();
  news_.opened.insert(openings.open.begin(), openings.open.end());
  for (DrawnTable& table : openings.left) {
    const TableId id = table.record.id;
    // A later view may have come while these were being prepared.
    if (news_.view->tournament.table_in_play(id) == nullptr) continue;
    if (open_drawn_table(tables_, players_, std::move(table))) news_.opened.insert(id);
  }
  if (news_.opened.size() != before) announcer_.news_changed();
}

void LiveTournament::failed(const Refusal& refusal) {
  in_touch_ = false;
  gone_ = refusal.code() == ErrorCode::no_such_tournament;
  // The store reports its own faults.
  if (refusal.reason() == reasons::database_away.name || std::exchange(complaint_, refusal.what()) == refusal.what()) {
    return;
  }
  context_.log(LogEntry::Level::warning, "the tournament " + id_ + " cannot go on: " + complaint_);
}

void LiveTournament::direct_tables() {
  if (context_.stopping) return;
  std::erase_if(tables_here_, [this](const TableId& id) {
    Table* table = tables_.find(id);
    if (table != nullptr && !table->state().over()) direct(*table);
    return table == nullptr || table->state().over();
  });
}

void LiveTournament::direct(Table& table) const {
  if (gone_ || (news_.view && news_.view->tournament.ended())) return table.halt(games::endings::abandoned);
  const TableState& state = table.state();
  if (!news_.view || news_.view->tournament.rounds.size() != state.tournament->round) return;
  for (const Seat seat : state.stayers()) {
    const auto position = news_.view->positions.find(*state.seats[seat].player);
    const bool has_left =
        position == news_.view->positions.end() || position->second.status >= EntrantStatus::withdrawn;
    if (has_left && !state.over()) table.expel(seat);
  }
  if (news_.view->tournament.tables_to_end.contains(state.id) && !state.over()) table.halt(games::endings::adjudicated);
}

Duration LiveTournament::time_to_next_step() const {
  if (wanted_) return Duration::zero();
  if (!in_touch_) return step_at_rest;
  if (news_.view->tournament.round_in_play()) return step_in_play;
  return std::clamp(news_.next_round_in(context_.timeline).value_or(step_at_rest), Duration(1), step_at_rest);
}

}  // namespace weiqian::core
