#include "games/weiqian/wire/views.hpp"

#include <fmt/format.h>

#include "protocol/json/values.hpp"

namespace weiqian::games::dice {

std::bitset<6> scoring_dice(const Throw& thrown) {
  std::bitset<6> places;
  if (thrown.verdict.rule == nullptr) return places;
  Tally wanted = thrown.verdict.rule->throws.scoring(Combination(thrown.dice));
  for (std::size_t at = 0; at < thrown.dice.size(); ++at) {
    if (wanted[thrown.dice[at]] == 0) continue;
    --wanted[thrown.dice[at]];
    places.set(at);
  }
  return places;
}

Json animal_view(const AnimalRule& animal) {
  return {{"id", animal.id}, {"name", animal.name}, {"sticks", animal.sticks}, {"columns", animal.columns}};
}

std::string animals_text(const Ruleset& rules) {
  Json animals = Json::array();
  for (const AnimalRule& animal : rules.animals) animals.push_back(animal_view(animal));
  return animals.dump();
}

ObjectText sticks_view(const Ruleset& rules, const Sticks& sticks) {
  ObjectText counts;
  for (Animal animal = 0; animal < rules.animals.size(); ++animal) {
    if (sticks[animal] > 0) counts.add(rules.animals[animal].id, sticks[animal]);
  }
  return counts;
}

std::optional<ObjectText> next_view(const std::optional<Turn>& next, const View& view) {
  if (!next) return std::nullopt;
  return ObjectText().add("seat", next->seat).add("turn", next->number).add("timeout_ms", view.timeout);
}

ObjectText throw_view(const Ruleset& rules, const Throw& thrown) {
  std::vector<std::size_t> scoring;
  const auto places = scoring_dice(thrown);
  for (std::size_t at = 0; at < places.size(); ++at) {
    if (places[at]) scoring.push_back(at);
  }
  ObjectText fields;
  fields.add("turn", thrown.turn.number).add("seat", thrown.turn.seat).add("dice", thrown.dice);
  fields.add("outcome", name_of(thrown.verdict.outcome)).add("scoring", scoring).add("second", thrown.second);
  if (thrown.verdict.animal) fields.add("animal", rules.animals[*thrown.verdict.animal].id);
  return fields;
}

std::string state_view(const State& state, const View& view) {
  const Ruleset& rules = state.rules();
  ObjectText pool;
  for (Animal animal = 0; animal < rules.animals.size(); ++animal) {
    pool.add(rules.animals[animal].id, state.pool()[animal]);
  }
  std::optional<ObjectText> chance;
  if (const auto animal = state.chance()) {
    chance.emplace().add("seat", state.next()->seat).add("animal", rules.animals[*animal].id);
  }
  const SeatSet seats = SeatSet::first(state.seats());
  return ObjectText()
      .add("animals", JsonText{rules.animals_json})
      .add("pool", pool)
      .add_each("sticks", seats, [&](Seat seat) { return sticks_view(rules, state.held(seat)); })
      .add_each("columns", seats, [&](Seat seat) { return state.columns(seat); })
      .add("threshold", state.threshold())
      .add("phase", name_of(state.phase()))
      .add("opening", state.opening().dice)
      .add("order", state.opening().order)
      .add("next", next_view(state.next(), view))
      .add("chance", chance)
      .add("takeback", state.awaits_takeback())
      .add("last", state.last() ? std::optional(throw_view(rules, *state.last())) : std::nullopt)
      .take();
}

std::vector<Text> summary_view(const State& state) {
  std::vector<Text> lines;
  if (const auto& last = state.last()) {
    const std::string dice = fmt::format("{}", fmt::join(last->dice, " "));
    Text& line = lines.emplace_back(Text{"Last throw: " + dice, "上一掷：" + dice});
    if (last->verdict.outcome == Outcome::caught) {
      const Text& animal = state.rules().animals[last->verdict.animal.value()].name;
      line = {line.en + ", " + animal.en, line.zh + "，" + animal.zh};
    }
  }
  const int left = state.rules().columns(state.pool());
  lines.push_back({fmt::format("Columns on the table: {}", left), fmt::format("桌上还有 {} 柱", left)});
  if (const auto most = state.threshold()) {
    lines.push_back({fmt::format("More than {} columns wins", *most), fmt::format("超过 {} 柱获胜", *most)});
  }
  return lines;
}

}  // namespace weiqian::games::dice
