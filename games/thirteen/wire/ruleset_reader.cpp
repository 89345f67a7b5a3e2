#include "games/thirteen/wire/ruleset_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace weiqian::games::thirteen {
namespace {

// These keep every score within an int, and every expectation within the bot's arithmetic.
constexpr int most_hands = 20;
constexpr int greatest_row_pay = 100;
constexpr int greatest_natural_pay = 1000;
constexpr int greatest_times = 4;

bool is_first_format(const Entry& file) { return file.at("format").integer(1, ruleset_format) == 1; }

template <typename Enum>
Enum read_word(const Entry& entry) {
  const std::optional<Enum> value = from_name<Enum>(entry.text());
  if (!value) entry.refuse_choice(fmt::to_string(fmt::join(names_of(Enum{}), ", ")));
  return *value;
}

RowPay read_row_pay(const Entry& table, Row row) {
  std::vector<RowKind> kinds;
  std::vector<std::string_view> keys{"pays"};
  for (const RowKind kind : all_kinds) {
    if (kind == RowKind::high_card || !can_make(row, kind)) continue;
    kinds.push_back(kind);
    keys.push_back(name_of(kind));
  }
  table.allow_only(keys);
  RowPay pay = Ruleset().pay(row);
  if (const Entry* stake = table.find("pays")) pay.stake = stake->integer(1, greatest_row_pay);
  RowKind weaker = RowKind::high_card;
  for (const RowKind kind : kinds) {
    if (const Entry* pays = table.find(name_of(kind))) {
      pay.bonuses[index_of(kind)] = pays->integer(pay.stake, greatest_row_pay) - pay.stake;
    }
    if (pay.bonus(kind) < pay.bonus(weaker)) {
      const int least = pay.stake + pay.bonus(weaker);
      table.at(name_of(weaker))
          .refuse(fmt::format("pays more than `{0}`, which beats it; give `{0}` at least {1}", name_of(kind), least),
                  fmt::format("的得分高过了比它大的 `{0}`；`{0}` 至少要得 {1}", name_of(kind), least));
    }
    weaker = kind;
  }
  return pay;
}

Reward read_reward(const Entry& table) {
  table.allow_only({"times", "plus"});
  Reward reward;
  if (const Entry* times = table.find("times")) reward.times = times->integer(1, greatest_times);
  if (const Entry* plus = table.find("plus")) reward.plus = plus->integer(0, greatest_row_pay);
  return reward;
}

std::vector<NaturalPay> read_naturals(const Entry& list) {
  std::vector<NaturalPay> naturals;
  for (const Entry& entry : list.list(0, names_of(Natural{}).size())) {
    entry.allow_only({"id", "pays"});
    const auto natural = read_word<Natural>(entry.at("id"));
    if (std::ranges::count(naturals, natural, &NaturalPay::natural) > 0) {
      entry.at("id").refuse(fmt::format("repeats {}", name_of(natural)), fmt::format("重复了：{}", name_of(natural)));
    }
    naturals.push_back({natural, entry.at("pays").integer(1, greatest_natural_pay)});
  }
  return naturals;
}

}  // namespace

Ruleset read_ruleset(const Entry& file) {
  if (is_first_format(file)) {
    for (const std::string_view key : ruleset_keys) {
      if (const Entry* entry = file.find(key)) entry->refuse("needs `format = 2`", "需要 `format = 2`");
    }
  }
  Ruleset ruleset;
  if (const Entry* hands = file.find("hands")) ruleset.hands = hands->integer(1, most_hands);
  if (const Entry* wheel = file.find("wheel")) ruleset.wheel = read_word<Wheel>(*wheel);
  for (const Row row : all_rows) {
    if (const Entry* pay = file.find(name_of(row))) ruleset.rows[index_of(row)] = read_row_pay(*pay, row);
  }
  if (const Entry* majority = file.find("majority")) ruleset.majority = majority->integer(0, greatest_row_pay);
  if (const Entry* shot = file.find("shot")) ruleset.shot = read_reward(*shot);
  if (const Entry* home_run = file.find("home_run")) ruleset.home_run = read_reward(*home_run);
  if (const Entry* bonuses = file.find("bonuses")) ruleset.bonuses = read_word<Bonuses>(*bonuses);
  if (const Entry* naturals = file.find("naturals")) ruleset.naturals = read_naturals(*naturals);
  return ruleset;
}

Authority read_authority(const Entry& file) {
  const Entry* standing = file.find("standing");
  if (standing != nullptr) return read_word<Authority>(*standing);
  return is_first_format(file) ? Authority::common : Authority::chosen;
}

}  // namespace weiqian::games::thirteen
