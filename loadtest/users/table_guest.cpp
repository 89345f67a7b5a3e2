#include "loadtest/users/table_guest.hpp"

#include <fmt/core.h>

#include <utility>

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

constexpr Duration time_away{100};

void TableGuest::follow(const std::string& table) {
  if (!table_ || table_->id != table) table_.emplace(table, context_);
}

void TableGuest::ask_for_table() {
  stage_ = Stage::asking;
  socket_.send(table_->request(is_spectator() ? "watch" : "resume"));
}

bool TableGuest::is_from_table(std::string_view message) { return message.find(R"("seq":)") != std::string_view::npos; }

bool TableGuest::table_is_gone(const Json& refusal) {
  const Json& code = refusal.at("code");
  return code == "no_such_table" || code == "not_at_table";
}

void TableGuest::take_from_table(std::string_view type, std::string_view message) {
  if (type == "table") return take_snapshot(Json::parse(message));
  if (type == "resumed") return take_up(JsonScanner(message).at("seq").number());
  take_event(type, message);
}

void TableGuest::take_snapshot(const Json& snapshot) {
  stand();
  follow(snapshot.at("table").get<std::string>());
  seat_ = is_spectator() ? max_seats : snapshot.at("you").at(0).get<Seat>();
  if (!is_spectator()) {
    seated(snapshot);
    if (snapshot.at("seats").at(seat_).at("left") == true) return forfeit(table_->disruption == Disruption::quit);
  }
  if (const Json& result = snapshot.at("result"); !result.is_null()) return game_over(result);
  table_->take_snapshot(snapshot, seat_);
  take_up(table_->seq);
}

void TableGuest::take_up(std::int64_t live_from) {
  if (!table_) throw std::runtime_error("`resumed` came unasked");
  is_spectator() ? look_on(table_->id) : sit(table_->id, seat_);
  stage_ = Stage::following;
  table_->live_from = live_from;
  took_up();
  if (!table_->started && !is_spectator()) {
    socket_.send(fmt::format(R"({{"type":"ready","entropy":"load-{}"}})", number_));
  }
  act();
}

void TableGuest::take_event(std::string_view type, std::string_view event) {
  if (!tracker_) throw std::runtime_error("an event is of another table");
  if (const auto move = table_->take_event(type, event, seat_)) {
    heard_move(move->seat, move->step);
  } else if (type == "game_over") {
    return game_over(Json::parse(event));
  } else if (type == "left") {
    const JsonScanner fields(event);
    tracker_->break_timetable();
    if (std::cmp_equal(fields.at("seat").number(), seat_)) return forfeit(fields.at("reason").word() == "quit");
  }
  act();
}

void TableGuest::play(Disruption disruption) {
  if (disruption == Disruption::quit) {
    cancel_move();
    stage_ = Stage::leaving;
    table_->disruption = Disruption::quit;
    socket_.send(R"({"type":"leave"})");
  } else if (disruption == Disruption::drop) {
    ++context_.stats.drops;
    table_->disruption = Disruption::none;
    reconnect_in(time_away);
  } else if (const auto step = table_->driver->awaited(); step && disruption != Disruption::idle) {
    plan_move(*step);
  } else {
    cancel_move();
  }
}

void TableGuest::send_move(std::int64_t step) { socket_.send(table_->driver->move(step)); }

void TableGuest::forfeit(bool by_choice) {
  if (!context_.finishing) ++(by_choice ? context_.stats.quits : context_.stats.idles);
  forfeited(by_choice);
  leave_table();
}

void TableGuest::game_over(const Json& result) {
  table_->driver->check_result(result);
  for (const Json& standing : result.at("standings")) {
    if (standing.at("seat") == seat_) placed(standing);
  }
  if (tracker_ && !is_spectator()) tracker_->ended();
  leave_table();
}

void TableGuest::leave_table() {
  const std::string table = std::move(table_->id);
  stand();
  table_.reset();
  stage_ = Stage::away;
  left_table(table);
}

}  // namespace weiqian::load
