#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "server/app/commands/command.hpp"
#include "server/app/config/quantities.hpp"
#include "server/store/admin/pruning.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::app {
namespace {

struct Pruning {
  std::string flag;
  std::string what;
  std::int64_t (*count)(store::Admin&, core::Instant);
  std::int64_t (*prune)(store::Admin&, core::Instant, const std::stop_token&);
  Duration age{};
};

std::vector<Pruning> prunings_asked_for(const Invocation& call) {
  std::vector<Pruning> asked;
  for (Pruning pruning : {Pruning{"--audit", "audit entries", store::prunable_audit, store::prune_audit},
                          Pruning{"--replays", "replays", store::prunable_replays, store::prune_replays},
                          Pruning{"--guests", "guests", store::prunable_guests, store::prune_guests}}) {
    const std::string& text = call.texts.at(pruning.flag);
    if (text.empty()) continue;
    const std::optional<Duration> age = parse_age(text);
    if (!age) {
      throw BadSetting(
          fmt::format("{}: expected an age with its unit, such as 90d, 6mo or 1y, not \"{}\"", pruning.flag, text));
    }
    pruning.age = *age;
    asked.push_back(std::move(pruning));
  }
  if (asked.empty()) throw BadSetting("nothing to prune; give --replays AGE, --guests AGE or --audit AGE, such as 90d");
  return asked;
}

void confirm_short_age(const Pruning& pruning, std::int64_t count) {
  std::cerr << fmt::format("This deletes {} {} older than {}, for good. Months are written as 6mo. Go on? [y/N] ",
                           count, pruning.what, upkeep::rounded_span(pruning.age));
  std::string line;
  std::getline(std::cin, line);
  const std::string answer = net::lower_case(net::trimmed(line));
  if (answer != "y" && answer != "yes") throw std::runtime_error("nothing was pruned");
}

void prune(const Invocation& call) {
  const std::vector<Pruning> prunings = prunings_asked_for(call);
  const core::Instant now = store::wall_clock();
  store::Admin admin = admin_for(call);
  if (call.switches.at("--dry-run")) {
    for (const Pruning& each : prunings)
      fmt::print("would prune {} {}\n", each.count(admin, now - each.age), each.what);
    return;
  }
  const bool may_ask = isatty(STDIN_FILENO) == 1 && !call.switches.at("--yes");
  for (const Pruning& each : prunings) {
    if (may_ask && each.age < std::chrono::days(1)) confirm_short_age(each, each.count(admin, now - each.age));
  }
  for (const Pruning& each : prunings) fmt::print("pruned {} {}\n", each.prune(admin, now - each.age, {}), each.what);
}

}  // namespace

Command prune_command() {
  return {"prune",
          prune,
          "Delete old replays, unused guests and old audit entries; totals stay",
          {{"--replays", "Replays older than this, such as 90d, 6mo or 1y", "AGE"},
           {"--guests", "Unused guests not seen for this long", "AGE"},
           {"--audit", "Entries of the audit log older than this", "AGE"},
           {"--dry-run", "Only count them"},
           {"--yes", "At a terminal, do not ask about an age under a day"}}};
}

}  // namespace weiqian::app
