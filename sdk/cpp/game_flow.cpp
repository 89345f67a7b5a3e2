#include "sdk/cpp/game_flow.hpp"

#include <algorithm>

namespace weiqian::sdk {

constexpr Duration usual_pause{250};

Error Error::of_refusal(const std::string& request, const JsonValue& refusal) {
  return Error(fmt::format("`{}` was refused: {}", request, refusal["message"].text()), refusal);
}

Error Error::of_link(const Ended& ended) {
  if (ended.error) return of_refusal("hello", ended.error);
  if (ended.cause == Cause::replaced) return Error("this player has connected from elsewhere");
  const char* const what =
      ended.cause == Cause::expelled ? "the server closed the connection" : "cannot reach the server";
  return Error(ended.detail.empty() ? what : fmt::format("{}: {}", what, ended.detail));
}

bool Outcome::won() const {
  const auto mine_won = [&](const Standing& place) { return place.won && table.is_mine(place.seat); };
  return table.result && std::ranges::any_of(table.result->standings, mine_won);
}

void GameFlow::go_to(const std::string& table) {
  to_resume_ = table;
  in_step_ = true;
}

void GameFlow::hear(const ClientEvent& event, Time now) {
  if (const auto* received = std::get_if<Received>(&event)) return on_message(*received, now);
  if (const auto* ended = std::get_if<Ended>(&event)) throw Error::of_link(*ended);
  // The queue ticket goes with the connection.
  in_step_ = queued_ = false;
  unanswered_.clear();
}

void GameFlow::on_message(const Received& received, Time now) {
  const JsonValue& message = received.message;
  const std::string type = message.type();
  if (received.answers == unanswered_) unanswered_.clear();
  if (type == "welcome") {
    on_welcome(received);
  } else if (type == "error") {
    on_refusal(received, now);
  } else if (type == "table") {
    on_snapshot(message);
  } else if (type == "resumed") {
    caught_up_at_ = message["seq"].integer();
    in_step_ = table_.seq >= caught_up_at_;
  } else if (is_event(message)) {
    on_event(message);
  } else if (type == "queued" || type == "no_match") {
    queued_ = type == "queued";
    const auto* queue = std::get_if<Queue>(&entry_);
    if (!queued_ && queue != nullptr && queue->or_bots) entry_ = Solo{};
  } else if (type == "ok" && received.answers == "ready") {
    verifier_->expect_entropy(entropy_);
  }
}

void GameFlow::on_welcome(const Received& welcome) {
  in_step_ = !welcome.rejoining;
  // The seat may have been given while the link was down, or in an earlier run.
  if (in_step_) to_resume_ = welcome.message["table"].text();
}

void GameFlow::on_snapshot(const JsonValue& snapshot) {
  if (const std::string game = snapshot["game"].text(); game != binding_.game()) {
    throw Error(fmt::format("this player sits at a table of {}, not of {}", game, binding_.game()));
  }
  const bool is_new = table_.id != snapshot["table"].text();
  table_ = TableState::read(snapshot);
  binding_.load(snapshot["state"]);
  if (is_new) {
    verifier_.emplace(table_, binding_.draw_checker(), JsonValue());
    decided_turn_.clear();
  }
  verifier_->see_snapshot();
  caught_up_at_ = table_.seq;
  in_step_ = true;
  to_resume_.clear();
  binding_.changed();
}

void GameFlow::on_event(const JsonValue& event) {
  if (table_.is_renumbered_by(event)) {
    in_step_ = false;
    return;
  }
  table_.apply(event);
  event.type() == "seats" && event["state"] ? binding_.load(event["state"]) : binding_.apply(event);
  verifier_->see_event(event);
  in_step_ = table_.seq >= caught_up_at_;
  binding_.changed();
}

void GameFlow::on_refusal(const Received& refusal, Time now) {
  const JsonValue& error = refusal.message;
  const std::string code = error["code"].text();
  // The session has dealt with it, by becoming a new guest.
  if (refusal.answers == "hello") return;
  not_before_ = now + error["retry_in_ms"].duration().value_or(usual_pause);
  if (is_transient(error) || code == "cooldown") {
    in_step_ = in_step_ || !is_seated();
  } else if (refusal.answers == "resume" && is_seated()) {
    table_.seats.at(table_.you.at(0)).left = true;
  } else if (refusal.answers == "resume") {
    to_resume_.clear();
    in_step_ = true;
  } else if (code == "already_playing" && error["table"]) {
    to_resume_ = error["table"].text();
    in_step_ = true;
  } else if (is_seated() && code != "bad_request" && error["reason"].text() != "too_few_seats") {
    // It was done already, or its moment has passed. A snapshot says what is due now.
    to_resume_ = table_.id;
  } else {
    throw Error::of_refusal(refusal.answers, error);
  }
}

JsonValue GameFlow::next_request(Time now) {
  if (!in_step_ || !unanswered_.empty() || now < not_before_ || table_.is_done()) return {};
  JsonValue due = due_request();
  unanswered_ = due.type();
  return due;
}

JsonValue GameFlow::due_request() {
  if (!to_resume_.empty()) return request("resume").with("table", to_resume_);
  if (!is_seated()) return queued_ ? JsonValue() : entry_request(entry_, binding_.game());
  if (!table_.started) {
    if (!table_.me()->ready) return table_.request("ready").with("entropy", entropy_);
    const auto* host = std::get_if<Host>(&entry_);
    const bool full = host != nullptr && std::ssize(table_.seats) >= host->seats;
    return full && table_.seating_open && table_.me()->host ? table_.request("start") : JsonValue();
  }
  const std::string turn = binding_.turn();
  if (turn.empty()) return {};
  if (turn != decided_turn_) decided_move_ = binding_.decide().with("table", table_.id);
  decided_turn_ = turn;
  return decided_move_;
}

std::optional<Outcome> GameFlow::outcome() const {
  if (!table_.is_done()) return std::nullopt;
  return Outcome{table_, table_.result ? std::optional(verifier_->verdict({})) : std::nullopt};
}

}  // namespace weiqian::sdk
