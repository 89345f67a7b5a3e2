#include "server/app/config/configure.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "server/app/config/config_file.hpp"
#include "server/app/config/suggest.hpp"
#include "server/app/files.hpp"
#include "server/net/text.hpp"

namespace weiqian::app {
namespace {

constexpr std::string_view clients_variable = "WEIQIAN_SERVER";

/// `WEIQIAN_IDLE_TIMEOUT` for `idle-timeout`.
std::string variable_for(std::string_view name) {
  std::string variable = "WEIQIAN_";
  for (const char letter : name) variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return variable;
}

/// Docker's env files keep the quotes that a shell would remove.
std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<GivenSetting> flag_or_variable(std::string_view name, const Flags& flags,
                                             const Environment& environment) {
  if (const auto flag = flags.find(name); flag != flags.end()) {
    return GivenSetting{flag->second, fmt::format("--{}", name)};
  }
  const std::string variable = variable_for(name);
  const std::string text(unquoted(net::lookup(environment, variable)));
  return text.empty() ? std::nullopt : std::optional(GivenSetting{text, variable});
}

std::filesystem::path path_of(const GivenSetting& given, const Environment& environment) {
  const std::string_view text = net::trimmed(given.text);
  if (text.starts_with("~/")) return std::filesystem::path(net::lookup(environment, "HOME")) / text.substr(2);
  return text.empty() ? "" : given.base / text;
}

void check_site(const Config& config) {
  const workers::JwtOptions& jwt = config.jwt;
  const bool has_secret = !config.jwt_secret_file.empty();
  if (has_secret && !jwt.jwks_url.empty()) throw BadSetting("give --jwt-secret-file or --jwks-url, not both");
  if (!jwt.jwks_url.empty() && (jwt.issuer.empty() || jwt.audience.empty())) {
    throw BadSetting(
        "--jwks-url needs --jwt-issuer and --jwt-audience, or JWTs made for other services would be taken");
  }
  if (!has_secret && jwt.jwks_url.empty() && !(jwt.issuer + jwt.audience).empty()) {
    throw BadSetting("--jwt-issuer and --jwt-audience need a key; give --jwt-secret-file or --jwks-url");
  }
  if (config.webhooks.url.empty() != config.webhook_secret_file.empty()) {
    throw BadSetting("--webhook-url and --webhook-secret-file go together; give both");
  }
}

void check_together(const Config& config) {
  check_site(config);
  if (config.upkeep.backup_interval > Duration::zero() && config.upkeep.backup_directory.empty()) {
    throw BadSetting("--backup-interval needs a folder for the backups; give --backup-dir");
  }
  if (!config.play.public_url.empty() && config.storage.database.empty()) {
    throw BadSetting("--public-url makes this a member of a cluster, which needs PostgreSQL; give --database too");
  }
  if (config.network.port != 0 && config.metrics_port == config.network.port) {
    throw BadSetting("--metrics-port is the same as --port; give it one of its own, which players cannot reach");
  }
  if (config.admin_port.value_or(0) != 0 &&
      (config.admin_port == config.network.port || config.admin_port == config.metrics_port)) {
    throw BadSetting("--admin-port is the same as --port or --metrics-port; give it one of its own");
  }
}

void derive_settings(Config& config) {
  config.upkeep.backup_directory = config.backup_directory;
  if (config.backup_directory.empty() && !config.storage.data_directory.empty()) {
    config.upkeep.backup_directory = config.storage.data_directory / "backups";
  }
  config.play.rate_limits = !config.no_rate_limit;
  config.play.max_message_bytes = config.network.max_message_bytes;
}

}  // namespace

Environment read_environment(const char* const* variables) {
  Environment environment;
  for (; *variables != nullptr; ++variables) {
    const std::string_view entry = *variables;
    const std::size_t equals = entry.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : net::trimmed(entry.substr(equals + 1));
    if (!value.empty()) environment.emplace(entry.substr(0, equals), value);
  }
  return environment;
}

Config default_config(const Environment& environment) {
  Config config;
  if (const std::filesystem::path data = net::lookup(environment, "XDG_DATA_HOME"); data.is_absolute()) {
    config.storage.data_directory = data / "weiqian";
  } else if (const std::filesystem::path home = net::lookup(environment, "HOME"); home.is_absolute()) {
    config.storage.data_directory = home / ".local/share/weiqian";
  }
  return config;
}

Config configure(const Flags& flags, const Environment& environment) {
  Config config = default_config(environment);
  std::map<std::string, GivenSetting> in_file;
  if (const auto named = flag_or_variable("config", flags, environment)) {
    in_file = read_config_file(path_of(*named, environment));
  }
  for (const Setting& setting : settings_of(config)) {
    auto given = flag_or_variable(setting.name, flags, environment);
    if (const auto entry = in_file.find(setting.name); !given && entry != in_file.end()) given = entry->second;
    if (!given) continue;
    if (setting.binding.shape == Binding::Shape::path) given->text = path_of(*given, environment).string();
    try {
      setting.binding.read(net::trimmed(given->text));
    } catch (const BadSetting& problem) {
      throw BadSetting(fmt::format("{}: {}", given->place, problem.what()));
    }
  }
  derive_settings(config);
  check_together(config);
  return config;
}

ConfigChanges reconfigure(Config& config, Config wanted) {
  ConfigChanges changes;
  const std::vector<Setting> settings = settings_of(config);
  const std::vector<Setting> wanted_settings = settings_of(wanted);
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const Setting& setting = settings[index];
    const std::string value = wanted_settings[index].binding.show();
    if (value == setting.binding.show()) continue;
    if (setting.reloads) setting.binding.read(value);
    (setting.reloads ? changes.taken : changes.need_restart).push_back(setting.name);
  }
  derive_settings(config);
  return changes;
}

std::vector<std::string> unknown_variables(const Environment& environment) {
  std::vector<std::string> names = setting_names();
  names.insert(names.begin(), "config");
  std::vector<std::string> warnings;
  const std::string prefix = variable_for("");
  for (const auto& [variable, value] : environment) {
    if (!variable.starts_with(prefix) || variable == clients_variable) continue;
    std::string name = variable.substr(prefix.size());
    std::replace(name.begin(), name.end(), '_', '-');
    const auto meant = nearest(name, names);
    if (meant && variable_for(*meant) == variable) continue;
    warnings.push_back(fmt::format("{} is not a setting; {}", variable,
                                   meant ? "did you mean " + variable_for(*meant) + "?" : "see --help for those"));
  }
  return warnings;
}

net::Options network_options(const Config& config) {
  net::Options options = config.network;
  options.limit_addresses = !config.no_rate_limit;
  return options;
}

net::Options admin_network_options(const Config& config) {
  constexpr std::size_t ten_browsers = 60;
  net::Options options = network_options(config);
  options.bind = config.admin_bind;
  options.port = config.admin_port.value();
  options.flag_prefix = "admin-";
  options.operators_connections = ten_browsers;
  return options;
}

store::Options storage_options(const Config& config) {
  store::Options options = config.storage;
  options.public_url = config.play.public_url;
  if (options.data_directory.empty() && options.public_url.empty()) {
    throw BadSetting("there is no folder to keep data in, as HOME is not set; give --data-dir");
  }
  if (!config.database_password_file.empty()) {
    // libpq takes it from here whichever form the address has, and it needs no escaping.
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread so far.
    setenv("PGPASSWORD", read_password_file(config.database_password_file).c_str(), 1);
  }
  return options;
}

}  // namespace weiqian::app
