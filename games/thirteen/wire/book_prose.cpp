#include "games/thirteen/wire/book_prose.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/kit/match.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {
namespace {

using enum Authority;

/// One value of one of a table's options.
struct Setting {
  const char* option = nullptr;
  const char* value = nullptr;
};

constexpr Setting no_banker{"scoring", "all"};
constexpr Setting with_banker{"scoring", "banker"};

class Section {
 public:
  Section(const char* id, const char* en, const char* zh) : json_{{"id", id}, {"title", Text{en, zh}}} {}

  void add(Authority authority, std::string en, std::string zh, Setting only_with = {}) {
    Json rule{{"text", Text{std::move(en), std::move(zh)}}, {"standing", name_of(authority)}};
    if (only_with.option != nullptr) rule["options"][only_with.option] = only_with.value;
    json_["rules"].push_back(std::move(rule));
  }
  const Json& json() const { return json_; }

 private:
  Json json_;
};

std::string points_in_words(int points) { return fmt::format("{} point{}", points, points == 1 ? "" : "s"); }

bool has_bonuses(const Ruleset& ruleset) {
  return std::ranges::any_of(all_rows, [&](Row row) { return ruleset.pay(row).bonus(strongest_kind(row)) > 0; });
}

bool has_rewards(const Ruleset& ruleset) { return ruleset.shot != Reward() || ruleset.home_run != Reward(); }

/// Completes "What the loser owes ...".
Text reward_in_words(Reward reward) {
  if (reward.times == 1) {
    return {"goes up by " + points_in_words(reward.plus), fmt::format("另加 {} 分", reward.plus)};
  }
  Text words = reward.times == 2
                   ? Text{"is doubled", "翻倍"}
                   : Text{fmt::format("is multiplied by {}", reward.times), fmt::format("乘以 {}", reward.times)};
  if (reward.plus > 0) {
    words.en += ", and then goes up by " + points_in_words(reward.plus);
    words.zh += fmt::format("，再加 {} 分", reward.plus);
  }
  return words;
}

Section on_playing(const Ruleset& ruleset, Authority authority) {
  const auto stake = [&](Row row) { return ruleset.pay(row).stake; };
  Section section("play", "How to play and win", "怎么玩，怎么赢");
  section.add(
      common,
      "You are dealt thirteen cards. Unseen by the others, set them in three groups, called rows: three cards in "
      "front, five in the middle and five at the back.",
      "每人发十三张牌，各自暗中摆成三组，每组叫一“道”：头道三张，中道五张，尾道五张。");
  section.add(common, "Rows rank as in poker. Make your back the strongest, and your front the weakest.",
              "每道按扑克的规矩比大小。尾道要最大，头道要最小。");
  section.add(
      authority,
      fmt::format("Then all cards are turned over, and row meets row. The loser pays the winner {} for the front, {} "
                  "for the middle and {} for the back.",
                  points_in_words(stake(Row::front)), stake(Row::middle), stake(Row::back)),
      fmt::format("都摆好后一起亮牌，一道对一道比。输家付给赢家：头道 {} 分，中道 {} 分，尾道 {} 分。",
                  stake(Row::front), stake(Row::middle), stake(Row::back)));
  section.add(chosen, "Points add up from deal to deal. All who end the game above zero win.",
              "每次的得分累加，打完一局，总分大于零的都算赢。");
  return section;
}

Section on_terms(const Ruleset& ruleset) {
  Section section("terms", "Terms", "名词");
  section.add(common, "Hand: one deal, set and scored.", "一手：从发牌到算分的一轮。");
  section.add(common, "Showdown: the turning over and comparing of everybody's rows.", "比牌：各家亮出三道，比大小。");
  section.add(common, "Kind: what a row's cards make, such as a pair.", "牌型：一道牌凑成的样式，比如对子。");
  section.add(common, "Foul: rows that do not grow stronger from front to back.", "相公：三道没有摆成一道比一道大。");
  if (!ruleset.naturals.empty()) {
    section.add(common, "Natural: thirteen cards so rare that they win however they are set.",
                "报到：十三张凑成少见的特殊牌，怎么摆都赢。");
  }
  if (has_rewards(ruleset))
    section.add(common, "Shot: winning all three rows from one player.", "打枪：三道全赢一家。");
  if (ruleset.home_run != Reward()) {
    section.add(common, "Home run: shooting all three other players.", "全垒打：对其余三家都打枪。");
  }
  section.add(common, "Banker: at some tables, the one player whom all the others meet.",
              "庄家：有的牌桌设庄家，其余各家叫闲家，都只与庄家比。");
  section.add(common, "Multiplier: how many times over you win from the banker, or pay.",
              "倍数：闲家与庄家的输赢要乘的数。");
  return section;
}

Section on_setting(const Ruleset& ruleset, Authority authority) {
  Section section("setting", "Setting your cards", "摆牌");
  section.add(common, "Four players share one deck. The ace is high and the two is low.",
              "四人用一副牌。A 最大，2 最小。");
  section.add(chosen, "Two or three may play as well. Only points are at stake.", "两人或三人也可以玩。输赢只计分数。");
  section.add(common, "Of two rows of one kind, the cards that make it count first, then the rest from the top.",
              "牌型相同时，先比成型的牌，再由大到小比其余的牌。");
  if (ruleset.wheel == Wheel::lowest) {
    section.add(chosen, "A-2-3-4-5 is the lowest straight.", "A-2-3-4-5 是最小的顺子。");
  } else {
    section.add(authority, "A-2-3-4-5 is the second highest straight, or straight flush, below 10-J-Q-K-A.",
                "A-2-3-4-5 是第二大的顺子（同花顺也一样），仅次于 10-J-Q-K-A。");
  }
  section.add(common, "The front row can only be three of a kind, a pair or high card.", "头道只算三条、对子和散牌。");
  section.add(common,
              "Your back must beat your middle, and your middle your front, without regard to suits. If not, you foul.",
              "尾道须大于中道，中道须大于头道，不论花色；否则就是相公。");
  section.add(chosen, "A foul is accepted and scored. Rows cannot be changed once they are sent.",
              "相公的牌照样收下计分。出牌后不能再改。");
  return section;
}

void add_extras(Section& section, const Ruleset& ruleset, Authority authority) {
  if (has_bonuses(ruleset)) {
    section.add(authority, "Some kinds earn a bonus: a row that wins with one pays more, as the list of bonuses shows.",
                "有的牌型有加分：一道牌以这种牌型取胜，就按加分表所列的分数算。");
  }
  if (ruleset.majority > 0) {
    section.add(authority,
                fmt::format("Whoever wins more rows than the other gets {} more.", points_in_words(ruleset.majority)),
                fmt::format("赢的道数比对方多，另得 {} 分。", ruleset.majority));
  }
  if (ruleset.shot != Reward()) {
    const Text reward = reward_in_words(ruleset.shot);
    section.add(authority, fmt::format("After a shot, what the loser owes {}.", reward.en),
                fmt::format("被打枪的一家，要付的分{}。", reward.zh));
  }
  if (ruleset.home_run != Reward()) {
    const Text reward = reward_in_words(ruleset.home_run);
    section.add(authority, fmt::format("After a home run, what each of the three owes by then {}.", reward.en),
                fmt::format("全垒打时，三家各自要付的分在打枪之后再算一次：{}。", reward.zh));
    section.add(chosen, "A home run needs four players, and no banker.", "全垒打须有四家，且不设庄家。");
  }
  if (!has_rewards(ruleset)) return;
  section.add(chosen, "A tied row spoils a shot.", "有一道打和，就不算打枪。");
  if (!has_bonuses(ruleset) || std::max(ruleset.shot.times, ruleset.home_run.times) == 1) return;
  if (ruleset.bonuses == Bonuses::multiplied) {
    section.add(authority, "Bonuses are multiplied along with the rest.", "加分也一起翻。");
  } else {
    section.add(authority, "Bonuses are not multiplied, but added afterwards.", "加分不翻，最后另加。");
  }
}

void add_cost_of_foul(Section& section, const Ruleset& ruleset) {
  int points = ruleset.majority;
  for (const RowPay& pay : ruleset.rows) points += pay.stake;
  if (has_rewards(ruleset)) {
    section.add(chosen, "A foul loses all three rows, with all that the winner's rows earn, and so counts as shot.",
                "相公（倒水）三道全输，按对方各道应得的分照付，并算作被打枪。");
  } else if (has_bonuses(ruleset)) {
    section.add(chosen, "A foul loses all three rows, with the winner's bonuses.", "相公三道全输，对方的加分照付。");
  } else {
    section.add(common, fmt::format("A foul loses all three rows, which is {} points.", points),
                fmt::format("相公三道全输，共 {} 分。", points));
  }
  section.add(chosen, "Nothing passes between two fouls.", "两家都是相公，互不付分。");
}

Section on_scoring(const Ruleset& ruleset, Authority authority) {
  Section section("scoring", "Scoring", "计分");
  section.add(chosen, "Without a banker, everybody meets everybody.", "不设庄家时，每一家都与其余各家比牌。",
              no_banker);
  section.add(common, "With a banker, each other player meets only the banker, for a multiplier of their own choice.",
              "设庄家时，闲家只与庄家比牌，倍数由闲家自定。", with_banker);
  section.add(chosen,
              "A multiplier is 1 to 5, named before the deal. The first seat banks first, then each player in turn.",
              "倍数为 1 至 5，发牌前报出。第一个座位先坐庄，之后依次轮庄。", with_banker);
  add_extras(section, ruleset, authority);
  add_cost_of_foul(section, ruleset);
  section.add(common,
              "A table may name one card as the horse. All that its holder wins or pays in that hand is doubled.",
              "牌桌可以指定一张马牌。拿到马牌的人，这一手的输赢全部翻倍。");
  return section;
}

Section on_ties() {
  Section section("ties", "Equal rows", "同样大时");
  section.add(common, "Nobody pays, the default: equal rows score nothing.", "打和（默认）：两道一样大，互不付分。",
              {"ties", "push"});
  section.add(chosen,
              "The other two ways look at a row's leading card. It is the first one compared, in its best suit; in "
              "A-2-3-4-5 it "
              "is the five. Suits go spades, hearts, diamonds, clubs.",
              "另外两种办法要看领头牌，即最先比较的点数中花色最大的一张；A-2-3-4-5 的领头牌是 5。"
              "花色由大到小为黑桃、红桃、方块、梅花。");
  section.add(common, "Suit decides: of two equal rows, the leading card of the better suit wins.",
              "比花色：两道一样大，看领头牌的花色。", {"ties", "suit"});
  section.add(common, "Banker wins: only the kind and the leading card's rank count, and the banker takes every tie.",
              "庄家赢：只比牌型和领头牌的点数，相同就算庄家赢。", {"ties", "banker"});
  return section;
}

Section on_naturals(const Ruleset& ruleset) {
  Section section("naturals", "Naturals", "报到");
  section.add(common, "A natural beats every hand that is not one. Its rows are not compared.",
              "报到胜过一切普通的牌，不再逐道比。");
  section.add(chosen,
              "Naturals rank from the top of their list: each beats all those below it, even where they pay the same.",
              "报到按表中的顺序，从上到下由大到小；即使分数相同，也是排在上面的赢。");
  section.add(chosen,
              "A natural wins its own pay, from a lower natural too. Nothing passes between two of the same name.",
              "报到按自己的分数收分，对较小的报到也是如此。同一种报到互不付分。");
  section.add(chosen, "A natural cannot foul. Set it any way you like: it is found at the showdown.",
              "报到不会相公，怎样摆都可以，比牌时自动认出。");
  if (has_rewards(ruleset)) section.add(common, "A natural neither shoots nor is shot.", "报到不打枪，也不会被打枪。");
  return section;
}

Section on_the_game(const Ruleset& ruleset) {
  Section section("game", "A game", "一局");
  section.add(chosen,
              fmt::format("Without a banker, a game is {} hand{}.", ruleset.hands, ruleset.hands == 1 ? "" : "s"),
              fmt::format("不设庄家时，一局打 {} 手。", ruleset.hands), no_banker);
  section.add(chosen, "With a banker, a game has as many hands as seats.", "设庄家时，有几个座位就打几手。",
              with_banker);
  const bool naturals = !ruleset.naturals.empty();
  section.add(chosen,
              fmt::format("If you leave or your time runs out, you lose, and any cards you hold count as a foul{}.",
                          naturals ? ", even a natural" : ""),
              fmt::format("离开或超时即判负，手中的牌按相公计分{}。", naturals ? "，报到也不例外" : ""));
  section.add(chosen, "The others play on, but a player who is left alone wins at once.",
              "其余的人继续；只剩一人时，此人立即获胜。");
  section.add(chosen, "If the banker leaves before the deal, the next player banks and multipliers are named again.",
              "庄家在发牌前离开，由下一家坐庄，重新报倍数。", with_banker);
  section.add(
      chosen,
      "If somebody leaves a ranked game, the server plays it out with the same deals, and rates those who stayed by "
      "that. Hands that were set stand, and the bot sets the rest. Totals follow the game as it really ended.",
      "排位对局有人离开，服务器会用同样的牌把这一局推演到底，留下的人按推演结果计评分。"
      "已摆好的牌照旧，其余的由电脑来摆。战绩仍按实际结果记。");
  section.add(chosen, "Ranked games give no hints.", "排位对局没有提示。");
  return section;
}

}  // namespace

Json write_sections(const Ruleset& ruleset, Authority authority) {
  Json sections = Json::array();
  sections.push_back(on_playing(ruleset, authority).json());
  sections.push_back(on_terms(ruleset).json());
  sections.push_back(on_setting(ruleset, authority).json());
  sections.push_back(on_scoring(ruleset, authority).json());
  sections.push_back(on_ties().json());
  if (!ruleset.naturals.empty()) sections.push_back(on_naturals(ruleset).json());
  sections.push_back(on_the_game(ruleset).json());
  return sections;
}

}  // namespace weiqian::games::thirteen
