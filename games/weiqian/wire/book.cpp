#include "games/weiqian/wire/book.hpp"

#include <fmt/format.h>

#include "games/weiqian/rules/odds.hpp"
#include "games/weiqian/rules/wording.hpp"
#include "games/weiqian/wire/views.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

using enum Authority;

class BookSection {
 public:
  BookSection(std::string_view id, std::string en, std::string zh)
      : json_{{"id", id}, {"title", Text{std::move(en), std::move(zh)}}, {"rules", Json::array()}} {}

  BookSection& add(Authority authority, std::string en, std::string zh) {
    json_["rules"].push_back({{"text", Text{std::move(en), std::move(zh)}}, {"standing", name_of(authority)}});
    return *this;
  }
  const Json& json() const { return json_; }

 private:
  Json json_;
};

// The sections are read in the order in which they stand here, and none uses a term that a later one defines.

Json play_section(const Ruleset& rules) {
  int sticks = 0;
  for (const AnimalRule& animal : rules.animals) sticks += animal.sticks;
  const int columns = rules.columns(rules.all_sticks());
  const AnimalRule& least = rules.animals.back();
  const Text call = call_of(least.throws.patterns().front());
  BookSection section("play", "How to play and win", "怎么玩，怎么赢");
  section
      .add(rules.authority,
           fmt::format("On the table lie {} bamboo sticks. Each bears an animal and its worth, which is counted in "
                       "columns: {} columns in all.",
                       sticks, columns),
           fmt::format("桌上有{}支竹签，每支画着一种动物，写着它的分值。分值的单位叫“柱”，合计{}柱。", sticks, columns))
      .add(attested,
           fmt::format("Take turns to throw six dice. The right dice catch a stick, as {} catches the {}. A throw that "
                       "catches nothing is a miss.",
                       call.en, least.name.en),
           fmt::format("大家轮流掷六颗骰子。点数对了就猎得一支签，比如{}得{}；什么也没得到，叫“落空”。", call.zh,
                       least.name.zh))
      .add(attested,
           fmt::format("Play ends with the last stick. You win if you hold more columns than the threshold, a number "
                       "set by how many are playing: {} for two, {} for four. Several may win, or nobody.",
                       rules.thresholds[2].more_than, rules.thresholds[4].more_than),
           fmt::format("签取完，一局结束。手里的柱数超过“门槛”就赢。门槛按人数定：两人是{}柱，四人是{}柱。"
                       "可能几家都赢，也可能没有人赢。",
                       rules.thresholds[2].more_than, rules.thresholds[4].more_than))
      .add(attested, "Weiqian is played at New Year by the Bai of Dali, in Yunnan. There are no stakes.",
           "围签是云南大理白族过年时玩的游戏，不下赌注。");
  if (rules.authority == house) {
    section.add(house, "This ruleset is a house variant, not the traditional game.",
                "本套规则是自订玩法，并非传统规则。");
  }
  return section.json();
}

Json throws_section() {
  return BookSection("throws", "Sticks and throws", "签与点数")
      .add(attested, "The 4 and the 1 are the red faces, and 2, 3, 5 and 6 the black ones.",
           "4点和1点（幺）是红点，2、3、5、6是黑点。")
      .add(filled, "A pair is two dice alike, and a triple is three. More alike than a rule asks for do no harm.",
           "两颗点数相同叫“一对”，三颗相同叫“三同”。相同的骰子多于所需也算。")
      .add(filled,
           "A throw catches one stick at most: that of the first animal in the rule book's list that the dice show. "
           "If its sticks are all gone, go on down the list.",
           "每掷最多得一支签：点数符合几种动物的，取规则里排在最前的那种。它的签已经取完，就接着往下找。")
      .json();
}

