// The command line of `weiqian-loadtest`.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>

#include "loadtest/report.hpp"
#include "protocol/limits.hpp"
#include "protocol/seat.hpp"
#include "server/app/config/quantities.hpp"

namespace weiqian::load {
namespace {

constexpr int usage_status = 2;

struct Arguments {
  Scenario scenario;
  TournamentPlan tournament;
  std::string key_file;
  std::vector<std::string> servers{"ws://127.0.0.1:8080/ws"};
  bool json = false;
  bool quiet = false;
};

void add_duration(CLI::App& app, const std::string& flag, Duration& target, const std::string& help) {
  const auto read = [flag, &target](const std::string& text) {
    const auto duration = app::parse_duration(text);
    if (!duration) throw CLI::ValidationError(flag, text + " is not a duration such as 250ms, 10s or 15m");
    target = *duration;
  };
  app.add_option_function<std::string>(flag, read, help)
      ->type_name("DURATION")
      ->default_str(app::show_duration(target));
}

void add_share(CLI::App& app, const std::string& flag, double& target, const std::string& help) {
  const auto read = [flag, &target](const std::string& text) {
    const bool percent = text.ends_with('%');
    const bool is_number = CLI::detail::lexical_cast(text.substr(0, text.size() - (percent ? 1 : 0)), target);
    if (percent) target /= 100;
    const bool in_range = target >= 0 && target <= 1;
    if (!is_number || !in_range) throw CLI::ValidationError(flag, text + " is not a share such as 0.05 or 5%");
  };
  app.add_option_function<std::string>(flag, read, help)->type_name("SHARE");
}

void describe_tournament(CLI::App& app, Arguments& given) {
  TournamentPlan& plan = given.tournament;
  CLI::Option* tournament =
      app.add_option("--tournament", plan.format, "Play one tournament to its end, in place of the queue")
          ->expected(0, 1)
          ->default_str("knockout")
          ->check(CLI::IsMember({"knockout", "swiss"}))
          ->excludes("--duration", "--protocol", "--spectators");
  CLI::Option* key_file =
      app.add_option("--key-file", given.key_file, "Holds a key from `weiqian-server admin key create`")
          ->type_name("FILE")
          ->needs(tournament);
  tournament->needs(key_file);
  app.add_option("--ruleset", plan.ruleset, "The tournament's, if not the game's default")->needs(tournament);
  app.add_option("--rounds", plan.rounds, "Of a Swiss tournament")
      ->check(CLI::Range(std::size_t{1}, limits::swiss_rounds))
      ->capture_default_str()
      ->needs(tournament);
  app.add_option("--advance", plan.advance, "How many go on from each table of a knockout")
      ->check(CLI::Range(std::size_t{1}, max_seats))
      ->capture_default_str()
      ->needs(tournament);
}

void describe(CLI::App& app, Arguments& given) {
  Scenario& scenario = given.scenario;
  app.set_version_flag("--version", fmt::format("weiqian-loadtest {}", program_version()));
  app.add_option("--server", given.servers, "Where to play [ws://127.0.0.1:8080/ws]; repeat it for a cluster")
      ->type_name("URL")
      ->delimiter(',');
  std::vector<std::string> games;
  for (const GameModule* module : bundled_modules()) games.emplace_back(module->game);
  const auto choose = [&scenario](const std::string& game) {
    scenario.module = *std::ranges::find(bundled_modules(), game, &GameModule::game);
  };
  app.add_option_function<std::string>("--game", choose, "What to play")
      ->check(CLI::IsMember(games))
      ->default_str(games.front());
  app.add_option("--players", scenario.players, "Connections, each a guest")
      ->check(CLI::Range(2, 1'000'000))
      ->capture_default_str();
  app.add_option("--seats", scenario.seats, "Players at each table, up to the most that the game seats online")
      ->check(CLI::Range(std::size_t{2}, max_seats))
      ->capture_default_str();
  app.add_option("--spectators", scenario.spectators, "Further guests, who all watch the first player's table")
      ->check(CLI::Range(0, 1'000'000))
      ->capture_default_str();
  add_duration(app, "--think", scenario.think,
               "From one turn at a table to the next; 0 plays as fast as the server answers");
  add_duration(app, "--ramp", scenario.ramp, "Players arrive evenly over this time");
  add_duration(app, "--warmup", scenario.warmup, "Play that is not measured, once all have arrived");
  add_duration(app, "--duration", scenario.duration, "Play that is measured");
  add_duration(app, "--patience", scenario.patience,
               "The longest wait for all to arrive, for a move, and for the last checks");
  add_share(app, "--quit", scenario.quit_share, "Players in each game who leave it");
  add_share(app, "--idle", scenario.idle_share, "Players in each game who stop moving until they are kicked");
  add_share(app, "--drop", scenario.drop_share, "Players in each game who drop their connection and resume");
  app.add_flag("--allow-restarts", scenario.allow_restarts, "Lost connections and `unavailable` are not errors");
  app.add_option("--server-pid", scenario.server_pid, "Report this local process's CPU and memory")->type_name("PID");
  app.add_option("--database-pid", scenario.database_pid, "The same for PostgreSQL's first process and its children")
      ->type_name("PID");
  app.add_option("--protocol", scenario.protocol, "The others are those of the servers that benchmarks compare with")
      ->check(CLI::IsMember({"weiqian", "relay", "colyseus", "boardgame"}))
      ->capture_default_str();
  describe_tournament(app, given);
  app.add_flag("--json", given.json, "Report as JSON");
  app.add_flag("--quiet", given.quiet, "Show no progress");
  app.footer(
      "Start the server with --no-rate-limit, on storage that you can throw away: every guest and game is stored.\n"
      "Exit status is 0 if every check held, 1 if not, and 2 for a bad command line.");
}

void complete(Arguments& given) {
  Scenario& scenario = given.scenario;
  for (const std::string& typed : given.servers) {
    const auto address = sdk::parse_address(typed);
    if (!address) throw CLI::ValidationError("--server", typed + " is not an address like ws://host:8080/ws");
    scenario.servers.push_back(*address);
  }
  if (!given.tournament.format.empty()) {
    if (!(std::ifstream(given.key_file) >> given.tournament.key)) {
      throw CLI::ValidationError("--key-file", "no key can be read from " + given.key_file);
    }
    if (scenario.players > limits::tournament_entrants) {
      throw CLI::ValidationError("--players", fmt::format("a tournament takes {}", limits::tournament_entrants));
    }
    scenario.tournament = given.tournament;
  } else if (scenario.players % scenario.seats != 0) {
    throw CLI::ValidationError("--players",
                               fmt::format("{} do not fill tables of {}", scenario.players, scenario.seats));
  }
  if (scenario.duration == Duration::zero())
    throw CLI::ValidationError("--duration", "there is nothing to measure in 0");
  const double shares = scenario.quit_share + scenario.idle_share + scenario.drop_share;
  if (shares > 1.000'001) throw CLI::ValidationError("--quit, --idle and --drop add up to more than all the players");
  if (scenario.protocol != "weiqian" &&
      (scenario.seats != 4 || scenario.module != bundled_modules().front() || shares > 0 || scenario.spectators > 0)) {
    throw CLI::ValidationError("--protocol",
                               "the other servers only throw dice at tables of four, which nobody leaves or watches");
  }
}

int run_program(int count, char** words) {
  CLI::App app("Plays many games at once on a Weiqian server, checks them, and measures it.", "weiqian-loadtest");
  Arguments given;
  describe(app, given);
  try {
    app.parse(count, words);
    complete(given);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : usage_status;
  }

  const RunResult result = run(given.scenario, [&](std::string_view phase, const Sample& sample) {
    if (given.quiet) return;
    fmt::print(stderr, "{:5.0f} s  {}: {} players have played, {} moves measured, {} errors\n",
               sample.since_start.count(), phase, sample.players_arrived, sample.moves, sample.errors);
  });
  fmt::print("{}", given.json ? json_report(given.scenario, result) : text_report(given.scenario, result));
  return result.stats.errors.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace weiqian::load

int main(int count, char** words) {
  try {
    return weiqian::load::run_program(count, words);
  } catch (const std::exception& failure) {
    fmt::print(stderr, "weiqian-loadtest: {}\n", failure.what());
    return EXIT_FAILURE;
  }
}
