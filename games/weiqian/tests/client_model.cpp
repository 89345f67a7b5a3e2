#include "games/weiqian/tests/client_model.hpp"

#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

void copy_fields(Json& to, const Json& from, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (from.contains(key)) to[key] = from.at(key);
  }
}

void add_sticks(Json& heap, const Json& sticks) {
  for (const auto& [animal, count] : sticks.items()) {
    if (count != 0) heap[animal] = heap.value(animal, 0) + count.get<int>();
  }
}

void return_sticks(Json& state, std::size_t seat) {
  add_sticks(state["pool"], state["sticks"][seat]);
  state["sticks"][seat] = Json::object();
  state["columns"][seat] = 0;
}

void apply_rolled(Json& state, const Json& event) {
  const std::size_t seat = event.at("seat");
  const auto& outcome = event.at("outcome").get_ref<const std::string&>();
  if (outcome == "catch") {
    const auto& animal = event.at("animal").get_ref<const std::string&>();
    state["pool"][animal] = state["pool"][animal].get<int>() - 1;
    add_sticks(state["sticks"][seat], {{animal, 1}});
  }
  if (outcome == "grand_slam") {
    for (std::size_t other = 0; other < state["sticks"].size(); ++other) return_sticks(state, other);
  }
  if (outcome == "grand_slam" || outcome == "sweep") {
    add_sticks(state["sticks"][seat], state["pool"]);
    for (Json& count : state["pool"]) count = 0;
  }
  state["columns"][seat] = event.at("columns");
  state["chance"] = outcome == "chance" ? Json{{"seat", seat}, {"animal", event.at("animal")}} : Json();
  state["takeback"] = event.value("takeback", false);
  copy_fields(state, event, {"phase", "next"});
  copy_fields(state["last"] = Json::object(), event,
              {"turn", "seat", "dice", "outcome", "animal", "scoring", "second"});
}

void apply_left(Json& state, const Json& event) {
  const std::size_t seat = event.at("seat");
  add_sticks(state["pool"], event.at("returned"));
  state["sticks"][seat] = Json::object();
  state["columns"][seat] = 0;
  std::erase(state["order"].get_ref<Json::array_t&>(), Json(seat));
  if (state["chance"].is_object() && state["chance"]["seat"] == seat) state["chance"] = nullptr;
  state["takeback"] = false;
  copy_fields(state, event, {"threshold", "phase", "next"});
}

void apply_event(Json& state, const Json& event) {
  const auto& type = event.at("type").get_ref<const std::string&>();
  if (type == "rolled") apply_rolled(state, event);
  if (type == "started") copy_fields(state, event, {"opening", "order", "next"});
  if (type == "undone") state = event.at("state");
  if (type == "left" && event.contains("returned")) apply_left(state, event);
  if (type == "game_over") state.update({{"next", nullptr}, {"chance", nullptr}, {"takeback", false}});
}

bool holds_every_stick(const Json& state) {
  std::vector<int> columns(state.at("sticks").size());
  for (const Json& animal : state.at("animals")) {
    const auto& id = animal.at("id").get_ref<const std::string&>();
    int found = state.at("pool").at(id);
    if (found < 0) return false;
    for (std::size_t seat = 0; seat < columns.size(); ++seat) {
      const int held = state.at("sticks")[seat].value(id, 0);
      found += held;
      columns[seat] += held * animal.at("columns").get<int>();
    }
    if (found != animal.at("sticks")) return false;
  }
  return state.at("columns") == columns;
}

}  // namespace

testing::ClientModel client_model() { return {apply_event, holds_every_stick}; }

}  // namespace weiqian::games::dice
