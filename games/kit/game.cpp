#include "games/kit/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "games/kit/ruleset_file.hpp"
#include "protocol/fairness/digest.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games {

Rules::Rules(const RulesetFile& file)
    : game_(file.game),
      id_(file.root.at("id").identifier()),
      name_(file.root.at("name").name()),
      source_(file.source),
      hash_(to_hex(sha256(source_))) {}

std::string Rules::read_options(const Json& options) const {
  const Fields fields(options);
  Json values = Json::object();
  for (const Option& option : game_.options()) {
    const std::string value = fields.optional_text(option.id).value_or(std::string(option.values.front().id));
    if (std::ranges::count(option.values, value, &Option::Alternative::id) == 0) {
      Fields::refuse(option.id, "must be one of " + list_of(option.values, &Option::Alternative::id));
    }
    // Leaving it out keeps a table that does without a new option readable by releases that never had it.
    if (value != "none" || value != option.values.front().id) values[option.id] = value;
  }
  for (const auto& [key, value] : options.items()) {
    if (value.is_null() || std::ranges::count(game_.options(), key, &Option::id) > 0) continue;
    const std::string known = game_.options().empty() ? "none" : list_of(game_.options(), &Option::id);
    Fields::refuse("options", fmt::format("has {}, but {} takes {}", excerpt_of(key), game_.name().en, known));
  }
  check_options(values);
  return values.dump();
}

void Rules::check_script(const Json& /*script*/, std::optional<std::size_t> /*seats*/) const {
  Fields::refuse("script", fmt::format("is not taken by {}", game_.name().en));
}

Game::Game(Definition definition) : definition_(std::move(definition)) {
  for (const EmbeddedFile& file : definition_.files) {
    if (file.name.ends_with(".json")) {
      schema_ = file.content;
    } else {
      bundled_rules_.push_back(read_rules(file.content));
    }
  }
}

std::optional<SeatRange> Game::seats(Mode mode) const {
  const auto range = definition_.seats.find(mode);
  return range == definition_.seats.end() ? std::nullopt : std::optional(range->second);
}

std::shared_ptr<const Rules> Game::read_rules(std::string_view saved) const {
  const std::string source = plain_source(saved);
  const Entry root = Entry::parse(source);
  if (const int newest = definition_.ruleset_format;
      root.at("format").integer(1, std::numeric_limits<int>::max()) > newest) {
    root.at("format").refuse(fmt::format("is newer than this program, which reads format {}; upgrade it", newest),
                             fmt::format("太新了，本程序只能读到第 {} 版；请先升级程序", newest));
  }
  std::vector<std::string_view> keys{"format", "game", "id", "name"};
  std::ranges::copy(definition_.ruleset_keys, std::back_inserter(keys));
  root.allow_only(keys);
  if (const Entry* game = root.find("game"); game != nullptr && game->text() != id()) {
    game->refuse(fmt::format("must be {}", id()), fmt::format("必须是 {}", id()));
  }
  return definition_.read_rules({*this, source, root});
}

}  // namespace weiqian::games
