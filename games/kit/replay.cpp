#include "games/kit/replay.hpp"

#include <fmt/core.h>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/requests.hpp"

namespace weiqian::games {
namespace {

// Far more than any replay has. Copying and printing JSON recurse, so a file's depth has to be known first.
constexpr int replay_max_depth = 32;

std::string numbered_events(std::string_view table, const Step& all) {
  constexpr std::size_t usual_event_bytes = 256;
  // The id may come from a file that is being checked, and append_message() escapes nothing.
  const std::string quoted = Json(table).dump();
  const std::string_view escaped = std::string_view(quoted).substr(1, quoted.size() - 2);
  std::string events = "[";
  events.reserve(all.events.size() * usual_event_bytes);
  std::uint64_t seq = 0;
  for (const auto& event : all.events) {
    if (seq > 0) events += ',';
    append_message(events, *event, escaped, ++seq, {});
  }
  events += ']';
  return events;
}

std::vector<std::string_view> lines_of(std::string_view moves) {
  std::vector<std::string_view> lines;
  while (!moves.empty()) {
    const std::size_t end = moves.find('\n');
    lines.push_back(moves.substr(0, end));
    moves.remove_prefix(end + 1);
  }
  return lines;
}

/// Throws BadRecord for the first difference, as deep down as it can be named.
void require_same(const Json& claimed, const Json& actual, const std::string& path) {
  if (claimed == actual) return;
  if (claimed.is_object() && actual.is_object()) {
    for (const auto& [key, value] : actual.items()) {
      require_same(claimed.value(key, Json()), value, fmt::format("{}.{}", path, key));
    }
  } else if (claimed.is_array() && actual.is_array()) {
    for (std::size_t index = 0; index < std::min(claimed.size(), actual.size()); ++index) {
      require_same(claimed[index], actual[index], fmt::format("{}[{}]", path, index));
    }
    throw BadRecord(fmt::format("`{}` has {} entries, but the game gives {}", path, claimed.size(), actual.size()));
  }
  throw BadRecord(
      fmt::format("`{}` is {}, but the game gives {}", path, excerpt_of(claimed, 80), excerpt_of(actual, 80)));
}

Setup claimed_setup(const Fields& replay, const Registry& registry) {
  if (replay.integer("format", 1, Fields::max_safe_integer) > replay_format) {
    throw BadRecord("the replay's `format` is newer than this program; upgrade it");
  }
  const Game* game = registry.find_game(replay.text("game"));
  if (game == nullptr) Fields::refuse("game", "is not one that this program plays");
  const auto engine = replay.integer("engine", 1, Fields::max_safe_integer);
  if (engine > game->engine()) throw BadRecord("the replay's `engine` is newer than this program; upgrade it");
  const Json* ruleset = replay.optional_object("ruleset");
  if (ruleset == nullptr) Fields::refuse("ruleset", "is missing");

  Setup setup{.rules = game->read_rules(Fields(*ruleset).text("source")),
              .mode = replay.choice<Mode>("mode"),
              .seats = replay.array("seats").size(),
              .engine = static_cast<int>(engine)};
  if (const Json* options = replay.optional_object("options")) {
    setup.rules->read_options(*options);
    setup.options = options->dump();
  }
  if (const Json* script = replay.optional_object("script")) {
    setup.rules->check_script(*script, std::nullopt);
    setup.script = script->dump();
  }
  if (const auto opener = replay.optional_integer("opener", 0, static_cast<std::int64_t>(setup.seats) - 1)) {
    setup.opener = static_cast<Seat>(*opener);
  }
  return setup;
}

std::string claimed_moves(const Fields& replay) {
  std::string moves;
  for (const Json& line : replay.array("moves")) {
    if (!line.is_string()) Fields::refuse("moves", "must be a list of strings");
    moves.append(line.get_ref<const std::string&>()) += '\n';
  }
  return moves;
}

Json replay_again(const Fields& replay, const Registry& registry) {
  try {
    const Setup setup = claimed_setup(replay, registry);
    const auto secret = from_hex(replay.text("secret"));
    if (!secret) Fields::refuse("secret", "must be 64 lower-case hex digits");
    if (replay.text("commitment") != commitment_to(*secret)) {
      throw BadRecord("`commitment` is not the SHA-256 of `secret`");
    }
    return Json::parse(replay_fields(replay.text("table"), setup, *secret, claimed_moves(replay)).take());
  } catch (const BadRules& error) {
    throw BadRecord(fmt::format("`ruleset.source` cannot be read: {}", error.what()));
  } catch (const Refusal& refusal) {
    throw BadRecord(refusal.what());
  }
}

}  // namespace

Json describe(const Rules& rules) { return {{"id", rules.id()}, {"hash", rules.hash()}, {"name", rules.name()}}; }

ObjectText replay_fields(std::string_view table, const Setup& setup, const Secret& secret, std::string_view moves) {
  Step all;
  const Playthrough played = Playthrough::restore(setup, secret, moves, &all);
  if (!played.result()) throw BadRecord("the moves stop before the game is over");
  Json ruleset = describe(*setup.rules);
  ruleset["source"] = setup.rules->source();
  ObjectText fields;
  fields.add("format", replay_format)
      .add("table", table)
      .add("game", setup.rules->game().id())
      .add("engine", setup.engine)
      .add("mode", name_of(setup.mode))
      .add("ranked", setup.mode == Mode::online)
      .add("ruleset", JsonText{ruleset.dump(-1, ' ', false, Json::error_handler_t::replace)})
      .add("options", JsonText{setup.options})
      .add("script", setup.script.empty() ? std::nullopt : std::optional(JsonText{setup.script}))
      .add("opener", setup.opener)
      .add("commitment", commitment_to(secret))
      .add("secret", to_hex(secret))
      .add("entropy", played.started() ? std::optional(played.entropy()) : std::nullopt)
      .add("state", JsonText{Playthrough(setup, secret).match().state_text({})})
      .add("moves", lines_of(moves))
      .add("result", JsonText{played.result_fields().dump()})
      .add("events", JsonText{numbered_events(table, all)});
  return fields;
}

void check_replay(const Json& replay, const Registry& registry) {
  if (!replay.is_object() || !request::nests_within(replay, replay_max_depth)) throw BadRecord("this is not a replay");
  const Json actual = replay_again(Fields(replay), registry);
  for (const auto& [key, value] : actual.items()) require_same(replay.value(key, Json()), value, key);
}

}  // namespace weiqian::games
