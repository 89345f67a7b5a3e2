#include "server/app/commands/upkeep/check_config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "server/app/config/site_secrets.hpp"
#include "server/app/ruleset_folder.hpp"

namespace weiqian::app {
namespace {

void check_config(const Invocation& call) {
  storage_options(call.config);
  for (const std::string& warning : check_named_files(call)) warn(warning);
  fmt::print("the settings, the rulesets and the secrets are valid\n");
}

}  // namespace

std::vector<std::string> check_named_files(const Invocation& call) {
  jwt_options(call.config);
  webhook_options(call.config);
  const FiledRulesets filed = read_rulesets(call.registry, call.config.rulesets);
  std::vector<std::string> warnings;
  std::ranges::transform(filed.skipped, std::back_inserter(warnings), skipped_file_warning);
  return warnings;
}

Command check_config_command() {
  return {"check-config", check_config, "Check the settings, rulesets and secrets, before a reload or a restart"};
}

}  // namespace weiqian::app
