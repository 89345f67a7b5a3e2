#include "games/weiqian/wire/ruleset_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/weiqian/rules/odds.hpp"
#include "games/weiqian/wire/views.hpp"

namespace weiqian::games::dice {
namespace {

constexpr std::size_t max_patterns_in_a_rule = 8;
constexpr std::size_t max_specials = 8;
constexpr std::size_t max_chances = 24;
constexpr int max_columns_of_a_stick = 10000;
/// Far beyond any evening's play. It bounds the size of a game's record.
constexpr double max_throws_to_clear = 5000;

Authority read_authority(const Entry& table) {
  const Entry* entry = table.find("standing");
  if (entry == nullptr) return Authority::house;
  const auto authority = from_name<Authority>(entry->text());
  if (!authority) entry->refuse_choice(fmt::to_string(fmt::join(names_of(Authority{}), ", ")));
  return *authority;
}

Rule read_rule(const Entry& table, std::vector<std::string_view> other_keys) {
  other_keys.insert(other_keys.end(), {"shows", "standing"});
  table.allow_only(other_keys);
  std::vector<Pattern> patterns;
  for (const Entry& entry : table.at("shows").list(1, max_patterns_in_a_rule)) {
    const auto pattern = Pattern::parse(entry.text());
    if (!pattern) {
      entry.refuse(R"(must hold patterns of one to six of 1-6, b, n and x, such as "44 bb bb")",
                   R"(里的每种点数组合要用一到六个 1-6、b、n 或 x 写成，例如 "44 bb bb")");
    }
    const auto shows_it = [&](const Combination& thrown) { return !pattern->find_in(Tally(thrown.dice())).empty(); };
    if (std::ranges::none_of(Combination::all(), shows_it)) {
      entry.refuse(fmt::format(R"(has "{}", which no throw shows: each group needs a face of its own)", entry.text()),
                   fmt::format(R"(里的 "{}" 永远掷不出来：每一组的点数必须各不相同)", entry.text()));
    }
    patterns.push_back(*pattern);
  }
  return {Throws(std::move(patterns)), read_authority(table)};
}

Animal named_animal(const Ruleset& rules, const Entry& entry) {
  const auto animal = std::ranges::find(rules.animals, entry.identifier(), &AnimalRule::id);
  if (animal == rules.animals.end()) {
    entry.refuse(fmt::format("names `{}`, which is no animal's id", entry.text()),
                 fmt::format("里的 `{}` 不是任何一种动物的 id", entry.text()));
  }
  return static_cast<Animal>(animal - rules.animals.begin());
}

void read_animals(const Entry& list, Ruleset& rules) {
  for (const Entry& table : list.list(1, max_animals)) {
    AnimalRule animal{read_rule(table, {"id", "name", "sticks", "columns"})};
    animal.id = table.at("id").identifier();
    if (std::ranges::count(rules.animals, animal.id, &AnimalRule::id) > 0) {
      table.at("id").refuse(fmt::format("repeats `{}`", animal.id), fmt::format("重复了：`{}`", animal.id));
    }
    animal.name = table.at("name").name();
    animal.sticks = table.at("sticks").integer(1, max_sticks_of_an_animal);
    animal.columns = table.at("columns").integer(1, max_columns_of_a_stick);
    rules.animals.push_back(std::move(animal));
  }
}

SpecialRule read_special(const Entry& table) {
  SpecialRule special{read_rule(table, {"outcome"})};
  special.outcome = from_name<Outcome>(table.at("outcome").text()).value_or(Outcome::miss);
  if (!Verdict{special.outcome}.ends_game()) {
    table.at("outcome").refuse("must be sweep or grand_slam", "必须是 sweep 或 grand_slam");
  }
  return special;
}

ChanceRule read_chance(const Entry& table, const Ruleset& rules) {
  return {read_rule(table, {"animal"}), named_animal(rules, table.at("animal"))};
}

void read_split_phase(const Entry& file, Ruleset& rules) {
  if (const Entry* list = file.find("main_phase")) {
    for (const Entry& id : list->list(0, max_animals)) rules.main_animals.set(named_animal(rules, id));
  }
  if (const Entry* table = file.find("slam_chance")) rules.slam_chance = read_chance(*table, rules);
  if (const Entry* list = file.find("chances")) {
    for (const Entry& table : list->list(0, max_chances)) rules.chances.push_back(read_chance(table, rules));
  }
  if (rules.slam_chance || !rules.chances.empty() || file.find("second_throw") != nullptr) {
    rules.second_throw = read_rule(file.at("second_throw"), {});
  }
}

void read_thresholds(const Entry& table, Ruleset& rules) {
  std::vector<std::string> keys;
  for (std::size_t seats = least_seats; seats <= most_seats; ++seats) keys.push_back(std::to_string(seats));
  table.allow_only({keys.begin(), keys.end()});
  // Whoever holds every stick, as after a grand slam, must have won.
  const int highest = rules.columns(rules.all_sticks()) - 1;
  for (std::size_t seats = least_seats; seats <= most_seats; ++seats) {
    const Entry& entry = table.at(keys[seats - least_seats]);
    if (entry.is_table()) {
      entry.allow_only({"more_than", "standing"});
      rules.thresholds[seats] = {entry.at("more_than").integer(0, highest), read_authority(entry)};
    } else {
      rules.thresholds[seats] = {entry.integer(0, highest)};
    }
  }
}

void require_an_end(const Entry& list, const Ruleset& rules) {
  const auto shows_of = [&](Animal animal) -> const Entry& { return list.list(1, max_animals)[animal].at("shows"); };
  if (const auto stuck = find_dead_end(rules)) {
    std::vector<std::string_view> ids;
    Animal last = 0;
    for (Animal animal = 0; animal < rules.animals.size(); ++animal) {
      if ((*stuck)[animal]) ids.emplace_back(rules.animals[last = animal].id);
    }
    shows_of(last).refuse(fmt::format("lets a game never end: with only {} left, no ordinary throw takes a stick",
                                      fmt::join(ids, " and ")),
                          fmt::format("会让一局永远结束不了：只剩 {} 时，普通的一掷都拿不到签", fmt::join(ids, "、")));
  }
  std::vector<double> throws;
  for (Animal animal = 0; animal < rules.animals.size(); ++animal) throws.push_back(throws_to_clear(rules, animal));
  const auto slowest = std::ranges::max_element(throws);
  if (*slowest > max_throws_to_clear) {
    shows_of(static_cast<Animal>(slowest - throws.begin()))
        .refuse(fmt::format("is too rare: these sticks would take about {:.0f} throws, and the limit is {:.0f}",
                            *slowest, max_throws_to_clear),
                fmt::format("太难掷出：拿完这些签大约要掷 {:.0f} 次，上限是 {:.0f} 次", *slowest, max_throws_to_clear));
  }
}

}  // namespace

Ruleset read_ruleset(const Entry& file) {
  Ruleset rules{.id = file.at("id").identifier(), .name = file.at("name").name(), .authority = read_authority(file)};
  if (const Entry* list = file.find("specials")) {
    for (const Entry& table : list->list(0, max_specials)) rules.specials.push_back(read_special(table));
  }
  read_animals(file.at("animals"), rules);
  read_split_phase(file, rules);
  read_thresholds(file.at("thresholds"), rules);
  require_an_end(file.at("animals"), rules);
  rules.animals_json = animals_text(rules);
  return rules;
}

}  // namespace weiqian::games::dice
