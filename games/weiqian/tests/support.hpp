#pragma once

#include <algorithm>

#include "games/kit/registry.hpp"
#include "games/kit/tests/refusal_of.hpp"
#include "games/weiqian/wire/game.hpp"
#include "games/weiqian/wire/ruleset_reader.hpp"

namespace weiqian::games::dice {

inline std::shared_ptr<const Rules> bundled(std::size_t index = 0) { return game().bundled_rules().at(index); }

inline const Registry& registry() {
  static const Registry alone(std::array{&game()});
  return alone;
}

inline const Ruleset& dali() {
  static const Ruleset rules = read_ruleset(Entry::parse(bundled()->source()));
  return rules;
}

inline Animal animal_of(std::string_view id) {
  return static_cast<Animal>(std::ranges::find(dali().animals, id, &AnimalRule::id) - dali().animals.begin());
}

inline Dice dice_of(std::string_view faces) {
  Dice dice{};
  std::ranges::transform(faces, dice.begin(), [](char face) { return static_cast<Face>(face - '0'); });
  return dice;
}

/// The source of `dali`, with the first `from` changed.
inline std::string dali_with(std::string_view from, std::string_view to) {
  std::string source = bundled()->source();
  return source.replace(source.find(from), from.size(), to);
}

}  // namespace weiqian::games::dice
