// Runs the simulation on one seed after another. docs/maintainers/testing.md says what it checks.

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <csignal>

#include "games/bundled.hpp"
#include "games/kit/registry.hpp"
#include "protocol/embedded_file.hpp"
#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

std::span<const EmbeddedFile> ruleset_files();

namespace {

constexpr const char* usage =
    "Usage: weiqian-simulation [--seed FIRST] [--runs AT_LEAST] [--games AT_LEAST] [--brisk] [--trace]";

struct Options {
  std::uint64_t seed = 1;
  std::uint64_t runs = 30;
  std::uint64_t games = 0;
  bool brisk = false;
  bool trace = false;
};

Options read_options(std::span<char*> words) {
  Options options;
  const std::map<std::string_view, bool*> switches{{"--brisk", &options.brisk}, {"--trace", &options.trace}};
  const std::map<std::string_view, std::uint64_t*> numbers{
      {"--seed", &options.seed}, {"--runs", &options.runs}, {"--games", &options.games}};
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view flag = words[index];
    if (switches.contains(flag)) {
      *switches.at(flag) = true;
      continue;
    }
    require(numbers.contains(flag), "unknown option", flag);
    const std::string_view value = ++index < words.size() ? words[index] : "";
    const auto [end, error] = std::from_chars(value.begin(), value.end(), *numbers.at(flag));
    require(error == std::errc() && end == value.end(), "a whole number must follow", flag);
  }
  return options;
}

volatile std::sig_atomic_t interrupted = 0;

extern "C" void end_after_this_run(int /*signal*/) { interrupted = 1; }

/// Kept ready, since a failed assertion leaves no time to compose it.
std::string how_to_repeat;

extern "C" void tell_seed(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, how_to_repeat.data(), how_to_repeat.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

Tally run_seed(std::uint64_t seed, const Options& options, const games::Registry& registry) {
  how_to_repeat = fmt::format("Seed {0} failed. To see it: weiqian-simulation --seed {0} --runs 1 --trace{1}\n", seed,
                              options.brisk ? " --brisk" : "");
  Simulator simulator(seed);
  if (options.trace) {
    simulator.trace = [&simulator, start = simulator.now()](const std::string& line) {
      fmt::print("{:>7} {}\n", (simulator.now() - start).count(), line);
    };
  }
  World(simulator, registry, options.brisk).run();
  return simulator.tally;
}

/// Runs in which one of these never happened would pass while checking little. Empty if they all did.
std::string_view first_unreached(const Tally& tally) {
  for (const char* what : {"games of dali, online",
                           "games of standard, online",
                           "games of standard, private",
                           "games of standard, solo",
                           "games of tiny, private",
                           "games of tiny, local",
                           "games of tiny, solo",
                           "games ending last_seat",
                           "games begun and not kept",
                           "ratings by a game of weiqian played out",
                           "ratings by a game of thirteen played out",
                           "offers taken up",
                           "offers withdrawn",
                           "seats freed: kicked",
                           "dormant tables woken",
                           "tables set aside",
                           "bans carried out by a table's next process",
                           "clocks set wrong and corrected",
                           "reloads",
                           "tournaments played out, knockout",
                           "tournaments played out, swiss",
                           "tournaments called off",
                           "changes of a tournament that lost a race",
                           "entrants absent",
                           "entrants who came back",
                           "entrants withdrawn",
                           "entrants removed",
                           "games ending adjudicated",
                           "final places heard",
                           "connected guests spared by a prune, on a single server",
                           "connected guests spared by a prune, in a cluster",
                           "guests pruned, in a cluster",
                           "results dropped with their pruned player",
                           "logins overtaken by a reset",
                           "tokens refused after a reset",
                           "ranked games ended by a restore, on a single server",
                           "ranked games ended by a restore, in a cluster",
                           "single servers refused beside a single server",
                           "single servers refused beside a node",
                           "nodes refused beside a single server",
                           "single servers replaced when dead",
                           "single servers replaced while frozen or cut off",
                           "single servers that found themselves replaced",
                           "nodes replaced when dead",
                           "nodes replaced while frozen or cut off",
                           "nodes that found themselves replaced",
                           "races for the database lost",
                           "starts while the database hangs",
                           "seated players let in without the database",
                           "takeovers",
                           "takeovers within the lease",
                           "hand-overs",
                           "writes fenced",
                           "commits of unknown outcome",
                           "refused results stored later",
                           "hashes that ran out of memory",
                           "requests refused for a missing privilege",
                           "sign-ins while new tokens are denied",
                           "moves written after a rollback",
                           "results written after a rollback",
                           "standbys lost or promoted",
                           "stops that exit 1",
                           "throws seen and then asked for again",
                           "games carried on in a new epoch",
                           "resumes by events",
                           "snapshots held against events",
                           "retries refused as stale",
                           "second seats asked for",
                           "outages past the idle timeout",
                           "tables read back from SQLite",
                           "totals checked at a commit",
                           "totals checked"}) {
    if (!tally.contains(what)) return what;
  }
  return {};
}

void run_seeds(const Options& options) {
  games::Registry registry(games::bundled());
  registry.add(registry.read(ruleset_files().front().content));
  Tally total = run_seed(options.seed, options, registry);
  if (options.runs > 1) require(run_seed(options.seed, options, registry) == total, "one seed gives one run");
  std::uint64_t seed = options.seed;
  const auto lacks_coverage = [&] {
    return !options.brisk && options.runs >= Options().runs && !first_unreached(total).empty();
  };
  const auto goes_on = [&](std::uint64_t runs) {
    // Some things happen in few runs, and any change to the core or the simulation gives each seed another run.
    return runs < options.runs || total["games"] < options.games || (lacks_coverage() && runs < 3 * options.runs);
  };
  while (interrupted == 0 && goes_on(seed + 1 - options.seed)) {
    for (const auto& [what, count] : run_seed(++seed, options, registry)) total[what] += count;
  }
  how_to_repeat.clear();
  for (const auto& [what, count] : total) fmt::print("{:>10}  {}\n", count, what);
  require(interrupted != 0 || !lacks_coverage(), "the runs never reached", first_unreached(total));
  fmt::print("Seeds {} to {} passed.\n", options.seed, seed);
}

}  // namespace
}  // namespace weiqian::simulation

int main(int count, char** words) {
  using namespace weiqian::simulation;
  how_to_repeat = std::string(usage) + '\n';
  std::signal(SIGINT, end_after_this_run);
  std::signal(SIGABRT, tell_seed);
  std::signal(SIGSEGV, tell_seed);
  try {
    run_seeds(read_options(std::span(words, count).subspan(1)));
    return EXIT_SUCCESS;
  } catch (const std::exception& failure) {
    std::fflush(stdout);
    fmt::print(stderr, "Failed: {}\n{}", failure.what(), how_to_repeat);
    return EXIT_FAILURE;
  }
}
