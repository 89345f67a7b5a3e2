#include "sdk/cpp/tournament_flow.hpp"

#include <algorithm>

namespace weiqian::sdk {

bool TournamentOutcome::cheated() const { return std::ranges::any_of(games, &Outcome::cheated); }

TournamentFlow::TournamentFlow(GameBinding& binding, std::string code, OnNews on_news,
                               std::function<std::string()> new_entropy)
    : binding_(binding), code_(std::move(code)), on_news_(std::move(on_news)), new_entropy_(std::move(new_entropy)) {}

void TournamentFlow::hear(const ClientEvent& event, Time now) {
  if (const auto* received = std::get_if<Received>(&event)) return on_message(*received, now);
  if (const auto* ended = std::get_if<Ended>(&event)) throw Error::of_link(*ended);
  online_ = asking_ = false;
  if (game_) game_->hear(event, now);
}

void TournamentFlow::on_message(const Received& received, Time now) {
  const JsonValue& message = received.message;
  const std::string type = message.type();
  online_ = true;
  if (received.answers == "enter_tournament") asking_ = false;
  if (type == "error" && received.answers == "enter_tournament") return on_refusal(message, now);
  if (type == "tournament") {
    on_news(received);
    // The table's own snapshot is usually on its way, but not to somebody who was away when the round was drawn.
    if (tournament_) turn_to(tournament_->you.table);
    return;
  }
  // With no table to go back to, the news that follows says where the player sits.
  if (type == "welcome" && !received.rejoining) game_.reset();
  if (type == "table" && message["you"].items().empty()) {
    // The player sat elsewhere when the round was drawn, and can only look on while their seat is played for them.
    game_.reset();
    forgone_ = message["table"].text();
    return;
  }
  if (type == "table" && message["tournament"]) turn_to(message["table"].text());
  const std::string about = (type == "error" ? received.question : message)["table"].text();
  if (!game_ || (type != "welcome" && !about.empty() && about != table_)) return;

  game_->hear(received, now);
  std::optional<Outcome> played = game_->outcome();
  if (played) games_.push_back(std::move(*played));
  if (played || (type == "error" && received.answers == "resume")) game_.reset();
}

void TournamentFlow::on_news(const Received& news) {
  TournamentState state = TournamentState::read(news.message);
  // Until the answer comes, news may be of another tournament that the player is in.
  if (tournament_ ? state.id != tournament_->id : news.answers != "enter_tournament") return;
  if (state.game != binding_.game()) {
    throw Error(fmt::format("this is a tournament of {}, not of {}", state.game, binding_.game()));
  }
  tournament_ = std::move(state);
  on_news_(*tournament_);
}

void TournamentFlow::on_refusal(const JsonValue& error, Time now) {
  if (!is_transient(error)) throw Error::of_refusal("enter_tournament", error);
  not_before_ = now + error["retry_in_ms"].duration().value_or(std::chrono::seconds(1));
}

void TournamentFlow::turn_to(const std::string& table) {
  const auto was_played = [&](const Outcome& game) { return game.table.id == table; };
  if (table.empty() || table == forgone_ || (game_ && table == table_)) return;
  if (std::ranges::any_of(games_, was_played)) return;
  table_ = table;
  binding_.table() = {};
  game_.emplace(binding_, Invited{}, new_entropy_()).go_to(table);
}

JsonValue TournamentFlow::next_request(Time now) {
  const bool must_come_back =
      tournament_ && tournament_->you.status == "absent" && came_back_in_round_ < tournament_->round;
  if (online_ && !asking_ && now >= not_before_ && (!tournament_ || must_come_back)) {
    asking_ = true;
    if (tournament_) came_back_in_round_ = tournament_->round;
    return request("enter_tournament").with("code", code_);
  }
  return game_ ? game_->next_request(now) : JsonValue();
}

Time TournamentFlow::wake_time(Time now) const {
  return std::min(now < not_before_ ? not_before_ : Time::max(), game_ ? game_->wake_time(now) : Time::max());
}

std::optional<TournamentOutcome> TournamentFlow::outcome() const {
  if (!tournament_ || !tournament_->is_done() || game_) return std::nullopt;
  return TournamentOutcome{*tournament_, games_};
}

}  // namespace weiqian::sdk
