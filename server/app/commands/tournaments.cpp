#include "server/store/repositories/tournaments.hpp"
#include <fmt/format.h>
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "server/api/tournament_json.hpp"
#include "server/app/commands/command.hpp"
#include "server/app/config/quantities.hpp"
#include "server/app/ruleset_folder.hpp"
#include "server/app/secrets.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/core/tournaments/adjudication.hpp"
#include "server/core/tournaments/director.hpp"
#include "server/core/tournaments/estimate.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "server/store/admin/people.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/rulesets/ruleset_library.hpp"

namespace weiqian::app {
namespace {

/// What each of these commands works with. Running servers hear of a change through the database.
struct Organiser {
  explicit Organiser(const Invocation& call) : admin(admin_for(call)) {}

  core::ViewPtr find(const Invocation& call) {
    return director.find(core::tournament_key(argument(call, "TOURNAMENT")));
  }
  core::Profiles entrants(const core::Tournament& of) { return store.find_entrants(of.id, of.entrant_ids()); }
  void audit(const char* action, const core::Tournament& on, std::string details = "{}") {
    admin.audit({action, on.id, on.settings.name, std::move(details)});
  }

  store::Admin admin;
  store::SqlTournamentStore store{admin.main()};
  core::Director director{store, store::wall_clock()};
  SodiumSecrets secrets;
};

std::string about(Duration time) {
  const auto minutes = static_cast<std::size_t>(std::chrono::ceil<std::chrono::minutes>(time).count());
  return "about " +
         (minutes < 120 ? counted(minutes, "minute") : fmt::format("{} h {} min", minutes / 60, minutes % 60));
}

std::int64_t milliseconds_in(const Invocation& call, const char* flag) {
  if (const auto time = parse_duration(argument(call, flag))) return time->count();
  throw BadSetting(fmt::format("{}: expected a duration with its unit, such as 30s", flag));
}

/// The flags, as the fields of `POST /tournaments`.
Json tournament_order(const Invocation& call) {
  const auto given = [&](const char* flag) { return !argument(call, flag).empty(); };
  Json order{{"name", call.texts.at("NAME")}};
  for (const char* flag : {"--game", "--ruleset", "--format", "--entry", "--idle"}) {
    if (given(flag)) order[std::string_view(flag).substr(2)] = argument(call, flag);
  }
  for (const auto& [flag, field] :
       {std::pair("--table-size", "table_size"), std::pair("--advance", "advance"), std::pair("--rounds", "rounds")}) {
    if (given(flag)) order[field] = number_argument(call, flag, 0, 1, limits::tournament_entrants);
  }
  for (const std::string_view option : net::split(call.texts.at("--options"))) {
    const std::vector<std::string_view> parts = net::split(option, "=");
    if (parts.size() != 2) throw BadSetting("--options: expected KEY=VALUE, with commas between several");
    order["options"][parts[0]] = parts[1];
  }
  if (given("--move-time")) order["idle_timeout_ms"] = milliseconds_in(call, "--move-time");
  if (given("--break")) {
    order["break_ms"] = argument(call, "--break") == "manual" ? Json() : Json(milliseconds_in(call, "--break"));
  }
  return order;
}

std::size_t expected_entrants(const Invocation& call, std::size_t usual) {
  return static_cast<std::size_t>(
      number_argument(call, "--entrants", static_cast<int>(usual), 0, limits::tournament_entrants));
}

void print_estimate(const Invocation& call, const core::TournamentSettings& settings, std::size_t entrants) {
  const core::TournamentEstimate estimate =
      core::estimate_tournament(settings, call.registry, call.config.play, entrants);
  if (estimate.tables.empty()) return fmt::print("it needs {} entrants to start\n", settings.terms.min_table_size);
  fmt::print("with {}: {} (tables: {}), {} in all{}. A usual game takes {}\n", counted(entrants, "entrant"),
             counted(estimate.tables.size(), "round"), fmt::join(estimate.tables, ", "), about(estimate.whole),
             settings.break_time ? "" : " besides the breaks", about(estimate.game));
}

void print_heading(const Invocation& call, const core::Tournament& shown) {
  const std::string& url = call.config.players_url;
  const std::string site = url.ends_with('/') ? url : url + "/";
  fmt::print("{}\n  id          {}\n  code        {}\n", printable(shown.settings.name), shown.id, shown.code);
  if (shown.settings.entry == core::EntryPolicy::code) fmt::print("  entry page  {}#enter/{}\n", site, shown.code);
  fmt::print("  big screen  {}#screen/{}\n", site, shown.id);
}

/// As a server with these settings has them.
games::Registry rulesets_offered(const Invocation& call, store::Admin& admin) {
  upkeep::RulesetLibrary library(read_rulesets(call.registry, call.config.rulesets).registry, [] {});
  library.refresh(admin.main());
  return library.offer()->registry();
}

void create_tournament(const Invocation& call) {
  Organiser organiser(call);
  const games::Registry registry = rulesets_offered(call, organiser.admin);
  const auto settings = core::read_tournament_settings(tournament_order(call), registry, call.config.play.idle_timeout);
  const std::size_t expected = expected_entrants(call, 100);
  const core::ViewPtr view = organiser.director.create(settings, organiser.secrets, std::nullopt);
  organiser.audit("tournament_created", view->tournament);
  print_heading(call, view->tournament);
  print_estimate(call, settings, expected);
}

void list_tournaments(const Invocation& call) {
  constexpr std::string_view row = "{:<16} {:<9} {:<10} {:<6} {:<9} {:<21} {}\n";
  Organiser organiser(call);
  const auto found = organiser.store.list_tournaments(std::nullopt, number_argument(call, "--limit", 20, 1, 10'000));
  fmt::print(row, "TOURNAMENT", "CODE", "STATUS", "ROUND", "ENTRANTS", "CREATED", "NAME");
  for (const core::StoredTournament& stored : found) try {
      const core::TournamentView view(core::read_tournament(stored));
      const core::Tournament& each = view.tournament;
      fmt::print(row, each.id, each.code, name_of(each.status), each.rounds.size(), view.standings.size(),
                 core::format_time(each.created_at), printable(each.settings.name));
    } catch (const Refusal& refusal) {
      fmt::print("{:<16} {}\n", stored.heading.id, refusal.what());
    }
}

/// `marked` is put in brackets.
std::string entrants_at(const tournament::Table& table, const core::Profiles& profiles, std::string_view marked = {}) {
  std::vector<std::string> names;
  names.reserve(table.players.size());
  for (const core::PlayerId& player : table.players) {
    const std::string name = printable(core::name_among(profiles, player));
    names.push_back(player == marked ? "[" + name + "]" : name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

void print_round(const core::TournamentView& view, core::TournamentStore& store) {
  const core::Tournament& shown = view.tournament;
  fmt::print("round {} of {}: {} still playing, and {} still in\n", shown.rounds.size(), view.rounds_in_all,
             counted(view.tables_playing.size(), "table"), counted(view.remaining, "entrant"));
  for (std::size_t number = 0; const tournament::Table& table : shown.rounds.back().tables) {
    ++number;
    if (table.finished()) continue;
    fmt::print("  {:>3}  {}  {}\n", number, table.id, entrants_at(table, store.find_entrants(shown.id, table.players)));
  }
  if (const auto left = shown.break_left(store::wall_clock())) {
    fmt::print("the next round begins in {}\n", show_duration(std::chrono::ceil<std::chrono::seconds>(*left)));
  } else if (!shown.round_in_play()) {
    fmt::print("the next round waits for `admin tournament start`\n");
  }
}

void show_tournament(const Invocation& call) {
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  print_heading(call, view->tournament);
  switch (view->tournament.status) {
    using enum core::TournamentStatus;
    case open:
      fmt::print("open, with {}\n", counted(view->standings.size(), "entrant"));
      return print_estimate(call, view->tournament.settings, expected_entrants(call, view->standings.size()));
    case playing: return print_round(*view, organiser.store);
    case over: return fmt::print("over; first: {}\n", printable(fmt::format("{}", fmt::join(view->champions, ", "))));
    case cancelled: return fmt::print("called off\n");
  }
}

void list_entrants(const Invocation& call) {
  constexpr std::string_view row = "{:<16} {:<10} {:<16} {}\n";
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  const core::Profiles profiles = organiser.entrants(view->tournament);
  fmt::print(row, "PLAYER", "STATUS", "TABLE", "NAME");
  for (const core::Entrant& entrant : view->tournament.entrants) {
    const core::EntrantPosition& position = view->positions.at(entrant.player);
    fmt::print(row, entrant.player, name_of(position.status), position.table.value_or("-"),
               printable(core::name_among(profiles, entrant.player)));
  }
}

/// A line for each, with what an organiser can ask them or see.
std::string tell_apart(const core::Tournament& of, const core::Profiles& profiles,
                       const std::vector<core::PlayerId>& namesakes) {
  std::span<const tournament::Table> tables;
  if (!of.rounds.empty()) tables = of.rounds.back().tables;
  std::string lines;
  for (std::size_t arrival = 1; arrival <= of.entrants.size(); ++arrival) {
    const core::PlayerId& player = of.entrants[arrival - 1].player;
    if (std::ranges::count(namesakes, player) == 0) continue;
    lines += fmt::format("  {}  entrant {} of {}", player, arrival, of.entrants.size());
    for (std::size_t number = 0; const tournament::Table& table : tables) {
      ++number;
      if (std::ranges::count(table.players, player) == 0) continue;
      lines += fmt::format(", at table {}: {}", number, entrants_at(table, profiles, player));
    }
    lines += '\n';
  }
  return lines;
}

/// By id, or else by a name or username that only one entrant has.
core::Profile entrant_named(const Invocation& call, Organiser& organiser, const core::Tournament& of) {
  const std::string who = argument(call, "PLAYER");
  const core::Profiles profiles = organiser.entrants(of);
  if (profiles.contains(who)) return profiles.at(who);
  std::vector<core::PlayerId> meant;
  for (const auto& [id, profile] : profiles) {
    if (profile.name == who || profile.username == who) meant.push_back(id);
  }
  if (meant.size() == 1) return profiles.at(meant.front());
  if (meant.empty()) throw std::runtime_error("no entrant has that id or name; `admin tournament entrants` lists them");
  fmt::print(stderr, "{}", tell_apart(of, profiles, meant));
  throw std::runtime_error("several entrants have that name; give an id above. Each phone shows its own");
}

void remove_entrant(const Invocation& call) {
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  const core::Profile player = entrant_named(call, organiser, view->tournament);
  organiser.director.remove(view, player.id);
  organiser.admin.audit({"entrant_removed", player.id, player.name,
                         ObjectText().add("tournament", view->tournament.settings.name).take()});
  fmt::print("removed {} ({})\n", printable(player.name), player.id);
}

void rename_entrant(const Invocation& call) {
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  const core::Profile before = entrant_named(call, organiser, view->tournament);
  const store::PlayerDetails player =
      store::rename(organiser.admin, before.id, call.texts.at("NAME"), store::wall_clock(), view->tournament.id);
  fmt::print("renamed to {} ({})\n", printable(player.name), player.id);
  fmt::print("to keep the old name from coming back, `admin forbid` a word of it\n");
}

void start_round(const Invocation& call) {
  const auto asked = static_cast<std::size_t>(number_argument(call, "--round", 0, 0, limits::tournament_entrants));
  Organiser organiser(call);
  const core::ViewPtr before = organiser.find(call);
  if (asked > 0 && asked <= before->tournament.rounds.size()) return fmt::print("round {} has begun already\n", asked);
  const core::ViewPtr view = organiser.director.start(before, organiser.secrets,
                                                      asked > 0 ? std::optional(asked) : std::nullopt, std::nullopt);
  const core::Tournament& started = view->tournament;
  organiser.audit("tournament_started", started, ObjectText().add("round", started.rounds.size()).take());
  if (started.ended()) return fmt::print("the tournament is over, since too few are left to play\n");
  fmt::print("round {} of {} is drawn: {} and {}\n", started.rounds.size(), view->rounds_in_all,
             counted(started.rounds.back().tables.size(), "table"), counted(started.rounds.back().byes.size(), "bye"));
  if (organiser.admin.running_servers() == 0) fmt::print("no server is running; the tables open when one is\n");
}

/// By its number or its id. It must still be playing.
core::TableId table_in_round(const core::Tournament& of, const std::string& which) {
  if (of.rounds.empty()) throw std::runtime_error("the tournament has not started, so it has no tables");
  const std::vector<tournament::Table>& tables = of.rounds.back().tables;
  for (std::size_t number = 1; number <= tables.size(); ++number) {
    const tournament::Table& table = tables[number - 1];
    if (table.id != which && net::parse_whole<std::size_t>(which) != number) continue;
    if (table.finished()) throw std::runtime_error(fmt::format("table {} has finished already", number));
    return table.id;
  }
  throw std::runtime_error(fmt::format("round {} has no table {}; `admin tournament show` lists those in play",
                                       of.rounds.size(), printable(which)));
}

void end_slow_table(const Invocation& call) {
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  view->tournament.check_not_ended();
  const core::TableId table = table_in_round(view->tournament, argument(call, "TABLE"));
  organiser.director.end_table(view, table);
  organiser.admin.audit(core::adjudication(table, view));
  fmt::print("{} is to end with the scores as they stand\n", table);
}

void cancel_tournament(const Invocation& call) {
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  organiser.director.cancel(view);
  if (!view->tournament.ended()) organiser.audit("tournament_cancelled", view->tournament);
  fmt::print("{} is called off\n", printable(view->tournament.settings.name));
}

void print_standings(const Invocation& call) {
  constexpr std::string_view row = "{:<5} {:<8} {}{:<6} {:<16} {}\n";
  Organiser organiser(call);
  const core::ViewPtr view = organiser.find(call);
  if (call.switches.at("--csv")) return fmt::print("{}", api::standings_csv(*view, organiser.store, true));
  const bool swiss = view->tournament.settings.terms.format == tournament::Format::swiss;
  fmt::print(row, "RANK", "SCORE", swiss ? "TIEBREAK  " : "", "ROUND", "PLAYER", "NAME");
  for (const Json& entry : core::standings_json(*view, view->standings, organiser.store, false)) {
    const std::string tiebreak = swiss ? fmt::format("{:<+9.5g} ", entry.at("tiebreak").get<double>()) : "";
    fmt::print(row, entry.at("rank").get<int>(), fmt::format("{:.5g}", entry.at("score").get<double>()), tiebreak,
               entry.at("round").get<int>(), entry.at("player").get<std::string>(),
               printable(entry.at("name").get<std::string>()));
  }
}

}  // namespace

std::vector<Command> tournament_commands() {
  const Command::Argument which{"TOURNAMENT", "Its code or its id"};
  const Command::Argument player{"PLAYER", "An entrant's id or name"};
  const Command::Argument expected{"--entrants", "How many are expected, for the estimate", "N"};
  const std::vector<Command::Argument> settings{
      {"NAME", "What the event is called"},
      {"--game", "A game's id [the default]", "GAME"},
      {"--ruleset", "A ruleset's id [the default]", "ID"},
      {"--options", "The game's options, as KEY=VALUE with commas between", "LIST"},
      {"--format", "knockout, or swiss [knockout]", "FORMAT"},
      {"--entry", "code, or backend for the HTTP API alone [code]", "ENTRY"},
      {"--table-size", "The most at one table [the game's largest]", "N"},
      {"--advance", "How many go on from each table of a knockout [1]", "N"},
      {"--rounds", "How many a Swiss tournament has [3]", "N"},
      {"--move-time", "The time for each move [the server's idle-timeout]", "TIME"},
      {"--idle", "forfeit, or auto to move for whoever does not [forfeit]", "POLICY"},
      {"--break", "Between rounds, or manual to wait for `start` [1m]", "TIME"},
      expected};
  const Command::Argument round{"--round", "Do nothing if this round has begun already", "N"};
  return {{"create", create_tournament, "Open a tournament for entry, and print its code", settings},
          {"list", list_tournaments, "List the tournaments, newest first", {{"--limit", "How many [20]", "N"}}},
          {"show", show_tournament, "Say how long it will take, or which tables still play", {which, expected}},
          {"entrants", list_entrants, "List who has entered", {which}},
          {"remove", remove_entrant, "Take an entrant out", {which, player}},
          {"rename", rename_entrant, "Change an entrant's name", {which, player, {"NAME", "The new name"}}},
          {"start", start_round, "Close entry, or begin the next round", {which, round}},
          {"end-table", end_slow_table, "End a table as it stands", {which, {"TABLE", "Its number or its id"}}},
          {"cancel", cancel_tournament, "Call it off", {which}},
          {"standings", print_standings, "Print the standings", {which, {"--csv", "For a spreadsheet"}}}};
}

}  // namespace weiqian::app
