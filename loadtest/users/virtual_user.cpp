#include "loadtest/users/virtual_user.hpp"

#include <fmt/core.h>

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json_values.hpp"

namespace weiqian::load {

constexpr Duration audit_interval{250};

void VirtualUser::woken() { state_ == State::auditing ? ask_for_stats() : make_move(); }

void VirtualUser::read(std::string_view type, std::string_view message) {
  if (type == "table") return take_snapshot(Json::parse(message));
  if (type == "resumed") return take_up(JsonScanner(message).at("seq").number());
  if (message.find(R"("seq":)") != std::string_view::npos) return take_event(type, message);
  if (type == "error") return refused(Json::parse(message));
  if (type == "stats") return audit(Json::parse(message));
  // Only `cancel` asks for an `ok`.
  if ((type == "no_match" || type == "ok") && state_ == State::queueing) go_on();
}

void VirtualUser::welcomed(const Json& welcome) {
  const Duration idle_timeout(welcome.at("server").at("limits").at("idle_timeout_ms").get<Duration::rep>());
  if (context_.scenario.idle_share > 0 && idle_timeout > context_.scenario.duration) {
    context_.stats.warnings.insert(
        "the server's --idle-timeout is longer than --duration, so idlers stall their tables");
  }
  if (const Json& table = welcome.at("table"); !table_ && !table.is_null()) follow(table.get<std::string>());
  if (!table_) return go_on();
  state_ = State::resuming;
  socket_.send(table_->request("resume"));
}

void VirtualUser::refused(const Json& refusal) {
  const auto code = refusal.at("code").get<std::string>();
  if (state_ == State::resuming && !table_->started && (code == "no_such_table" || code == "not_at_table")) {
    return leave_table();  // It never began, and has left no trace.
  }
  const bool crossed = may_have_crossed(refusal) || (code == "already_playing" && context_.finishing);
  if (crossed && state_ != State::resuming) return;
  const Duration wait = retry_time(refusal);
  // Everybody asks for `stats` at the same moment, which is no part of the load that was planned.
  if (code == "unavailable" && state_ == State::auditing) {
    return wake_at(context_.now + wait + context_.random_part(wait));
  }
  start_over(refusal);
}

void VirtualUser::take_snapshot(const Json& snapshot) {
  follow(snapshot.at("table").get<std::string>());
  stand();
  seat_ = snapshot.at("you").at(0).get<Seat>();
  if (snapshot.at("seats").at(seat_).at("left") == true) return forfeited(table_->disruption == Disruption::none);
  if (const Json& result = snapshot.at("result"); !result.is_null()) return game_over(result);
  table_->take_snapshot(snapshot, seat_);
  take_up(table_->seq);
}

void VirtualUser::take_up(std::int64_t live_from) {
  if (!table_) throw std::runtime_error("`resumed` came unasked");
  sit(table_->id, seat_);
  state_ = State::playing;
  table_->live_from = live_from;
  if (!table_->started) send_ready();
  act();
}

void VirtualUser::take_event(std::string_view type, std::string_view event) {
  if (!tracker_) throw std::runtime_error("an event is of another table");
  if (const auto move = table_->take_event(type, event, seat_)) {
    heard_move(move->seat, move->step);
  } else if (type == "game_over") {
    return game_over(Json::parse(event));
  } else if (type == "left") {
    const JsonScanner fields(event);
    tracker_->break_timetable();
    if (std::cmp_equal(fields.at("seat").number(), seat_)) return forfeited(fields.at("reason").word() == "idle");
  }
  act();
}

void VirtualUser::act() {
  if (state_ != State::playing || table_->seq < table_->live_from) return;
  if (table_->started) mark_playing();
  if (!play(context_.finishing ? Disruption::quit : table_->due_disruption())) state_ = State::leaving;
}

void VirtualUser::forfeited(bool was_kicked) {
  if (was_kicked && table_->disruption != Disruption::idle && !context_.finishing) error("a player was kicked as idle");
  if (!context_.finishing) ++(table_->disruption == Disruption::quit ? context_.stats.quits : context_.stats.idles);
  ++games_;
  retiring_ = true;
  leave_table();
}

void VirtualUser::game_over(const Json& result) {
  table_->driver->check_result(result);
  for (const Json& standing : result.at("standings")) {
    if (standing.at("seat") != seat_) continue;
    ++games_;
    if (standing.at("won") == true) ++wins_;
  }
  if (tracker_) tracker_->ended();
  leave_table();
}

void VirtualUser::leave_table() {
  stand();
  table_.reset();
  go_on();
}

void VirtualUser::go_on() {
  if (context_.finishing || retiring_) {
    state_ = State::auditing;
    audit_deadline_ = context_.now + context_.scenario.patience / 2;
    return ask_for_stats();
  }
  state_ = State::queueing;
  socket_.send(fmt::format(R"({{"type":"queue","game":"{}","seats":{}}})", context_.scenario.module->game,
                           context_.scenario.seats));
}

void VirtualUser::finish() {
  if (finished()) return;
  if (state_ == State::playing) return act();
  if (state_ != State::queueing) return;
  socket_.send(R"({"type":"cancel","id":1})");
}

void VirtualUser::ask_for_stats() {
  socket_.send(fmt::format(R"({{"type":"stats","game":"{}"}})", context_.scenario.module->game));
}

void VirtualUser::audit(const Json& stats) {
  if (state_ != State::auditing) return;
  const int games = stats.at("games").get<int>();
  // A result may reach the database a little after its players.
  if (games < games_ && context_.now < audit_deadline_) return wake_at(context_.now + audit_interval);
  ++context_.stats.stats_checked;
  if (games != games_ || stats.at("wins") != wins_ || stats.at("losses") != games_ - wins_) {
    error("`stats` differs from the results that the player saw");
  }
  if (context_.finishing) return mark_finished();
  token_.clear();
  games_ = wins_ = 0;
  retiring_ = false;
  reconnect_in({});
}

}  // namespace weiqian::load
