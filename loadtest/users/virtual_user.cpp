#include "loadtest/users/virtual_user.hpp"

#include <fmt/core.h>

#include "protocol/json/values.hpp"

namespace weiqian::load {

constexpr Duration audit_interval{250};

void VirtualUser::woken() { errand_ == Errand::auditing ? ask_for_stats() : make_move(); }

void VirtualUser::read(std::string_view type, std::string_view message) {
  if (is_from_table(message)) return take_from_table(type, message);
  if (type == "error") return refused(Json::parse(message));
  if (type == "stats") return audit(Json::parse(message));
  // Only `cancel` asks for an `ok`.
  if ((type == "no_match" || type == "ok") && errand_ == Errand::queueing) go_on();
}

void VirtualUser::welcomed(const Json& welcome) {
  const Duration idle_timeout(welcome.at("server").at("limits").at("idle_timeout_ms").get<Duration::rep>());
  if (context_.scenario.idle_share > 0 && idle_timeout > context_.scenario.duration) {
    context_.stats.warnings.insert(
        "the server's --idle-timeout is longer than --duration, so idlers stall their tables");
  }
  if (const Json& table = welcome.at("table"); !table_ && !table.is_null()) follow(table.get<std::string>());
  table_ ? ask_for_table() : go_on();
}

void VirtualUser::disconnected() {
  TableGuest::disconnected();
  errand_ = Errand::none;
}

void VirtualUser::refused(const Json& refusal) {
  const auto code = refusal.at("code").get<std::string>();
  if (stage_ == Stage::asking && !table_->started && table_is_gone(refusal)) {
    return leave_table();  // It never began, and has left no trace.
  }
  const bool crossed = may_have_crossed(refusal) || (code == "already_playing" && context_.finishing);
  if (crossed && stage_ != Stage::asking) return;
  const Duration wait = retry_time(refusal);
  // Everybody asks for `stats` at the same moment, which is no part of the load that was planned.
  if (code == "unavailable" && errand_ == Errand::auditing) {
    return wake_at(context_.now + wait + context_.random_part(wait));
  }
  start_over(refusal);
}

void VirtualUser::took_up() {
  errand_ = Errand::none;
  if (number_ == 0) context_.featured_table = table_->id;
}

void VirtualUser::act() {
  if (!is_current()) return;
  if (table_->started) mark_playing();
  play(context_.finishing ? Disruption::quit : table_->due_disruption());
}

void VirtualUser::forfeited(bool by_choice) {
  if (!by_choice && table_->disruption != Disruption::idle && !context_.finishing) error("a player was kicked as idle");
  ++games_;
  retiring_ = true;
}

void VirtualUser::placed(const Json& standing) {
  ++games_;
  if (standing.at("won") == true) ++wins_;
}

void VirtualUser::go_on() {
  if (context_.finishing || retiring_) {
    errand_ = Errand::auditing;
    audit_deadline_ = context_.now + context_.scenario.patience / 2;
    return ask_for_stats();
  }
  errand_ = Errand::queueing;
  socket_.send(fmt::format(R"({{"type":"queue","game":"{}","seats":{}}})", context_.scenario.module->game,
                           context_.scenario.seats));
}

void VirtualUser::finish() {
  if (finished()) return;
  if (stage_ == Stage::following) return act();
  if (errand_ != Errand::queueing) return;
  socket_.send(R"({"type":"cancel","id":1})");
}

void VirtualUser::ask_for_stats() {
  socket_.send(fmt::format(R"({{"type":"stats","game":"{}"}})", context_.scenario.module->game));
}

void VirtualUser::audit(const Json& stats) {
  if (errand_ != Errand::auditing) return;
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
