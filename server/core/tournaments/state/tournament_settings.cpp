#include "server/core/tournaments/state/tournament_settings.hpp"

#include <fmt/format.h>
#include "games/kit/registry.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "protocol/names/names.hpp"
#include "server/core/tournaments/state/tournament_reasons.hpp"

namespace weiqian::core {
namespace {

/// Anything less was meant as seconds.
constexpr Duration shortest_tournament_move = std::chrono::seconds(1);
constexpr Duration longest_break = std::chrono::days(7);

template <typename Enum>
Enum choice_or_first(const Fields& fields, std::string_view key) {
  return fields.find(key) == nullptr ? Enum{} : fields.choice<Enum>(key);
}

std::size_t count_or(const Fields& fields, std::string_view key, std::size_t most, std::size_t usual) {
  const auto count = fields.optional_integer(key, 1, static_cast<std::int64_t>(most));
  return count ? static_cast<std::size_t>(*count) : usual;
}

tournament::Terms read_terms(const Fields& fields, const games::Game& game) {
  const auto range = game.seats(Mode::private_table);
  if (!range) Fields::refuse("game", "is not played at private tables", reasons::mode_not_offered);
  const std::size_t largest = std::clamp(game.seats(Mode::online).value_or(*range).most, range->least, range->most);

  tournament::Terms terms{.format = choice_or_first<tournament::Format>(fields, "format"),
                          .min_table_size = range->least,
                          .table_size = count_or(fields, "table_size", limits::tournament_entrants, largest)};
  check_seat_count(game, Mode::private_table, terms.table_size, "table_size");
  terms.advance = count_or(fields, "advance", terms.table_size - 1, terms.advance);
  terms.rounds = count_or(fields, "rounds", limits::swiss_rounds, terms.rounds);
  return terms;
}

}  // namespace

RulesPtr TournamentSettings::rules(const games::Registry& registry) const {
  std::vector<RulesPtr> known = registry.rulesets();
  try {
    return rules_from_source(known, game_named(registry, game), rules_source);
  } catch (const games::BadRules& error) {
    throw Refusal(reasons::replay_unreadable, fmt::format("the tournament's ruleset cannot be read: {}", error.what()));
  }
}

TournamentSettings read_tournament_settings(const Json& order, const games::Registry& registry,
                                            Duration usual_move_time) {
  const Fields fields(order);
  const games::Game& game = game_named(registry, fields.optional_text("game"));
  const RulesPtr rules = rules_named(registry, game, fields.optional_text("ruleset"));
  const Json* options = fields.optional_object("options");
  TournamentSettings settings{.name = clean_title(fields.text("name")),
                              .game = std::string(game.id()),
                              .ruleset = rules->id(),
                              .rules_source = rules->source(),
                              .options = rules->read_options(options != nullptr ? *options : Json::object()),
                              .terms = read_terms(fields, game),
                              .entry = choice_or_first<EntryPolicy>(fields, "entry"),
                              .idle = choice_or_first<IdlePolicy>(fields, "idle")};
  if (settings.idle == IdlePolicy::automatic && game.takes_skill()) {
    Fields::refuse("idle", fmt::format("cannot be auto, since {} takes skill", game.id()), reasons::auto_needs_luck);
  }
  if (const auto asked = fields.optional_integer("idle_timeout_ms")) {
    const Duration least = std::min(usual_move_time, shortest_tournament_move);
    const Duration most = std::max(usual_move_time, limits::longest_move_time);
    settings.idle_timeout = Duration(*asked);
    if (settings.idle_timeout < least || settings.idle_timeout > most) {
      Fields::refuse("idle_timeout_ms", fmt::format("must be {} to {}", least.count(), most.count()),
                     reasons::clock_out_of_range);
    }
  }
  // The one field whose null differs from its absence.
  if (order.contains("break_ms")) {
    const auto asked = fields.optional_integer("break_ms", 0, longest_break.count());
    settings.break_time = asked ? std::optional(Duration(*asked)) : std::nullopt;
  }
  return settings;
}

}  // namespace weiqian::core
