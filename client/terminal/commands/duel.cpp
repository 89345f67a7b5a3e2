// Two bots on mirrored deals: each game is played twice with the seats swapped, so the luck of the cards cancels out.

#include "client/terminal/commands/tools.hpp"
#include "client/terminal/duel/duellist.hpp"
#include "client/terminal/duel/estimate.hpp"
#include "client/terminal/game/catalog.hpp"
#include "client/terminal/game/game_module.hpp"
#include "client/terminal/system/console.hpp"
#include "client/terminal/text/refusals.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::terminal {
namespace {

using Seating = std::array<Duellist, 2>;

/// A table for two of the first bundled game that takes skill.
games::Setup duel_setup(const DuelOptions& options, Language say) {
  std::vector<std::string> ids;
  for (const auto& rules : bundled_registry().rulesets()) {
    if (!rules->game().takes_skill()) continue;
    ids.push_back(rules->id());
    if (!options.ruleset.empty() && rules->id() != options.ruleset) continue;
    try {
      const std::string chosen =
          rules->read_options(options.table_options ? options.table_options.json() : Json::object());
      return {
          .rules = rules, .mode = Mode::private_table, .seats = 2, .options = chosen, .engine = rules->game().engine()};
    } catch (const Refusal& refusal) {
      throw Failure("--option: " + refusal_text(say, refusal, module_for(rules->game().id()).refusals),
                    ExitStatus::usage);
    }
  }
  throw Failure(say("--ruleset must be one of {}", "--ruleset 只能是 {}", name_list(say, ids)), ExitStatus::usage);
}

/// What one game came to, by seat.
struct GameTally {
  int hands = 0;
  std::array<int, 2> scores{};
  std::array<int, 2> fouls{};
};

/// The duel so far. `fouls` is by bot.
struct DuelTally {
  std::string seed;
  int hands = 0;
  Estimate points{};
  std::array<int, 2> fouls{};
};

/// Counts the showdown that the last move brought, if it brought one.
void count_showdown(const games::Playthrough& play, GameTally& tally) {
  const JsonValue showdown = JsonValue(play.match().state({}))["showdown"];
  if (showdown["hand"].number() <= tally.hands) return;
  tally.hands = showdown["hand"].number();
  for (const JsonValue& shown : showdown["seats"].items()) {
    if (shown["foul"].flag()) ++tally.fouls.at(sdk::read_seat(shown["seat"]));
  }
}

GameTally play_duel_game(const games::Setup& setup, Seating& seats, const DuelTally& duel, Language say) {
  games::Playthrough play(setup, sha256(fmt::format("{} {}", duel.seed, duel.points.count())));
  play.start({"", ""});
  GameTally tally;
  while (!play.result()) {
    throw_if_interrupted();
    const Seat seat = play.match().awaited().seats.front();
    try {
      seats.at(seat).move(play, seat);
    } catch (const Failure& failure) {
      throw Failure(say("In hand {} of --seed {}: {}", "第 {} 手（--seed {}）：{}", duel.hands + tally.hands + 1,
                        duel.seed, failure.what()),
                    failure.status);
    }
    count_showdown(play, tally);
  }
  tally.scores = {static_cast<int>(play.match().score(0)), static_cast<int>(play.match().score(1))};
  return tally;
}

Lines duel_report(const DuelOptions& options, const DuelTally& duel, Language say) {
  const Estimate& points = duel.points;
  const std::string& ahead = options.bots.at(points.mean() > 0 ? 0 : 1);
  return {say("`{}` against `{}`: {} hands, seed {}", "`{}` 对 `{}`：{} 手，种子 {}", options.bots[0], options.bots[1],
              duel.hands, duel.seed),
          say("Fouls: {} against {}", "相公：{} 手对 {} 手", duel.fouls[0], duel.fouls[1]),
          {say("{:+.3f} points a hand (95% confidence interval: {:+.3f} to {:+.3f})",
               "每手 {:+.3f} 分（95% 置信区间：{:+.3f} 到 {:+.3f}）", points.mean(), points.mean() - points.margin(),
               points.mean() + points.margin()),
           Style::strong},
          std::abs(points.mean()) > points.margin()
              ? say("`{}` is the stronger.", "`{}` 更强。", ahead)
              : say("These hands do not tell them apart.", "这些牌还分不出高下。")};
}

}  // namespace

int run_duel(const DuelOptions& options, Language say) {
  const games::Setup setup = duel_setup(options, say);
  const auto bot = [&](std::size_t which) {
    return Duellist(options.bots.at(which), from_seconds(options.move_seconds), say);
  };
  // Each table has its own copy of each bot, or a bot would know its opponent's cards from having just held them.
  Seating table{bot(0), bot(1)};
  Seating mirror{bot(1), bot(0)};

  DuelTally duel{.seed = options.seed.empty() ? sdk::fresh_entropy().substr(0, 16) : options.seed};
  while (duel.hands < options.hands || duel.points.count() < Estimate::least_samples) {
    const GameTally first = play_duel_game(setup, table, duel, say);
    duel.hands += first.hands;
    const GameTally second = play_duel_game(setup, mirror, duel, say);
    duel.hands += second.hands;
    duel.points.add(static_cast<double>(first.scores[0] + second.scores[1]) / (first.hands + second.hands));
    duel.fouls[0] += first.fouls[0] + second.fouls[1];
    duel.fouls[1] += first.fouls[1] + second.fouls[0];
  }
  if (options.json) {
    const Estimate& points = duel.points;
    const Json interval = Json::array({points.mean() - points.margin(), points.mean() + points.margin()});
    print_json(JsonValue(Json{{"hands", duel.hands},
                              {"seed", duel.seed},
                              {"points_per_hand", points.mean()},
                              {"interval", interval},
                              {"fouls", duel.fouls}}));
  } else {
    print(duel_report(options, duel, say));
  }
  return 0;
}

}  // namespace weiqian::terminal