Json phases_section(const Ruleset& rules) {
  std::vector<std::string_view> en;
  std::vector<std::string_view> zh;
  for (Animal animal = 0; animal < rules.animals.size(); ++animal) {
    if (!rules.main_animals[animal]) continue;
    en.emplace_back(rules.animals[animal].name.en);
    zh.emplace_back(rules.animals[animal].name.zh);
  }
  BookSection section("phases", "The two phases", "正掷与分掷");
  if (en.empty()) {
    section.add(house, "This ruleset skips the game's main phase, and is all played in the next, the split phase.",
                "本套规则跳过前一段“正掷”，整局都按后一段“分掷”来玩。");
  } else {
    section.add(
        rules.authority,
        fmt::format("While any {} is on the table, it is the main phase, with one throw a turn. After that "
                    "comes the split phase, unless a player leaves and such a stick is put back.",
                    fmt::join(en, " or ")),
        fmt::format("桌上还有{}时叫“正掷”，每人每轮掷一次；取完以后叫“分掷”。有人离桌把这些签放回来，就恢复正掷。",
                    fmt::join(zh, "或")));
  }
  const Text second = in_words(rules.second_throw.throws);
  return section
      .add(rules.second_throw.authority,
           fmt::format("In the split phase, a near miss earns a chance at one animal still on the table: you make a "
                       "second throw at once, and the animal is yours if the dice show at least {}.",
                       second.en),
           fmt::format("分掷时，差一点的点数能换来一次“机会”，目标是桌上还有的某种动物：马上再掷一次，叫“补掷”，"
                       "只要有{}，就得到它。",
                       second.zh))
      .add(filled,
           "Dice that fit several chances earn the one that the rule book lists first. A second throw catches no other "
           "animal and earns no further chance.",
           "点数符合几种机会的，只算规则里排在最前的那种。补掷得不到别的动物，也不会再得机会。")
      .json();
}

Json specials_section(const Ruleset& rules) {
  BookSection section("specials", "Special throws", "特殊点数");
  for (const SpecialRule& special : rules.specials) {
    const Text shows = in_words(special.throws);
    if (special.outcome == Outcome::grand_slam) {
      section.add(
          special.authority,
          fmt::format("Grand slam, {}: the thrower takes every stick, even from other players, and wins.", shows.en),
          fmt::format("大满贯（{}）：连别人手里的签也全部收走，立即获胜。", shows.zh));
    } else {
      section.add(
          special.authority,
          fmt::format("Sweep, {}: the thrower takes what is left on the table, and the game is scored.", shows.en),
          fmt::format("一扫光（{}）：收走桌上剩下的签，随即结算。", shows.zh));
    }
  }
  if (!rules.specials.empty()) {
    section.add(attested, "These come before all other rules, on every throw.",
                "不论哪一掷，特殊点数都优先于其他规则。");
  }
  if (const auto& slam = rules.slam_chance) {
    const Text shows = in_words(slam->throws);
    const Text& name = rules.animals[slam->animal].name;
    section.add(
        slam->authority,
        fmt::format("In the split phase, while the {} is on the table, {} earns a chance at it in place of any "
                    "catch. The same again on the second throw is a grand slam, and takes every stick there is.",
                    name.en, shows.en),
        fmt::format("分掷时若{0}还在桌上，掷出{1}不取别的签，而是得到一次猎{0}的机会；"
                    "补掷再出同样的点数，就是大满贯，所有的签都归你。",
                    name.zh, shows.zh));
  }
  return section
      .add(attested,
           "Playing alone against bots, you may take back a special throw that ends the game, whoever threw it. That "
           "seat then throws again.",
           "单人对电脑时，不论谁掷出结束本局的特殊点数，你都可以“悔掷”：这一掷不算，由原来那一家重掷。")
      .json();
}

Json order_section() {
  return BookSection("order", "Order, ranks and leaving", "先后、名次与离桌")
      .add(attested, "One die each settles the order of play, highest first, and lots settle a tie.",
           "开局每人先掷一颗骰子，点大者先，同点抽签定先后。")
      .add(filled,
           "Equal columns share a rank. The leader is whoever has the most columns, or among equals throws earliest.",
           "柱数相同，名次并列。柱数最多的叫“头名”；一样多时，掷序在前的为头名。")
      .add(attested, "In a rematch the last game's leader throws first.", "再来一局时，上局的头名先掷。")
      .add(
          attested,
          "To leave an online game, or to let your time run out, is to lose. Your sticks go back on the table, and the "
          "others play for the threshold of one seat fewer.",
          "联网对局中途离桌或超时不掷，判负。手里的签放回桌上，其余的人按少一人的门槛继续。")
      .add(filled, "Leavers rank last. A player left alone wins at once.", "离桌者名次垫底。只剩一人时，此人立即获胜。")
      .add(filled,
           "Nobody can move your rating by leaving. The dice are fixed when play begins, so the server plays a ranked "
           "game out as if all had stayed, and rates you by that. Your totals follow the game as it really ended, and "
           "the leaver is rated by a loss.",
           "别人离桌不会左右你的评分。骰子在开局时就已定下，排位对局有人离桌，服务器会按无人离桌把这一局推演到底，"
           "留下的人按推演结果计评分。战绩仍按实际结果记，离桌者按负计。")
      .add(filled,
           "If five of your throws in one ranked game each take more than half your time, the server throws for you "
           "until that game ends. You lose nothing, since a throw holds no choice.",
           "一局排位对局里，有五次掷骰用时超过限时的一半，这一局余下的骰子就由服务器托管代掷。"
           "掷骰没有选择，所以并不吃亏。")
      .json();
}

