#include "server/app/ruleset_folder.hpp"

#include <fmt/core.h>

#include <set>

#include "server/app/files.hpp"
#include "server/net/text.hpp"

namespace weiqian::app {

bool has_ruleset_name(const std::filesystem::path& file) {
  const std::string name = net::lower_case(file.filename().string());
  return name.ends_with(".toml") && !name.starts_with('.');
}

std::string skipped_file_warning(const std::filesystem::path& file) {
  return fmt::format("skipped {}: a ruleset's name ends in .toml, and does not begin with a dot", file.string());
}

RulesetFolder list_ruleset_folder(const std::filesystem::path& folder) {
  if (folder.empty()) return {};
  std::error_code error;
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) files.insert(entry.path());
  if (error == std::errc::permission_denied) throw std::runtime_error(why_unreadable(folder, "the rulesets in", error));
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot read {}: {}; give --rulesets a folder of .toml files", folder.string(), error.message()));
  }
  RulesetFolder listed;
  for (const std::filesystem::path& file : files) {
    (has_ruleset_name(file) ? listed.rulesets : listed.skipped).push_back(file);
  }
  return listed;
}

std::shared_ptr<const games::Rules> add_ruleset(games::Registry& registry, const std::filesystem::path& file) {
  try {
    auto rules = registry.read(read_text_file(file, "the ruleset"));
    registry.add(rules);
    return rules;
  } catch (const games::BadRules& problem) {
    throw std::runtime_error(fmt::format("ruleset {}: {}", file.string(), problem.what()));
  }
}

FiledRulesets read_rulesets(games::Registry bundled, const std::filesystem::path& folder) {
  RulesetFolder listed = list_ruleset_folder(folder);
  for (const std::filesystem::path& file : listed.rulesets) add_ruleset(bundled, file);
  return {std::move(bundled), std::move(listed.skipped)};
}

}  // namespace weiqian::app
