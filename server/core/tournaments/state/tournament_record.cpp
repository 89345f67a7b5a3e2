#include "server/core/tournaments/state/tournament_record.hpp"

#include <fmt/format.h>
#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "protocol/reasons.hpp"

namespace weiqian::core {
namespace {

constexpr int tournament_format = 1;

Refusal unreadable_tournament(std::string_view cause) {
  return {reasons::replay_unreadable, fmt::format("that tournament cannot be read: {}", cause)};
}

template <typename Enum>
Enum stored_choice(const Json& name) {
  return from_name<Enum>(name.get<std::string>()).value();
}

std::optional<Duration> stored_span(const Json& milliseconds) {
  return milliseconds.is_null() ? std::nullopt : std::optional(Duration(milliseconds.get<std::int64_t>()));
}

ObjectText write_settings(const TournamentSettings& settings) {
  const tournament::Terms& terms = settings.terms;
  ObjectText fields;
  fields.add("name", settings.name).add("game", settings.game).add("ruleset", settings.ruleset);
  fields.add("rules_source", settings.rules_source).add("options", settings.options);
  fields.add("format", name_of(terms.format)).add("min_table_size", terms.min_table_size);
  fields.add("table_size", terms.table_size).add("advance", terms.advance).add("rounds", terms.rounds);
  fields.add("entry", name_of(settings.entry)).add("idle_timeout_ms", settings.idle_timeout);
  fields.add("idle", name_of(settings.idle)).add("break_ms", settings.break_time);
  return fields;
}

TournamentSettings read_settings(const Json& fields) {
  return {.name = fields.at("name"),
          .game = fields.at("game"),
          .ruleset = fields.at("ruleset"),
          .rules_source = fields.at("rules_source"),
          .options = fields.at("options"),
          .terms = {stored_choice<tournament::Format>(fields.at("format")), fields.at("min_table_size"),
                    fields.at("table_size"), fields.at("advance"), fields.at("rounds")},
          .entry = stored_choice<EntryPolicy>(fields.at("entry")),
          .idle_timeout = stored_span(fields.at("idle_timeout_ms")),
          .idle = stored_choice<IdlePolicy>(fields.at("idle")),
          .break_time = stored_span(fields.at("break_ms"))};
}

/// Most entrants have nothing but an id, and there may be thousands.
ObjectText write_entrant(const Entrant& entrant) {
  ObjectText fields;
  fields.add("id", entrant.player);
  if (entrant.state != Entrant::State::entered) fields.add("state", name_of(entrant.state));
  if (entrant.back_in > 0) fields.add("back_in", entrant.back_in);
  return fields;
}

Entrant read_entrant(const Json& fields) {
  Entrant entrant{.player = fields.at("id"), .back_in = fields.value("back_in", std::size_t{0})};
  if (fields.contains("state")) entrant.state = stored_choice<Entrant::State>(fields.at("state"));
  return entrant;
}

ObjectText write_outcome(const tournament::Outcome& outcome) {
  ObjectText fields;
  fields.add("score", outcome.score).add("rank", outcome.rank).add("place", outcome.place);
  if (outcome.left) fields.add("left", name_of(*outcome.left));
  return fields;
}

ObjectText write_round(const tournament::Round& round) {
  ObjectText fields;
  fields.add("byes", round.byes).add_each("tables", round.tables, [](const tournament::Table& table) {
    ObjectText entry;
    entry.add("id", table.id).add("players", table.players).add_each("outcomes", table.outcomes, write_outcome);
    return entry;
  });
  return fields;
}

tournament::Round read_round(const Json& fields) {
  tournament::Round round{.byes = fields.at("byes")};
  for (const Json& entry : fields.at("tables")) {
    tournament::Table& table = round.tables.emplace_back(tournament::Table{entry.at("id"), entry.at("players")});
    for (const Json& outcome : entry.at("outcomes")) {
      table.outcomes.push_back({outcome.at("score"), outcome.at("rank"), outcome.at("place")});
      if (outcome.contains("left")) table.outcomes.back().left = stored_choice<LeaveReason>(outcome.at("left"));
    }
  }
  return round;
}

/// A damaged record must not reach the rules, which trust what they are given.
bool is_sound(const Tournament& read) {
  const tournament::Terms& terms = read.settings.terms;
  std::set<std::string_view> known;
  for (const Entrant& entrant : read.entrants) known.insert(entrant.player);
  const auto all_known = [&](const tournament::Field& players) {
    return std::ranges::all_of(players, [&](const PlayerId& player) { return known.contains(player); });
  };
  const auto table_is_sound = [&](const tournament::Table& table) {
    const std::size_t seats = table.players.size();
    return seats >= terms.min_table_size && seats <= terms.table_size && all_known(table.players) &&
           (!table.finished() || table.outcomes.size() == seats);
  };
  const auto round_is_sound = [&](const tournament::Round& round) {
    return all_known(round.byes) && std::ranges::all_of(round.tables, table_is_sound);
  };
  return terms.min_table_size >= 2 && terms.table_size >= terms.min_table_size && terms.table_size <= max_seats &&
         (terms.format != tournament::Format::swiss || read.rounds.size() <= terms.rounds) &&
         known.size() == read.entrants.size() && (read.status != TournamentStatus::playing || !read.rounds.empty()) &&
         std::ranges::all_of(read.rounds, round_is_sound);
}

}  // namespace

StoredTournament write_tournament(const Tournament& tournament) {
  ObjectText fields;
  fields.add("format", tournament_format)
      .add("settings", write_settings(tournament.settings))
      .add("secret", to_hex(tournament.secret))
      .add_each("entrants", tournament.entrants, write_entrant)
      .add_each("rounds", tournament.rounds, write_round)
      .add("round_began_ms", tournament.round_began.time_since_epoch())
      .add("round_ended_ms", tournament.round_ended.time_since_epoch())
      .add("log_read", tournament.log_read)
      .add("tables_to_end", tournament.tables_to_end)
      .add("start_requests", tournament.start_requests);
  return {static_cast<const TournamentHeading&>(tournament), fields.take()};
}

Tournament read_tournament(const StoredTournament& stored) try {
  const Json record = Json::parse(stored.record);
  if (record.at("format") != tournament_format) throw unreadable_tournament("it needs a newer release");
  Tournament read{stored.heading, read_settings(record.at("settings"))};
  read.secret = from_hex(record.at("secret").get<std::string>()).value();
  for (const Json& entrant : record.at("entrants")) read.entrants.push_back(read_entrant(entrant));
  for (const Json& round : record.at("rounds")) read.rounds.push_back(read_round(round));
  read.round_began = Instant(stored_span(record.at("round_began_ms")).value());
  read.round_ended = Instant(stored_span(record.at("round_ended_ms")).value());
  record.at("log_read").get_to(read.log_read);
  record.at("tables_to_end").get_to(read.tables_to_end);
  record.at("start_requests").get_to(read.start_requests);
  if (!is_sound(read)) throw unreadable_tournament("its record contradicts itself");
  return read;
} catch (const Json::exception& error) {
  // The library's message could quote the secret.
  throw unreadable_tournament(fmt::format("its record is damaged (JSON error {})", error.id));
} catch (const std::bad_optional_access&) {
  throw unreadable_tournament("its record is damaged");
}

}  // namespace weiqian::core