Json standings_section() {
  return BookSection("sources", "Where the rules come from", "规则的来历")
      .add(attested, "Stated in the published description of the game (王嘉秀楠, after 张镇泰, 2010).",
           "见于已发表的记述（王嘉秀楠，据张镇泰，2010年）。")
      .add(kin, "Borrowed from Xăm hường, a related game of Huế, where that description is silent.",
           "记述未提，借自越南顺化的同类游戏 Xăm hường。")
      .add(filled, "Our choice, to fill a gap in the sources.", "资料缺漏之处，由我们补定。")
      .add(house, "Made up by the author of this ruleset.", "本套规则的作者自订。")
      .json();
}

/// With these a client can tell why a throw paid what it did, and what it would have paid on a fuller table.
Json patterns_view(const Throws& throws) {
  Json patterns = Json::array();
  for (const Pattern& pattern : throws.patterns()) {
    Json groups = Json::array();
    for (const Group& group : pattern.groups()) {
      Json faces = Json::array();
      for (Face face = 1; face <= 6; ++face) {
        if (group.takes(face)) faces.push_back(face);
      }
      groups.push_back({{"count", group.count}, {"faces", std::move(faces)}});
    }
    patterns.push_back({{"name", call_of(pattern)}, {"groups", std::move(groups)}});
  }
  return patterns;
}

Json rule_row(const Ruleset& rules, Animals on_table, const Rule& rule) {
  return {{"shows", in_words(rule.throws)},
          {"patterns", patterns_view(rule.throws)},
          {"example", example_of(rules, on_table, rule)},
          {"standing", name_of(rule.authority)},
          {"odds", odds_of(rules, on_table, rule)}};
}

}  // namespace

Json rule_book(const Ruleset& rules) {
  const Animals full = rules.all_sticks().kinds();
  Json book = {{"outcomes", outcome_count}, {"chances", Json::array()}, {"specials", Json::array()}};
  for (const AnimalRule& animal : rules.animals) {
    book["animals"].emplace_back(animal_view(animal)).update(rule_row(rules, full, animal));
  }
  const auto add_chance = [&](const ChanceRule& chance) {
    book["chances"].emplace_back(rule_row(rules, only(chance.animal), chance))["animal"] =
        rules.animals[chance.animal].id;
  };
  if (rules.slam_chance) {
    add_chance(*rules.slam_chance);
    book["chances"].back()["slam"] = true;
  }
  for (const ChanceRule& chance : rules.chances) add_chance(chance);
  const bool has_chances = !book.at("chances").empty();
  if (has_chances) {
    book["second_throw"] = {{"shows", in_words(rules.second_throw.throws)},
                            {"patterns", patterns_view(rules.second_throw.throws)}};
  }
  for (const SpecialRule& special : rules.specials) {
    book["specials"].emplace_back(rule_row(rules, full, special))["outcome"] = name_of(special.outcome);
  }
  for (const Outcome outcome : {Outcome::miss, Outcome::sweep, Outcome::grand_slam}) {
    book["odds"][name_of(outcome)] = odds_of(rules, full, outcome);
  }
  book["odds"]["second_throw"] = second_throw_odds(rules);
  for (std::size_t seats = least_seats; seats <= most_seats; ++seats) {
    const Threshold& threshold = rules.thresholds[seats];
    book["thresholds"].push_back(
        {{"seats", seats}, {"more_than", threshold.more_than}, {"standing", name_of(threshold.authority)}});
  }

  Json& sections = book["sections"] = Json::array({play_section(rules), throws_section()});
  if (has_chances) sections.push_back(phases_section(rules));
  if (!rules.specials.empty() || rules.slam_chance) sections.push_back(specials_section(rules));
  sections.push_back(order_section());
  sections.push_back(standings_section());
  return book;
}

}  // namespace weiqian::games::dice
