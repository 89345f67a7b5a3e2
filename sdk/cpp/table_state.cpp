#include "sdk/cpp/table_state.hpp"

#include <algorithm>

namespace weiqian::sdk {
namespace {

std::optional<Seat> read_optional_seat(const JsonValue& seat) {
  return seat ? std::optional(read_seat(seat)) : std::nullopt;
}

void read_seating(TableState& table, const JsonValue& message) {
  table.seating_open = message["seating"].text() == "open";
  table.opener = read_optional_seat(message["opener"]);
  table.seats.clear();
  for (const JsonValue& seat : message["seats"].items()) table.seats.push_back(read_occupant(seat));
  table.expected.clear();
  for (const JsonValue& person : message["expected"].items()) table.expected.push_back(person["name"].text());
  if (message.has("idle_timeout_ms")) table.move_time = message["idle_timeout_ms"].duration().value_or(Duration());
}

Result read_result(const JsonValue& result) {
  Result read{result["reason"].text(), {}, read_optional_seat(result["leader"]), result["secret"].text()};
  for (const JsonValue& place : result["standings"].items()) {
    read.standings.push_back(
        {read_seat(place["seat"]), place["score"].number(), place["rank"].number(), place["won"].flag()});
  }
  return read;
}

}  // namespace

std::vector<Seat> Result::champions() const {
  std::vector<Seat> seats;
  for (const Standing& place : standings) {
    if (place.won && place.rank == 1) seats.push_back(place.seat);
  }
  return seats;
}

TableState TableState::read(const JsonValue& snapshot) {
  TableState table{.id = snapshot["table"].text(),
                   .seq = snapshot["seq"].integer(),
                   .game = snapshot["game"].text(),
                   .mode = snapshot["mode"].text(),
                   .ruleset = Text::read(snapshot["ruleset"]["name"]),
                   .ranked = snapshot["ranked"].flag(),
                   .scripted = snapshot["scripted"].flag() || snapshot["script"],
                   .code = snapshot["code"].text(),
                   .commitment = snapshot["commitment"].text(),
                   .you = read_seats(snapshot["you"]),
                   .tournament = snapshot["tournament"].text(),
                   .round = snapshot["round"].number()};
  read_seating(table, snapshot);
  if (snapshot.type() == "replay") return table;
  table.entropy = snapshot["entropy"].texts();
  table.started = !table.entropy.empty();
  if (snapshot["result"]) table.result = read_result(snapshot["result"]);
  return table;
}

void TableState::apply(const JsonValue& event) {
  const std::string type = event.type();
  seq = event["seq"].integer();
  if (type == "seats") {
    read_seating(*this, event);
  } else if (type == "started") {
    started = true;
    entropy = event["entropy"].texts();
    opener = read_optional_seat(event["opener"]);
  } else if (type == "left") {
    seats.at(read_seat(event["seat"])).left = true;
  } else if (type == "game_over") {
    result = read_result(event);
  }
}

bool TableState::is_renumbered_by(const JsonValue& event) const {
  return event.type() == "seats" && event["seats"].items().size() < seats.size() && !you.empty();
}

bool TableState::is_mine(Seat seat) const { return std::ranges::find(you, seat) != you.end(); }

bool TableState::goes_on() const {
  const auto person_stays = [](const SeatState& seat) { return !seat.left && !seat.bot; };
  return !result && std::ranges::count(seats, false, &SeatState::left) > 1 && std::ranges::any_of(seats, person_stays);
}

SeatState read_occupant(const JsonValue& seat) {
  return {.name = seat["name"].text(),
          .username = seat["username"].text(),
          .deleted = seat["deleted"].flag(),
          .bot = seat["bot"].flag(),
          .connected = seat["connected"].flag(),
          .left = seat["left"].flag(),
          .ready = seat["ready"].flag(),
          .on_auto = seat["auto"].flag(),
          .host = seat["host"].flag(),
          .stalled = seat["stalled"].flag()};
}

Seat read_seat(const JsonValue& seat) { return static_cast<Seat>(seat.number()); }

std::vector<Seat> read_seats(const JsonValue& seats) {
  std::vector<Seat> all;
  for (const JsonValue& seat : seats.items()) all.push_back(read_seat(seat));
  return all;
}

}  // namespace weiqian::sdk
