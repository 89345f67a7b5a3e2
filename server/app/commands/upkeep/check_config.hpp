#pragma once

#include "server/app/commands/command.hpp"

namespace weiqian::app {

/// Reads the secrets and the rulesets that the settings name, as a start would, and throws at the first fault.
/// Returns a warning for each file that a server would skip.
std::vector<std::string> check_named_files(const Invocation& call);

}  // namespace weiqian::app
