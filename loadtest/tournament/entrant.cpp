#include "loadtest/tournament/entrant.hpp"

#include <utility>

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json_values.hpp"

namespace weiqian::load {

void Entrant::welcomed(const Json& welcome) {
  witness_.player = welcome.at("player").at("id").get<std::string>();
  if (welcome.at("tournament").is_null()) socket_.send(Json{{"type", "enter_tournament"}, {"code", hall_.code}}.dump());
  if (const Json& table = welcome.at("table"); !table.is_null()) follow(table.get<std::string>());
  if (table_) ask_for_table();
}

void Entrant::ask_for_table() {
  state_ = State::asking;
  socket_.send(table_->request(is_spectator() ? "watch" : "resume"));
}

void Entrant::read(std::string_view type, std::string_view message) {
  if (type == "tournament") return take_news(message);
  if (type == "table") return take_snapshot(Json::parse(message));
  if (type == "resumed") return take_up(JsonScanner(message).at("seq").number());
  if (type == "error") return refused(Json::parse(message));
  if (message.find(R"("seq":)") != std::string_view::npos) take_event(type, message);
}

/// Everybody hears this up to once a second, so it is only scanned.
void Entrant::take_news(std::string_view news) {
  witness_.last_news = news;
  mark_playing();
  const JsonScanner fields(news);
  if (fields.at("tables_playing").number() == 0) {
    round_heard_over_ = fields.at("round").number();
    return note_end_of_round();
  }
  const JsonScanner you = fields.at("you");
  const bool watches = fields.at("final").flag() && you.at("status").word() == "out";
  const JsonScanner table = watches ? fields.at("watch") : you.at("table");
  if (table.is_null()) return;
  const std::string wanted(table.word());
  if (done_with_.contains(wanted) || (table_ && table_->id == wanted)) return;
  if (watches) final_ = wanted;
  stand();
  follow(wanted);
  ask_for_table();
}

void Entrant::refused(const Json& refusal) {
  const Json& code = refusal.at("code");
  const bool table_is_gone = code == "no_such_table" || code == "not_at_table";
  if (state_ == State::asking && table_is_gone) return leave_table();
  if (refusal.value("reason", "") != "entry_closed" && may_have_crossed(refusal)) return;
  start_over(refusal);
}

void Entrant::take_snapshot(const Json& snapshot) {
  const auto id = snapshot.at("table").get<std::string>();
  if (done_with_.contains(id)) return;
  stand();
  follow(id);
  seat_ = is_spectator() ? max_seats : snapshot.at("you").at(0).get<Seat>();
  if (!is_spectator()) {
    const Sighting sighting{.round = snapshot.at("round").get<int>(), .seat = seat_};
    if (witness_.tables.emplace(id, sighting).second && sighting.round == hall_.round) {
      hall_.times.seated = context_.now - hall_.round_started;
    }
    if (snapshot.at("seats").at(seat_).at("left") == true) return forfeited(table_->disruption == Disruption::quit);
  }
  if (const Json& result = snapshot.at("result"); !result.is_null()) return game_over(result);
  table_->take_snapshot(snapshot, seat_);
  take_up(table_->seq);
}

void Entrant::take_up(std::int64_t live_from) {
  if (!table_) throw std::runtime_error("`resumed` came unasked");
  is_spectator() ? look_on(table_->id) : sit(table_->id, seat_);
  state_ = State::following;
  table_->live_from = live_from;
  if (hall_.holds_moves && !std::exchange(counted_at_final_, true)) ++hall_.at_final;
  if (!table_->started && !is_spectator()) send_ready();
  act();
}

void Entrant::take_event(std::string_view type, std::string_view event) {
  if (done_with_.contains(JsonScanner(event).at("table").word())) return;
  if (!tracker_) throw std::runtime_error("an event is of another table");
  if (const auto move = table_->take_event(type, event, seat_)) {
    heard_move(move->seat, move->step);
  } else if (type == "game_over") {
    return game_over(Json::parse(event));
  } else if (type == "left") {
    const JsonScanner fields(event);
    tracker_->break_timetable();
    if (std::cmp_equal(fields.at("seat").number(), seat_)) return forfeited(fields.at("reason").word() == "quit");
  }
  act();
}

void Entrant::act() {
  if (state_ != State::following || is_spectator() || !table_->started || table_->seq < table_->live_from) return;
  if (std::exchange(rounds_begun_, hall_.round) < hall_.round) hall_.times.playing = context_.now - hall_.round_started;
  if (!hall_.holds_moves && !play(table_->due_disruption())) state_ = State::leaving;
}

void Entrant::forfeited(bool by_choice) {
  const bool planned = by_choice || table_->disruption == Disruption::idle;
  if (!planned && !context_.scenario.allow_restarts) error("a player forfeited as idle or absent");
  ++(by_choice ? context_.stats.quits : context_.stats.idles);
  witness_.tables.at(table_->id).left = true;
  leave_table();
}

void Entrant::game_over(const Json& result) {
  table_->driver->check_result(result);
  for (const Json& standing : result.at("standings")) {
    if (standing.at("seat") != seat_) continue;
    witness_.tables.at(table_->id).score_and_rank = {standing.at("score").get<int>(), standing.at("rank").get<int>()};
  }
  if (tracker_) tracker_->ended();
  leave_table();
}

void Entrant::leave_table() {
  done_with_.insert(table_->id);
  stand();
  table_.reset();
  state_ = State::idle;
  note_end_of_round();
}

/// The news of it may overtake the last table's `game_over`.
void Entrant::note_end_of_round() {
  if (table_ || round_heard_over_ != hall_.round) return;
  if (std::exchange(rounds_over_, hall_.round) < hall_.round) ++hall_.past_round;
}

}  // namespace weiqian::load
