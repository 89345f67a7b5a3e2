#include <fmt/core.h>

#include "server/app/commands/command.hpp"
#include "server/app/ruleset_folder.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/upkeep/rulesets/ruleset_offer.hpp"

namespace weiqian::app {
namespace {

namespace fs = std::filesystem;

/// The rulesets of a folder, but for one that `file` would be copied over.
std::vector<fs::path> neighbours_in(const fs::path& folder, const fs::path& file) {
  std::vector<fs::path> files = list_ruleset_folder(folder).rulesets;
  std::erase_if(files, [&](const fs::path& other) { return other.filename() == file.filename(); });
  return files;
}

/// The file may only be lying among drafts, so this is no failure.
void warn_of_namesakes(const games::Registry& bundled, const fs::path& file, const games::Rules& rules) try {
  for (const fs::path& other : neighbours_in(file.has_parent_path() ? file.parent_path() : ".", file)) try {
      games::Registry alone = bundled;
      if (upkeep::ruleset_name(*add_ruleset(alone, other)) != upkeep::ruleset_name(rules)) continue;
      fmt::print("Warning: {} has this `id` too. A server with both in its folder will not start.\n",
                 printable(other.string()));
      return;
    } catch (const std::runtime_error&) {
      // It is no ruleset, and so has no id.
    }
} catch (const std::runtime_error&) {
  // A folder may let a file be read, and not be listed.
}

void check_ruleset(const Invocation& call) {
  const fs::path file = call.texts.at("FILE");
  games::Registry registry = call.registry;
  for (const fs::path& other : neighbours_in(call.config.rulesets, file)) add_ruleset(registry, other);
  const std::size_t before = registry.rulesets().size();
  const auto rules = add_ruleset(registry, file);
  const std::string report = rules->report();
  fmt::print("{} is a valid {} ruleset: id {}, hash {}\n", printable(file.string()), rules->game().id(), rules->id(),
             rules->hash());
  if (registry.rulesets().size() == before) {
    fmt::print("It takes the place of the built-in `{}`. To offer both, give it another `id`.\n", rules->id());
  }
  if (!has_ruleset_name(file)) fmt::print("Warning: a server skips it, unless it is given a name like NAME.toml.\n");
  if (call.config.rulesets.empty()) warn_of_namesakes(call.registry, file, *rules);
  fmt::print("\n{}{}", report, report.ends_with('\n') ? "" : "\n");
}

}  // namespace

Command check_ruleset_command() {
  return {"check-ruleset",
          check_ruleset,
          "Check a ruleset file, beside those in --rulesets, and print its odds",
          {{"FILE", "The ruleset"}}};
}

}  // namespace weiqian::app
