#include "games/thirteen/wire/book.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/kit/game.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {
namespace {

struct RowEntry {
  Row id;
  const char* en;
  const char* zh;
};

constexpr auto row_entries = std::to_array<RowEntry>(
    {{Row::front, "Front", "头道"}, {Row::middle, "Middle", "中道"}, {Row::back, "Back", "尾道"}});

struct KindEntry {
  RowKind id;
  const char* en;
  const char* zh;
  std::string_view example;
  int hands;
};

constexpr auto kind_entries = std::to_array<KindEntry>({
    {RowKind::straight_flush, "Straight flush", "同花顺", "9h 8h 7h 6h 5h", 40},
    {RowKind::four_of_a_kind, "Four of a kind", "铁支", "Js Jh Jd Jc 4d", 624},
    {RowKind::full_house, "Full house", "葫芦", "8s 8h 8c Kd Kc", 3'744},
    {RowKind::flush, "Flush", "同花", "Ad Jd 8d 6d 3d", 5'108},
    {RowKind::straight, "Straight", "顺子", "Tc 9d 8s 7h 6c", 10'200},
    {RowKind::three_of_a_kind, "Three of a kind", "三条", "6s 6h 6d Qc 9s", 54'912},
    {RowKind::two_pair, "Two pair", "两对", "Ks Kd 5h 5c Ts", 123'552},
    {RowKind::pair, "Pair", "对子", "Qs Qh 7d 3c 2s", 1'098'240},
    {RowKind::high_card, "High card", "散牌", "As Jh 9c 5d 3s", 1'302'540},
});

struct NaturalEntry {
  Natural id;
  const char* en;
  const char* zh;
  const char* shows_en;
  const char* shows_zh;
  std::string_view example;
};

constexpr auto natural_entries = std::to_array<NaturalEntry>({
    {Natural::suited_dragon, "Suited dragon", "清龙", "All thirteen cards of a suit", "同一花色的十三张",
     "As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s 2s"},
    {Natural::dragon, "Dragon", "一条龙", "Every rank once", "每个点数各一张",
     "Ah Kc Qd Js Th 9c 8d 7s 6h 5c 4d 3s 2h"},
    {Natural::twelve_royals, "Twelve royals", "十二皇族", "Twelve or more of jacks, queens, kings and aces",
     "J、Q、K、A 共有十二张或以上", "As Ah Ad Ks Kh Kc Qs Qd Qc Jh Jd Jc 5s"},
    {Natural::three_straight_flushes, "Three straight flushes", "三同花顺", "Each row can be a run of one suit",
     "三道可以各成同花顺", "4c 3c 2c 9h 8h 7h 6h 5h Qs Js Ts 9s 8s"},
    {Natural::three_quads, "Three fours of a kind", "三分天下", "All four cards of three ranks", "三组铁支加一张单牌",
     "Ks Kh Kd Kc 9s 9h 9d 9c 4s 4h 4d 4c 7s"},
    {Natural::all_high, "All high", "全大", "No card below an eight", "每张都在 8 到 A 之间",
     "As Ah Kd Kc Ks Qh Jd Jc Ts Th 9d 8c 8s"},
    {Natural::all_low, "All low", "全小", "No card above an eight", "每张都在 2 到 8 之间",
     "8s 8h 7d 6c 6s 6h 5d 4c 4s 3h 3d 2c 2s"},
    {Natural::one_colour, "One colour", "凑一色", "All red, or all black", "全是红牌，或全是黑牌",
     "Ah Qh Th 8h 7h 4h 2h Kd Qd 9d 7d 5d 2d"},
    {Natural::four_triples, "Four triples", "四套三条", "Three or more cards of four ranks", "四个三条加一张单牌",
     "Qs Qh Qd 9s 9d 9c 6h 6d 6c 3s 3h 3c As"},
    {Natural::five_pairs_triple, "Five pairs and a triple", "五对三条",
     "Five pairs and three of a kind; four of a kind makes two pairs", "五个对子加一个三条，四张相同算两对",
     "Js Jh Jd As Ac 9h 9d 7s 7c 5h 5d 2s 2c"},
    {Natural::six_pairs, "Six pairs", "六对半", "Six pairs and an odd card; four of a kind makes two pairs",
     "六个对子加一张单牌，四张相同算两对", "As Ah Qd Qc Ts Th 7d 7c 5s 5h 3d 3c 9s"},
    {Natural::three_flushes, "Three flushes", "三同花", "Each row can be of one suit", "三道可以各成同一花色",
     "Kc 8c 3c Qh Th 8h 5h 2h As Js 8s 6s 3s"},
    {Natural::three_straights, "Three straights", "三顺子", "Each row can be a run, with an ace high or low",
     "三道可以各成顺子，A 可在头也可在尾", "4c 3d 2s 9h 8c 7d 6s 5h Qc Jd Ts 9d 8h"},
});

Json example_cards(std::string_view example) {
  Json cards = Json::array();
  for (std::size_t at = 0; at < example.size(); at += 3) cards.push_back(example.substr(at, 2));
  return cards;
}

template <typename Entry>
Json named(const Entry& entry, Json fields) {
  fields["id"] = name_of(entry.id);
  fields["name"] = Text{entry.en, entry.zh};
  return fields;
}

template <typename Entries, typename Id>
const auto& entry_for(const Entries& entries, Id id) {
  return *std::ranges::find(entries, id, &Entries::value_type::id);
}

Json row_rule(const RowEntry& row, const RowPay& pay) {
  Json rule = named(row, {{"cards", size_of(row.id)}, {"stake", pay.stake}});
  for (const RowKind kind : all_kinds) {
    if (pay.bonus(kind) > 0)
      rule["bonuses"].push_back({{"kind", name_of(kind)}, {"pays", pay.stake + pay.bonus(kind)}});
  }
  return rule;
}

std::string reward_in_figures(Reward reward) { return fmt::format("x{} +{}", reward.times, reward.plus); }

}  // namespace

Json write_book(const Ruleset& ruleset, Authority authority) {
  Json book{{"sections", write_sections(ruleset, authority)}, {"naturals", Json::array()}};
  for (const RowEntry& row : row_entries) book["rows"].push_back(row_rule(row, ruleset.pay(row.id)));
  for (const KindEntry& kind : kind_entries) {
    book["kinds"].push_back(named(kind, {{"example", example_cards(kind.example)}, {"hands", kind.hands}}));
  }
  for (const NaturalPay& listed : ruleset.naturals) {
    const NaturalEntry& natural = entry_for(natural_entries, listed.natural);
    book["naturals"].push_back(named(natural, {{"shows", Text{natural.shows_en, natural.shows_zh}},
                                               {"example", example_cards(natural.example)},
                                               {"pays", listed.points}}));
  }
  return book;
}

std::string write_report(const Ruleset& ruleset) {
  std::string report =
      fmt::format("{:<18}{:>16}{:>8}{:>8}{:>8}\n", "Row", "Five-card hands", "Front", "Middle", "Back");
  for (const KindEntry& kind : kind_entries) {
    report += fmt::format("{:<18}{:>16}", kind.en, kind.hands);
    for (const Row row : all_rows) {
      const RowPay& pay = ruleset.pay(row);
      report += fmt::format("{:>8}", can_make(row, kind.id) ? std::to_string(pay.stake + pay.bonus(kind.id)) : "-");
    }
    report += '\n';
  }
  const auto line = [&](std::string_view label, const auto& value) {
    report += fmt::format("{:<24}{:>16}\n", label, value);
  };
  report += '\n';
  line("Hands", ruleset.hands);
  line("A-2-3-4-5", name_of(ruleset.wheel));
  if (ruleset.majority > 0) line("Majority", ruleset.majority);
  if (ruleset.shot != Reward()) line("Shot", reward_in_figures(ruleset.shot));
  if (ruleset.home_run != Reward()) line("Home run", reward_in_figures(ruleset.home_run));
  if (std::max(ruleset.shot.times, ruleset.home_run.times) > 1) line("Bonuses", name_of(ruleset.bonuses));
  report += '\n';
  line("Natural", ruleset.naturals.empty() ? "none" : "Pays");
  for (const NaturalPay& listed : ruleset.naturals) line(entry_for(natural_entries, listed.natural).en, listed.points);
  return report;
}

}  // namespace weiqian::games::thirteen
