#pragma once

// Rulesets in files. Each call throws std::runtime_error, naming the file.

#include <filesystem>

#include "games/kit/registry.hpp"

namespace weiqian::app {

/// A folder's entries, by name.
struct RulesetFolder {
  std::vector<std::filesystem::path> rulesets;
  std::vector<std::filesystem::path> skipped;
};

/// It ends in .toml, in either case, and is not hidden.
bool has_ruleset_name(const std::filesystem::path& file);
std::string skipped_file_warning(const std::filesystem::path& file);
/// An empty path has no entries.
RulesetFolder list_ruleset_folder(const std::filesystem::path& folder);

std::shared_ptr<const games::Rules> add_ruleset(games::Registry& registry, const std::filesystem::path& file);

struct FiledRulesets {
  games::Registry registry;  // With the bundled ones.
  std::vector<std::filesystem::path> skipped;
};

FiledRulesets read_rulesets(games::Registry bundled, const std::filesystem::path& folder);

}  // namespace weiqian::app
