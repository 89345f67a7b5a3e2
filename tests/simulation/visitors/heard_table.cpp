#include "tests/simulation/visitors/heard_table.hpp"

namespace weiqian::simulation {
namespace {

/// A snapshot shows the time that is left, and an event the time that there was.
Json without_clocks(Json value) {
  if (!value.is_object()) return value;
  value.erase("timeout_ms");
  if (value.contains("next")) value["next"] = without_clocks(value["next"]);
  return value;
}

/// A finished game is shown with the names that its players have now.
Json without_names(Json seats) {
  for (Json& seat : seats) {
    for (const char* key : {"name", "username", "deleted"}) seat.erase(key);
  }
  return seats;
}

}  // namespace

HeardTable::HeardTable(const Json& snapshot)
    : held_(snapshot),
      model_(&games::testing::client_model_of(at("game").get_ref<const std::string&>())),
      epoch_(at("epoch")),
      seq_(at("seq")) {
  for (const Json& seat : at("you")) own_seats_.insert(seat);
  require(model_->is_conserved(at("state")), "sticks and points are conserved in a snapshot");
}

bool HeardTable::check_against(const HeardTable& later) const {
  const std::string id = at("table");
  require(std::pair(epoch_, seq_) <= std::pair(later.epoch_, later.seq_) || later.over(), "a table never goes back",
          id);
  require(!over() || later.at("result") == at("result"), "a game ends once", id);
  require(at("seating") == "open" || later.at("seating") == "closed", "closed seating stays closed", id);
  require(at("status") == "waiting" || later.at("entropy") == at("entropy"), "a game starts once", id);
  if (at("seating") == "closed") {
    for (std::size_t seat = 0; seat < at("seats").size(); ++seat) {
      for (const char* flag : {"ready", "left"}) {
        require(at("seats")[seat].at(flag) <= later.at("seats").at(seat).at(flag), "what a seat was seen to do stands",
                id);
      }
    }
  }
  if (epoch_ != later.epoch_ || seq_ != later.seq_ || own_seats_ != later.own_seats_) return false;
  for (const char* key : {"seating", "seats", "idle_timeout_ms", "status", "entropy", "opener", "state", "result"}) {
    const auto lasting = over() && std::string_view(key) == "seats" ? without_names : without_clocks;
    if (lasting(at(key)) == lasting(later.at(key))) continue;
    require(false, "a snapshot equals the events before it", id + " " + at(key).dump() + " " + later.at(key).dump());
  }
  return true;
}

void HeardTable::apply(const Json& event) {
  require(!over(), "nothing follows `game_over`", at("table").get_ref<const std::string&>());
  seq_ = event.at("seq");
  const auto& type = event.at("type").get_ref<const std::string&>();
  const bool unseats = type == "left" && at("seating") == "open";
  if (unseats) {
    unseated_ = own_seats_.contains(event.at("seat"));
    return;
  }
  apply_to_table(type, event);
  model_->apply(held_["state"], event);
  require(model_->is_conserved(at("state")), "sticks and points are conserved by every event", type);
}

/// Seats are numbered anew when somebody leaves an open table.
void HeardTable::find_own_seat(const Json& seats) {
  const Json player = own_seat().at("player");
  own_seats_ = {};
  for (const Json& seat : seats) {
    if (seat.at("player") == player) own_seats_.insert(seat.at("seat"));
  }
}

void HeardTable::apply_to_table(const std::string& type, const Json& event) {
  const auto copy = [&](Json& to, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (event.contains(key)) to[key] = event.at(key);
    }
  };
  if (type == "seats") {
    if (at("seating") == "open" && !own_seats_.empty()) find_own_seat(event.at("seats"));
    copy(held_, {"seats", "seating", "opener", "state", "idle_timeout_ms", "expected"});
  } else if (type == "started") {
    copy(held_, {"entropy", "opener"});
    held_["status"] = "playing";
  } else if (type == "left") {
    held_["seats"].at(event.at("seat").get<Seat>())["left"] = true;
  } else if (type == "game_over") {
    copy(held_["result"], {"reason", "standings", "leader", "secret"});
    held_["status"] = "over";
  }
}

}  // namespace weiqian::simulation
