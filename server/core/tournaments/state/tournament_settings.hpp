#pragma once

#include "protocol/tournament/round.hpp"
#include "server/core/tables/state/game_lookup.hpp"

namespace weiqian::core {

enum class EntryPolicy : std::uint8_t { code, backend };
constexpr auto names_of(EntryPolicy /*tag*/) { return std::to_array<std::string_view>({"code", "backend"}); }

enum class IdlePolicy : std::uint8_t { forfeit, automatic };
constexpr auto names_of(IdlePolicy /*tag*/) { return std::to_array<std::string_view>({"forfeit", "auto"}); }

/// What the organiser chose. It never changes.
struct TournamentSettings {
  std::string name;
  std::string game;
  std::string ruleset;
  std::string rules_source;  // So that every round is played by the same rules, whatever becomes of their file.
  std::string options;       // JSON.
  tournament::Terms terms;
  EntryPolicy entry = EntryPolicy::code;
  std::optional<Duration> idle_timeout;  // The server's, unless set.
  IdlePolicy idle = IdlePolicy::forfeit;
  std::optional<Duration> break_time = std::chrono::minutes(1);  // Nothing waits for the organiser.

  /// Throws a Refusal if this program cannot play them.
  RulesPtr rules(const games::Registry& registry) const;
};

/// From the fields of `POST /tournaments`. Throws a Refusal that names the one at fault. `usual_move_time` is the
/// server's idle timeout.
TournamentSettings read_tournament_settings(const Json& order, const games::Registry& registry,
                                            Duration usual_move_time);

}  // namespace weiqian::core
