#include "loadtest/tournament/entrant.hpp"

#include <utility>

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

void Entrant::welcomed(const Json& welcome) {
  log_.player = welcome.at("player").at("id").get<std::string>();
  if (welcome.at("tournament").is_null())
    socket_.send(Json{{"type", "enter_tournament"}, {"code", shared_.code}}.dump());
  if (const Json& table = welcome.at("table"); !table.is_null()) follow(table.get<std::string>());
  if (table_) ask_for_table();
}

void Entrant::read(std::string_view type, std::string_view message) {
  if (type == "tournament") return take_news(message);
  if (type == "error") return refused(Json::parse(message));
  if (is_from_table(message) && !done_with_.contains(JsonScanner(message).at("table").word())) {
    take_from_table(type, message);
  }
}

/// Everybody hears this up to once a second, so it is only scanned.
void Entrant::take_news(std::string_view news) {
  log_.last_news = news;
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
  if (stage_ == Stage::asking && table_is_gone(refusal)) return leave_table();
  if (refusal.value("reason", "") != "entry_closed" && may_have_crossed(refusal)) return;
  start_over(refusal);
}

void Entrant::seated(const Json& snapshot) {
  const TableSeen seen{.round = snapshot.at("round").get<int>(), .seat = seat_};
  if (log_.tables.emplace(table_->id, seen).second && seen.round == shared_.round) {
    shared_.times.seated = context_.now - shared_.round_started;
  }
}

void Entrant::took_up() {
  if (shared_.holds_moves && !std::exchange(counted_at_final_, true)) ++shared_.at_final;
}

void Entrant::act() {
  if (!is_current() || is_spectator() || !table_->started) return;
  if (std::exchange(rounds_begun_, shared_.round) < shared_.round)
    shared_.times.playing = context_.now - shared_.round_started;
  if (!shared_.holds_moves) play(table_->due_disruption());
}

void Entrant::forfeited(bool by_choice) {
  const bool planned = by_choice || table_->disruption == Disruption::idle;
  if (!planned && !context_.scenario.allow_restarts) error("a player forfeited as idle or absent");
  log_.tables.at(table_->id).left = true;
}

void Entrant::placed(const Json& standing) {
  log_.tables.at(table_->id).score_and_rank = {standing.at("score").get<int>(), standing.at("rank").get<int>()};
}

void Entrant::left_table(const std::string& table) {
  done_with_.insert(table);
  note_end_of_round();
}

/// The news of it may overtake the last table's `game_over`.
void Entrant::note_end_of_round() {
  if (table_ || round_heard_over_ != shared_.round) return;
  if (std::exchange(rounds_over_, shared_.round) < shared_.round) ++shared_.past_round;
}

}  // namespace weiqian::load
