// RapidCheck prints its seed, and shrinks a failure to the shortest game that shows it.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "games/kit/testing/random_play.hpp"
#include "games/weiqian/rules/state.hpp"
#include "games/weiqian/tests/support.hpp"
#include "protocol/fairness/fair_stream.hpp"

namespace weiqian::games::dice {
namespace {

std::size_t any_from(std::size_t least, std::size_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

void require_134_sticks_and_528_columns(const State& state) {
  int sticks = 0;
  int columns = dali().columns(state.pool());
  for (Seat seat = 0; seat < state.seats(); ++seat) columns += state.columns(seat);
  for (Animal animal = 0; animal < dali().animals.size(); ++animal) {
    sticks += state.pool()[animal];
    for (Seat seat = 0; seat < state.seats(); ++seat) sticks += state.held(seat)[animal];
  }
  RC_ASSERT(sticks == 134 && columns == 528 && state.is_sound());
}

/// Leans on what fair dice seldom bring: special throws, straights, take-backs and leavers.
void disturb(State& state, std::uint8_t choice, Chance& luck) {
  const std::array<std::string_view, 4> rare{"444444", "333333", "123456", "123456"};
  const Seat seat = choice / 8U % state.seats();
  if (choice % 8 == 0 && state.playing().contains(seat)) {
    state.leave(seat);
  } else if (state.awaits_takeback()) {
    choice % 8 == 1 ? state.keep() : state.undo();
  } else if (choice % 8 < 3) {
    state.roll(dice_of(rare[choice / 8U % rare.size()]));
  } else {
    for (int throws = 0; throws < choice % 32 && state.next(); ++throws) state.roll(throw_dice(luck));
  }
}

RC_GTEST_PROP(WeiqianProperty, SticksAreConservedTurnsRiseAndEveryGameEnds,
              (const std::vector<std::uint8_t>& choices, unsigned seed, bool solo)) {
  FairStream luck(testing::secret_from(seed), {});
  State state(dali(), any_from(least_seats, most_seats), solo);
  state.begin(throw_for_places(state.seats(), std::nullopt, luck));
  Turn before = state.next().value();
  for (std::size_t step = 0; !state.result(); ++step) {
    RC_ASSERT(step < 5000U);
    if (step < choices.size()) {
      disturb(state, choices[step], luck);
    } else if (state.awaits_takeback()) {
      state.keep();
    } else {
      state.roll(throw_dice(luck));
    }
    require_134_sticks_and_528_columns(state);
    if (const auto next = state.next()) {
      RC_ASSERT(next->number > before.number || (next->number == before.number && next->seat == before.seat));
      before = *next;
    }
  }
}

RC_GTEST_PROP(WeiqianProperty, AVerdictNamesOnlyAnAnimalOnTheTable, (unsigned seed)) {
  FairStream luck(testing::secret_from(seed), {});
  const Animals on_table(any_from(1, 1023));
  for (int throws = 0; throws < 100; ++throws) {
    const Verdict verdict = judge_first(dali(), on_table, Combination(throw_dice(luck)));
    if (verdict.animal) RC_ASSERT(on_table.test(*verdict.animal));
    RC_ASSERT(verdict.outcome != Outcome::chance || dali().phase(on_table) == Phase::split);
  }
}

RC_GTEST_PROP(WeiqianProperty, ADamagedRulesetIsReadOrRefusedAsBadRules, ()) {
  std::string source = bundled(1)->source();
  source[any_from(0, source.size() - 1)] = *rc::gen::elementOf(std::string("0149xbn \"=\n-"));
  try {
    RC_ASSERT(game().read_rules(source)->source() == source);
  } catch (const BadRules& error) {
    const std::string_view message = error.what();
    RC_ASSERT(message.starts_with("line ") || message.starts_with("the file needs"));
  }
}

}  // namespace
}  // namespace weiqian::games::dice
