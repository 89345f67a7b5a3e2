#pragma once

#include "server/app/config/config.hpp"
#include "server/net/text.hpp"

namespace weiqian::app {

using Environment = net::Dictionary;
/// What followed each flag, by the setting's name. `config` is among them.
using Flags = net::Dictionary;

/// Leaves out variables that are blank, as templates often leave them.
Environment read_environment(const char* const* variables);

Config default_config(const Environment& environment);

/// The defaults, under the file, under the environment, under the flags. Throws BadSetting.
Config configure(const Flags& flags, const Environment& environment);

/// The names of settings that differ.
struct ConfigChanges {
  std::vector<std::string> taken;
  std::vector<std::string> need_restart;
};

/// Gives `config` those settings of `wanted` that a running server can take.
ConfigChanges reconfigure(Config& config, Config wanted);

/// Warnings for `WEIQIAN_` variables that are no setting. They are no error: other programs may share the prefix.
std::vector<std::string> unknown_variables(const Environment& environment);

/// Each part's own options, with what follows from the other settings filled in.
net::Options network_options(const Config& config);
/// For a server that has an admin port.
net::Options admin_network_options(const Config& config);
/// Also hands the password file's content to libpq, so call it before any thread starts.
store::Options storage_options(const Config& config);

}  // namespace weiqian::app
