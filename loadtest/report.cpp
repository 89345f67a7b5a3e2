#include "loadtest/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "protocol/json_values.hpp"

namespace weiqian::load {
namespace {

constexpr int report_format = 1;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json seconds_or_null(const std::optional<Clock::duration>& span) {
  return span ? Json(rounded(Seconds(*span).count())) : Json();
}

Seconds measured_time(const Outcome& outcome) {
  return outcome.readings.back().since_start - outcome.readings.front().since_start;
}

/// Null unless the process was there throughout.
Json cost_of(std::optional<Usage> Reading::*process, const Plan& plan, const Outcome& outcome) {
  const auto& before = outcome.before.*process;
  const auto& first = outcome.readings.front().*process;
  const auto& last = outcome.readings.back().*process;
  if (!before || !first || !last) return {};
  const Seconds user = last->user - first->user;
  const Seconds all = user + last->system - first->system;
  const auto per_move = [moves = static_cast<double>(outcome.tally.moves)](Seconds time) {
    return moves > 0 ? Json(rounded(1e6 * time.count() / moves)) : Json();
  };
  return {{"cpu_percent", rounded(100 * all / measured_time(outcome))},
          {"cpu_us_per_move", per_move(all)},
          {"user_us_per_move", per_move(user)},
          {"memory_bytes", last->resident_bytes},
          {"bytes_per_player", (last->resident_bytes - before->resident_bytes) / static_cast<int>(plan.players)}};
}

Json latency_json(const Histogram& latencies) {
  if (latencies.count() == 0) return {};
  const auto at = [&](double share) { return static_cast<double>(latencies.quantile(share).count()) / 1000; };
  return {{"p50", at(0.5)}, {"p99", at(0.99)}, {"p99.9", at(0.999)}, {"max", at(1)}};
}

Json summary(const Plan& plan, const Outcome& outcome) {
  const Tally& tally = outcome.tally;
  const double seconds = measured_time(outcome).count();
  return {{"format", report_format},
          {"ok", tally.errors.empty()},
          {"errors", tally.errors},
          {"warnings", tally.warnings},
          {"game", plan.game},
          {"players", plan.players},
          {"seats", plan.seats},
          {"think_ms", plan.think.count()},
          {"seconds", rounded(seconds)},
          {"moves", tally.moves},
          {"moves_per_second", rounded(static_cast<double>(tally.moves) / seconds)},
          {"games", tally.games},
          {"games_per_second", rounded(static_cast<double>(tally.games) / seconds)},
          {"latency_ms", latency_json(tally.latencies)},
          {"all_playing_seconds", seconds_or_null(tally.arrival.longest())},
          {"all_back_seconds", tally.reconnects > 0 ? seconds_or_null(tally.recovery.longest()) : Json()},
          {"quits", tally.quits},
          {"idles", tally.idles},
          {"drops", tally.drops},
          {"redirects", tally.redirects},
          {"reconnects", tally.reconnects},
          {"stats_checked", tally.stats_checked},
          {"server", cost_of(&Reading::server, plan, outcome)},
          {"database", cost_of(&Reading::database, plan, outcome)},
          {"generator", cost_of(&Reading::generator, plan, outcome)}};
}

std::string figure(const Json& value, double unit = 1, int decimals = 1) {
  return value.is_null() ? "-" : fmt::format("{:.{}f}", value.get<double>() / unit, decimals);
}

std::string all_after(std::string_view state, const Json& seconds) {
  return seconds.is_null() ? fmt::format("never all {}", state)
                           : fmt::format("all {} after {} s", state, figure(seconds));
}

}  // namespace

std::string json_report(const Plan& plan, const Outcome& outcome) {
  Json report = summary(plan, outcome);
  for (const Reading& reading : outcome.readings) {
    report["timeline"].push_back({{"seconds", rounded(reading.since_start.count())},
                                  {"moves", reading.moves},
                                  {"server_bytes", reading.server ? Json(reading.server->resident_bytes) : Json()}});
  }
  return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string text_report(const Plan& plan, const Outcome& outcome) {
  const Json report = summary(plan, outcome);
  const Tally& tally = outcome.tally;
  const std::string move = plan.game == "weiqian" ? "throw" : "move";
  std::string text;
  const auto line = [&](std::string_view label, const std::string& rest) {
    text += fmt::format("{:<11}{}\n", label, rest);
  };

  line("players", fmt::format("{} at tables of {}, {}", plan.players, plan.seats,
                              all_after("playing", report["all_playing_seconds"])));
  line(move + "s", fmt::format("{} a second ({} in {} s)", figure(report["moves_per_second"]), tally.moves,
                               figure(report["seconds"])));
  line("games", fmt::format("{} a second ({})", figure(report["games_per_second"]), tally.games));
  if (const Json& ms = report["latency_ms"]; !ms.is_null()) {
    line("latency", fmt::format("p50 {} ms, p99 {} ms, p99.9 {} ms, max {} ms", figure(ms["p50"], 1, 2),
                                figure(ms["p99"], 1, 2), figure(ms["p99.9"], 1, 2), figure(ms["max"], 1, 2)));
  }
  line("comings", fmt::format("{} quit, {} idled, {} dropped, {} redirected, {} cut off", tally.quits, tally.idles,
                              tally.drops, tally.redirects, tally.reconnects));
  if (tally.reconnects > 0) line("recovery", all_after("back", report["all_back_seconds"]));
  for (const char* process : {"server", "database", "generator"}) {
    const Json& cost = report[process];
    if (cost.is_null()) continue;
    line(process, fmt::format("{}% of a core, {} µs a {}; {} MB, {} KB a player", figure(cost["cpu_percent"], 1, 0),
                              figure(cost["cpu_us_per_move"]), move, figure(cost["memory_bytes"], 1e6),
                              figure(cost["bytes_per_player"], 1e3)));
  }
  for (const std::string& warning : tally.warnings) line("warning", warning);
  if (tally.errors.empty()) line("errors", fmt::format("none; {} players' stats checked", tally.stats_checked));
  for (const auto& [what, count] : tally.errors) line("error", fmt::format("{} x {}", count, what));
  return text;
}

}  // namespace weiqian::load
