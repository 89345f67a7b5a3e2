#include "games/kit/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/kit/playthrough.hpp"
#include "games/kit/ruleset_file.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/requests.hpp"

namespace weiqian::games {
namespace {

void check_servable(const Game& game) {
  const auto require = [&](bool holds, std::string_view problem, std::string_view name = "") {
    if (holds) return;
    throw std::invalid_argument(fmt::format("the game `{}` {}{}", game.id(), problem, name));
  };
  require(is_identifier(game.id()), "needs an id of 1 to 32 of a-z, 0-9, _ and -");
  require(game.engine() >= 1, "must count its engines from 1");
  require(!game.bundled_rules().empty(), "has no ruleset");
  for (const std::string_view move : game.moves()) {
    require(!request::is_core_type(move), "has a move that would shadow one of the server's requests: ", move);
    require(std::ranges::count(Playthrough::keywords, move) == 0, "has a move that is a word of the record: ", move);
  }
  for (const Ending ending : game.endings()) {
    const bool taken = std::ranges::count(endings::shared, ending) > 0 || from_name<LeaveReason>(ending.name);
    require(!taken, "has an ending that is one of the server's reasons: ", ending.name);
  }
  for (const Reason reason : game.reasons()) {
    require(std::ranges::count(reasons::shared, reason.name, &Reason::name) == 0,
            "has a refusal whose reason is one of the server's: ", reason.name);
  }
  for (const Option& option : game.options()) require(!option.values.empty(), "has no value for ", option.id);
  for (const std::string_view mode : names_of(Mode{})) {
    const auto range = game.seats(from_name<Mode>(mode).value());
    require(!range || (range->least >= 2 && range->least <= range->most && range->most <= max_seats),
            fmt::format("must seat 2 to {} in the mode ", max_seats), mode);
  }
  const auto solo = game.seats(Mode::solo);
  const std::size_t by_default = game.default_solo_bots() + 1;
  require(!solo || (by_default >= solo->least && by_default <= solo->most),
          "needs default_solo_bots to fit a solo table");
}

Json catalog_entry(const Game& game) {
  Json entry{{"id", game.id()},
             {"name", game.name()},
             {"moves", game.moves()},
             {"modes", Json::object()},
             {"default_bots", game.default_solo_bots()},
             {"takes_skill", game.takes_skill()},
             {"options", Json::array()}};
  for (const std::string_view mode : names_of(Mode{})) {
    if (const auto range = game.seats(from_name<Mode>(mode).value())) {
      entry["modes"][mode] = {{"min_seats", range->least}, {"max_seats", range->most}};
    }
  }
  for (const Option& option : game.options()) {
    Json described{{"id", option.id}, {"name", option.name}, {"default", option.values.front().id}};
    for (const auto& value : option.values) described["values"].push_back({{"id", value.id}, {"name", value.name}});
    entry["options"].push_back(std::move(described));
  }
  return entry;
}

bool can_read(const Game& game, std::string_view source) {
  try {
    game.read_rules(source);
    return true;
  } catch (const BadRules&) {
    return false;
  }
}

/// The default game's complaint would mislead whoever only forgot to name another.
std::shared_ptr<const Rules> read_as_default(std::span<const Game* const> games, std::string_view source) {
  try {
    return games.front()->read_rules(source);
  } catch (const RulesetFault& fault) {
    if (games.size() == 1) throw;
    const Text guess{fmt::format("the file names no `game`, so it is read as {}", games.front()->id()),
                     fmt::format("文件没有写 `game`，所以按 {} 来读", games.front()->id())};
    for (const Game* game : games.subspan(1)) {
      if (!can_read(*game, source)) continue;
      const std::string missing = fmt::format("`game = \"{}\"`", game->id());
      throw RulesetFault(0, {guess.en + "; add " + missing, guess.zh + "；请加上 " + missing});
    }
    Text cause = fault.cause();
    cause.en += " (" + guess.en + ")";
    if (!cause.zh.empty()) cause.zh += "（" + guess.zh + "）";
    throw RulesetFault(fault.line(), cause);
  }
}

/// A release may bundle an id that an operator already uses. Only the first cannot change: ranked games use it.
bool gives_way(const std::shared_ptr<const Rules>& known, const std::shared_ptr<const Rules>& added) {
  const auto& bundled = known->game().bundled_rules();
  if (std::ranges::count(bundled, known) == 0 || std::ranges::count(bundled, added) > 0) return false;
  return known != bundled.front() || known->source() == added->source();
}

}  // namespace

Registry::Registry(std::span<const Game* const> games) {
  if (games.empty()) throw std::invalid_argument("a registry needs a game");
  for (const Game* game : games) {
    check_servable(*game);
    if (find_game(game->id()) != nullptr) throw std::invalid_argument(fmt::format("two games are `{}`", game->id()));
    games_.push_back(game);
    std::ranges::copy(game->moves(), std::back_inserter(moves_));
    for (const Ending ending : game->endings()) {
      if (std::ranges::count(endings_, ending) == 0) endings_.push_back(ending);
    }
    for (const auto& rules : game->bundled_rules()) add(rules);
  }
}

const Game* Registry::find_game(std::string_view id) const {
  const auto game = std::ranges::find(games_, id, &Game::id);
  return game == games_.end() ? nullptr : *game;
}

bool Registry::is_move(std::string_view type) const { return std::ranges::find(moves_, type) != moves_.end(); }

Json Registry::catalog() const {
  Json catalog = Json::array();
  for (const Game* game : games_) {
    Json& entry = catalog.emplace_back(catalog_entry(*game));
    for (const auto& rules : rulesets_) {
      if (&rules->game() == game) entry["rulesets"].push_back({{"id", rules->id()}, {"name", rules->name()}});
    }
  }
  return catalog;
}

std::shared_ptr<const Rules> Registry::read(std::string_view source) const {
  const Entry file = Entry::parse(plain_source(source));
  const Entry* named = file.find("game");
  if (named == nullptr) return read_as_default(games_, source);
  if (const Game* game = find_game(named->text())) return game->read_rules(source);
  named->refuse_choice(list_of(games_, &Game::id));
}

void Registry::add(std::shared_ptr<const Rules> rules) {
  for (auto& known : rulesets_) {
    if (&known->game() != &rules->game() || known->id() != rules->id()) continue;
    if (gives_way(known, rules)) {
      known = std::move(rules);
      return;
    }
    throw BadRules(
        fmt::format("{} already has a ruleset `{}`; give this one another `id`", rules->game().id(), rules->id()));
  }
  rulesets_.push_back(std::move(rules));
}

void Registry::make_default(const Rules& rules) {
  const auto first =
      std::ranges::find_if(rulesets_, [&](const auto& known) { return &known->game() == &rules.game(); });
  const auto chosen = std::ranges::find_if(rulesets_, [&](const auto& known) { return known.get() == &rules; });
  std::rotate(first, chosen, chosen + 1);
}

}  // namespace weiqian::games
