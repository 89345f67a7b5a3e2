#include "games/bundled.hpp"
#include "tests/simulation/visitors/visitor.hpp"

namespace weiqian::simulation {

bool Visitor::misbehave() {
  if (luck_.one_in(80)) {
    simulator_.note("connections dropped");
    disconnect(luck_.one_in(2));
    not_before_ = simulator_.now() + luck_.up_to(500ms);
    return true;
  }
  if (!news_.is_null() && news_.at("status") == "playing" && luck_.one_in(100)) {
    simulator_.note("entrants asleep", player_);
    disconnect(false);
    not_before_ = simulator_.now() + luck_.up_to(6s);
    return true;
  }
  if (const auto held = tables_.find(seat_);
      held != tables_.end() && held->second.at("idle_timeout_ms").is_null() && luck_.one_in(world_.brisk ? 2000 : 60)) {
    simulator_.note("games put aside", seat_);
    disconnect(true);
    not_before_ = simulator_.now() + world_.settings.idle_timeout + luck_.up_to(5s);
    return true;
  }
  if (seat_.empty() || !luck_.one_in(1000)) return false;
  simulator_.note("visitors gone past the idle timeout", player_);
  disconnect(false);
  not_before_ = simulator_.now() + world_.settings.idle_timeout + luck_.up_to(5s);
  world_.ledger.excuse(player_, not_before_ + world_.settings.idle_timeout);
  return true;
}

void Visitor::choose() {
  // Mostly before it has resumed, when it may be on a node that knows nothing of its table.
  if (stormy() && !seat_.empty() && luck_.one_in(streams_.contains(seat_) ? 200 : 5)) {
    simulator_.note("second seats asked for");
    return create_table(false);
  }
  if (!seat_.empty() && !streams_.contains(seat_)) return ask_for_events("resume", seat_);
  if (!retries_.empty()) {
    for (Json& request : std::exchange(retries_, {})) {
      if (request.at("type") == "watch" && seat_.empty()) ask_for_events("watch", request.at("table"));
      const bool asks_for_seat = request.at("type") == "join" || request.at("type") == "rematch";
      if (asks_for_seat ? seat_.empty() : request.at("table") == seat_ && request.at("type") != "watch") {
        send(std::move(request));
      }
    }
    if (!pending_.empty()) return;
  }
  const bool waits_for_a_round = follow_tournament();
  if (!pending_.empty()) return;
  if (!seat_.empty()) return act_at(tables_.at(seat_));
  if (queued_) {
    if (luck_.one_in(10)) send({{"type", "cancel"}});
  } else if (world_.phase == World::Phase::closed) {
    take_leave();
  } else if (world_.phase != World::Phase::closing && simulator_.now() >= idle_until_ && !waits_for_a_round) {
    ask_for_table();
  }
}

bool Visitor::follow_tournament() {
  if (world_.phase > World::Phase::closing || simulator_.now() < idle_until_) return false;
  if (world_.tournament_code != entered_code_ && !world_.tournament_code.empty() && luck_.one_in(3)) {
    send({{"type", "enter_tournament"}, {"code", world_.tournament_code}});
  }
  if (news_.is_null() || (news_.at("status") != "open" && news_.at("status") != "playing")) return false;
  const Json& you = news_.at("you");
  if (stormy() && luck_.one_in(100)) {
    world_.tournament_ledger.may_withdraw(player_);
    send({{"type", "leave_tournament"}});
  } else if (you.at("status") == "absent" && luck_.one_in(5)) {
    send({{"type", "enter_tournament"}, {"tournament", news_.at("tournament")}});
  } else if (you.at("table").is_string() && seat_.empty() && you.at("table") != sent_to_) {
    sent_to_ = you.at("table");
    ask_for_events("resume", sent_to_);
  }
  // A few while away the wait at another table, from which the next round must fetch them or do without them.
  const bool is_in = you.at("status") == "waiting" || you.at("status") == "playing" || you.at("status") == "bye" ||
                     you.at("status") == "through";
  return is_in && !luck_.one_in(25);
}

void Visitor::take_leave() {
  const auto games = games::bundled();
  if (totals_heard_ < games.size()) return send({{"type", "stats"}, {"game", games[totals_heard_]->id()}});
  disconnect(true);
  gone_ = true;
}

void Visitor::ask_for_events(const char* type, const core::TableId& table) {
  Json request{{"type", type}, {"table", table}};
  const auto held = tables_.find(table);
  // Events cannot tell a spectator who has since sat down, or the reverse, which seats are theirs.
  if (held != tables_.end() && held->second.seats_me() == (table == seat_) &&
      (table == seat_ || held->second.own_seats().empty()) && !luck_.one_in(5)) {
    request.update({{"epoch", held->second.epoch()}, {"after", held->second.seq()}});
  }
  send(std::move(request));
}

void Visitor::ask_for_table() {
  if (world_.brisk && luck_.percent(90)) {
    return send({{"type", "create"}, {"mode", "solo"}, {"ruleset", "tiny"}});
  }
  const bool long_game = luck_.one_in(world_.brisk ? 10 : 2);
  const std::size_t choice = luck_.below(20);
  if (choice == 0 && !world_.tables.empty()) {
    ask_for_events("watch", luck_.pick(world_.tables));
    not_before_ = simulator_.now() + luck_.up_to(500ms);
  } else if (choice < 14 && !offers_.empty() && luck_.one_in(2)) {
    simulator_.note("offers taken up");
    send({{"type", "rematch"}, {"table", *offers_.begin()}});
  } else if (choice < 4 && !last_table_.empty()) {
    send({{"type", "rematch"}, {"table", std::exchange(last_table_, {})}});
  } else if (choice < 8 && !world_.codes.empty()) {
    send({{"type", "join"}, {"code", luck_.pick(world_.codes)}});
  } else if (long_game && luck_.percent(60)) {
    send({{"type", "queue"}, {"game", luck_.pick(games::bundled())->id()}, {"seats", 2 + luck_.below(3) / 2}});
  } else {
    create_table(long_game);
  }
}

void Visitor::create_table(bool long_game) {
  static constexpr std::array modes{Mode::solo, Mode::local, Mode::private_table};
  const Mode mode = luck_.pick(modes);
  Json request{{"type", "create"}, {"mode", name_of(mode)}};
  if (long_game && mode != Mode::local && luck_.percent(70)) {
    request["game"] = "thirteen";
    static const std::vector<std::string> option_sets{"{}", R"({"ties":"suit"})", R"({"scoring":"banker"})",
                                                      R"({"scoring":"banker","ties":"banker"})"};
    request["options"] = Json::parse(luck_.pick(option_sets));
  } else {
    request["ruleset"] = long_game ? "short" : "tiny";
  }
  if (mode == Mode::local) {
    std::vector<std::string> names{"Ann", "Bo", "Cy"};
    names.resize(2 + luck_.below(2));
    request["names"] = names;
  }
  if (mode == Mode::solo) request["bots"] = 1 + luck_.below(2);
  if (mode == Mode::private_table && luck_.one_in(5)) request["idle_timeout_ms"] = 0;
  if (stormy() && luck_.one_in(40)) {
    simulator_.note("tables left before they were seen");
    send(request);
    send({{"type", "leave"}});
  }
  send(std::move(request));
}

void Visitor::send_to_table(Json request) {
  request["table"] = seat_;
  send(std::move(request));
}

void Visitor::act_at(const HeardTable& table) {
  const bool waiting = table.at("status") == "waiting";
  std::optional<Json> move = waiting ? std::nullopt : move_at(table);
  // After the storm it waits its turn in silence: an unanswered request would rescue it from a table that has died.
  if (!stormy() && !waiting && !move) return;
  if (luck_.one_in(stormy() ? 150 : 60)) return send_to_table({{"type", "leave"}});
  if (stormy() && luck_.one_in(40)) return send_to_table({{"type", "resume"}});
  if (luck_.one_in(150)) return send_to_table({{"type", "emote"}, {"emote", "wow"}});
  if (luck_.one_in(150)) return send_to_table({{"type", "auto"}, {"on", table.own_seat().at("auto") == false}});
  if (waiting) return wait_for_start(table);
  if (move) send_to_table(std::move(*move));
}

void Visitor::wait_for_start(const HeardTable& table) {
  const Json& seat = table.own_seat();
  if (seat.at("ready") == false && !luck_.one_in(10)) {
    send_to_table({{"type", "ready"}, {"entropy", std::to_string(luck_.below(1000))}});
  } else if (table.at("seating") == "open" && seat.at("host") == true && luck_.one_in(2)) {
    act_as_host(table);
  }
}

void Visitor::act_as_host(const HeardTable& table) {
  const std::size_t seats = table.at("seats").size();
  if (seats > 1 && luck_.one_in(5)) return send_to_table({{"type", "kick"}, {"seat", luck_.below(seats)}});
  if (luck_.one_in(8)) {
    return send_to_table(
        {{"type", "set_clock"}, {"idle_timeout_ms", luck_.below(3) * world_.settings.idle_timeout.count()}});
  }
  if (table.at("expected").empty() || luck_.one_in(3)) send_to_table({{"type", "start"}, {"bots", seats == 1 ? 1 : 0}});
}

std::optional<Json> Visitor::move_at(const HeardTable& table) {
  if (table.at("game") == "thirteen") return move_in_thirteen(table);
  const Json& state = table.at("state");
  if (state.at("takeback") == true) {
    return Json{{"type", luck_.one_in(2) ? "undo" : "keep"}, {"turn", state.at("last").at("turn")}};
  }
  const Json& next = state.at("next");
  if (next.is_null() || !table.own_seats().contains(next.at("seat"))) return std::nullopt;
  return Json{{"type", "roll"}, {"turn", next.at("turn")}};
}

std::optional<Json> Visitor::move_in_thirteen(const HeardTable& table) {
  const Json& state = table.at("state");
  const Seat seat = table.own_seats().front();
  if (state.at("stage") == "staking") {
    if (state.at("banker") == seat || !state.at("multipliers").at(seat).is_null()) return std::nullopt;
    return Json{{"type", "stake"}, {"multiplier", 1 + luck_.below(5)}, {"hand", state.at("hand")}};
  }
  if (state.at("stage") != "arranging" || state.at("arranged").at(seat) == true) return std::nullopt;
  if (luck_.one_in(20)) return Json{{"type", "hint"}};
  const auto row = [cards = state.at("cards").begin()](int from, int to) { return Json(cards + from, cards + to); };
  return Json{{"type", "arrange"},
              {"hand", state.at("hand")},
              {"front", row(0, 3)},
              {"middle", row(3, 8)},
              {"back", row(8, 13)}};
}

}  // namespace weiqian::simulation
