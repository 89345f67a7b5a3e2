#include "games/thirteen/tests/client_model.hpp"

#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {
namespace {

void copy_fields(Json& to, const Json& from, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (from.contains(key)) to[key] = from.at(key);
  }
}

void begin_stage(Json& state, const Json& event, const char* stage) {
  state.update({{"stage", stage}, {"cards", nullptr}, {"rows", nullptr}});
  for (Json& arranged : state["arranged"]) arranged = false;
  copy_fields(state, event, {"hand", "banker", "timeout_ms", "cards"});
}

void apply_event(Json& state, const Json& event) {
  const auto& type = event.at("type").get_ref<const std::string&>();
  if (type == "staking") {
    begin_stage(state, event, "staking");
    for (Json& multiplier : state["multipliers"]) multiplier = nullptr;
  }
  if (type == "staked") state["multipliers"][event.at("seat").get<std::size_t>()] = event.at("multiplier");
  if (type == "dealt") begin_stage(state, event, "arranging");
  if (type == "arranged") {
    state["arranged"][event.at("seat").get<std::size_t>()] = true;
    copy_fields(state, event, {"rows"});
  }
  if (type == "showdown") {
    Json showdown = Json::object();
    copy_fields(showdown, event, {"hand", "seats", "payments"});
    if (!state["banker"].is_null()) {
      showdown.update({{"banker", state["banker"]}, {"multipliers", Json::array_t(state["points"].size())}});
      for (const Json& shown : event.at("seats")) {
        const auto seat = shown.at("seat").get<std::size_t>();
        showdown["multipliers"][seat] = state["multipliers"][seat];
      }
    }
    state["showdown"] = std::move(showdown);
    for (const Json& shown : event.at("seats")) {
      Json& points = state["points"][shown.at("seat").get<std::size_t>()];
      points = points.get<int>() + shown.at("points").get<int>();
    }
  }
  if (type == "game_over") state.update({{"stage", "over"}, {"timeout_ms", nullptr}});
}

bool sums_to_zero(const Json& state) {
  int sum = 0;
  for (const Json& points : state.at("points")) sum += points.get<int>();
  return sum == 0;
}

}  // namespace

testing::ClientModel client_model() { return {apply_event, sums_to_zero}; }

}  // namespace weiqian::games::thirteen
