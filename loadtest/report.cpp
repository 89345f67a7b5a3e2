#include "loadtest/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "protocol/json/values.hpp"

namespace weiqian::load {
namespace {

constexpr int report_format = 1;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json seconds_or_null(const std::optional<Clock::duration>& span) {
  return span ? Json(rounded(Seconds(*span).count())) : Json();
}

Seconds measured_time(const RunResult& result) {
  return result.samples.back().since_start - result.samples.front().since_start;
}

/// Null unless the process was there throughout.
Json cost_of(std::optional<Usage> Sample::*process, const Scenario& scenario, const RunResult& result) {
  const auto& before = result.before.*process;
  const auto& first = result.samples.front().*process;
  const auto& last = result.samples.back().*process;
  if (!before || !first || !last) return {};
  const Seconds user = last->user - first->user;
  const Seconds all = user + last->system - first->system;
  const auto per_move = [moves = static_cast<double>(result.stats.moves)](Seconds time) {
    return moves > 0 ? Json(rounded(1e6 * time.count() / moves)) : Json();
  };
  const auto growth = last->resident_bytes - before->resident_bytes;
  return {{"cpu_percent", rounded(100 * all / measured_time(result))},
          {"cpu_us_per_move", per_move(all)},
          {"user_us_per_move", per_move(user)},
          {"memory_bytes", last->resident_bytes},
          {"bytes_per_player", growth / static_cast<int>(scenario.connections())}};
}

Json latency_json(const Histogram& latencies) {
  if (latencies.count() == 0) return {};
  const auto at = [&](double share) { return static_cast<double>(latencies.quantile(share).count()) / 1000; };
  return {{"p50", at(0.5)}, {"p99", at(0.99)}, {"p99.9", at(0.999)}, {"max", at(1)}};
}

Json tournament_json(const Scenario& scenario, const RunStats& stats) {
  if (!scenario.tournament) return {};
  Json rounds = Json::array();
  std::optional<Clock::duration> slowest;
  for (const RoundTimes& round : stats.rounds) {
    rounds.push_back(
        {{"seated_seconds", seconds_or_null(round.seated)}, {"playing_seconds", seconds_or_null(round.playing)}});
    slowest = std::max(slowest.value_or(round.seated), round.seated);
  }
  return {{"id", stats.tournament},
          {"format", scenario.tournament->format},
          {"rounds", rounds},
          {"all_seated_seconds", seconds_or_null(slowest)},
          {"watchers", stats.watchers},
          {"all_watching_seconds", seconds_or_null(stats.all_watching)},
          {"final_latency_ms", latency_json(stats.watched_latencies)},
          {"standings_checked", stats.standings_checked}};
}

Json spectators_json(const Scenario& scenario, const RunStats& stats) {
  if (scenario.spectators == 0) return {};
  return {{"count", scenario.spectators},
          {"moves_heard", stats.moves_watched},
          {"latency_ms", latency_json(stats.watched_latencies)}};
}

Json summary(const Scenario& scenario, const RunResult& result) {
  const RunStats& stats = result.stats;
  const double seconds = measured_time(result).count();
  return {{"format", report_format},
          {"ok", stats.errors.empty()},
          {"errors", stats.errors},
          {"warnings", stats.warnings},
          {"game", scenario.module->game},
          {"players", scenario.players},
          {"seats", scenario.seats},
          {"think_ms", scenario.think.count()},
          {"seconds", rounded(seconds)},
          {"moves", stats.moves},
          {"moves_per_second", rounded(static_cast<double>(stats.moves) / seconds)},
          {"games", stats.games},
          {"games_per_second", rounded(static_cast<double>(stats.games) / seconds)},
          {"latency_ms", latency_json(stats.latencies)},
          {"all_playing_seconds", seconds_or_null(stats.arrival.longest())},
          {"all_back_seconds", stats.reconnects > 0 ? seconds_or_null(stats.recovery.longest()) : Json()},
          {"quits", stats.quits},
          {"idles", stats.idles},
          {"drops", stats.drops},
          {"redirects", stats.redirects},
          {"reconnects", stats.reconnects},
          {"stats_checked", stats.stats_checked},
          {"spectators", spectators_json(scenario, stats)},
          {"tournament", tournament_json(scenario, stats)},
          {"server", cost_of(&Sample::server, scenario, result)},
          {"database", cost_of(&Sample::database, scenario, result)},
          {"generator", cost_of(&Sample::generator, scenario, result)}};
}

std::string figure(const Json& value, double unit = 1, int decimals = 1) {
  return value.is_null() ? "-" : fmt::format("{:.{}f}", value.get<double>() / unit, decimals);
}

std::string quantiles(const Json& ms) {
  return fmt::format("p50 {} ms, p99 {} ms, p99.9 {} ms, max {} ms", figure(ms["p50"], 1, 2), figure(ms["p99"], 1, 2),
                     figure(ms["p99.9"], 1, 2), figure(ms["max"], 1, 2));
}

std::string all_after(std::string_view state, const Json& seconds) {
  return seconds.is_null() ? fmt::format("never all {}", state)
                           : fmt::format("all {} after {} s", state, figure(seconds));
}

}  // namespace

std::string json_report(const Scenario& scenario, const RunResult& result) {
  Json report = summary(scenario, result);
  for (const Sample& sample : result.samples) {
    report["timeline"].push_back({{"seconds", rounded(sample.since_start.count())},
                                  {"moves", sample.moves},
                                  {"server_bytes", sample.server ? Json(sample.server->resident_bytes) : Json()}});
  }
  return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string text_report(const Scenario& scenario, const RunResult& result) {
  const Json report = summary(scenario, result);
  const RunStats& stats = result.stats;
  const std::string move(scenario.module->move_name);
  std::string text;
  const auto line = [&](std::string_view label, const std::string& rest) {
    text += fmt::format("{:<11}{}\n", label, rest);
  };

  line("players", fmt::format("{} at tables of {}, {}", scenario.players, scenario.seats,
                              all_after(scenario.tournament ? "entered" : "playing", report["all_playing_seconds"])));
  line(move + "s", fmt::format("{} a second ({} in {} s)", figure(report["moves_per_second"]), stats.moves,
                               figure(report["seconds"])));
  line("games", fmt::format("{} a second ({})", figure(report["games_per_second"]), stats.games));
  if (const Json& ms = report["latency_ms"]; !ms.is_null()) line("latency", quantiles(ms));
  if (const Json& watching = report["spectators"]; !watching.is_null() && !watching["latency_ms"].is_null()) {
    line("spectators", fmt::format("{} at one table; {}", scenario.spectators, quantiles(watching["latency_ms"])));
  }
  if (const Json& played = report["tournament"]; !played.is_null()) {
    line("tournament", fmt::format("{}, {}", stats.tournament, scenario.tournament->format));
    for (int number = 1; const Json& round : played["rounds"]) {
      line(fmt::format("round {}", number++),
           fmt::format("all seated after {} s, and playing after {} s", figure(round["seated_seconds"], 1, 2),
                       figure(round["playing_seconds"], 1, 2)));
    }
    if (const Json& ms = played["final_latency_ms"]; !ms.is_null()) {
      line("final", fmt::format("{} watched, {}; {}", stats.watchers,
                                all_after("there", played["all_watching_seconds"]), quantiles(ms)));
    }
  }
  line("comings", fmt::format("{} quit, {} idled, {} dropped, {} redirected, {} cut off", stats.quits, stats.idles,
                              stats.drops, stats.redirects, stats.reconnects));
  if (stats.reconnects > 0) line("recovery", all_after("back", report["all_back_seconds"]));
  for (const char* process : {"server", "database", "generator"}) {
    const Json& cost = report[process];
    if (cost.is_null()) continue;
    line(process, fmt::format("{}% of a core, {} µs a {}; {} MB, {} KB a player", figure(cost["cpu_percent"], 1, 0),
                              figure(cost["cpu_us_per_move"]), move, figure(cost["memory_bytes"], 1e6),
                              figure(cost["bytes_per_player"], 1e3)));
  }
  for (const std::string& warning : stats.warnings) line("warning", warning);
  if (stats.errors.empty()) {
    line("errors", scenario.tournament
                       ? fmt::format("none; the draw and {} players' places checked", stats.standings_checked)
                       : fmt::format("none; {} players' stats checked", stats.stats_checked));
  }
  for (const auto& [what, count] : stats.errors) line("error", fmt::format("{} x {}", count, what));
  return text;
}

}  // namespace weiqian::load
