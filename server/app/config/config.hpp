#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>

#include "server/core/runtime/ports.hpp"
#include "server/core/runtime/settings.hpp"
#include "server/net/options.hpp"
#include "server/store/options.hpp"
#include "server/upkeep/options.hpp"
#include "server/workers/jwt/verifier.hpp"
#include "server/workers/lane_worker.hpp"
#include "server/workers/webhooks/sender.hpp"

namespace weiqian::app {

/// A mistake in the command line, the environment or the configuration file. One line gives the cause and the cure.
class BadSetting : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using LogLevel = core::LogEntry::Level;
enum class LogFormat : std::uint8_t { text, json };

struct Config {
  net::Options network;
  core::Settings play;
  store::Options storage;
  upkeep::Options upkeep;
  workers::LaneLimits lanes;
  /// These two are without their secrets, which are read only by a server that starts.
  workers::JwtOptions jwt;
  workers::WebhookOptions webhooks;
  std::vector<std::string> frame_ancestors;

  std::filesystem::path database_password_file;
  std::filesystem::path jwt_secret_file;
  std::filesystem::path webhook_secret_file;
  std::filesystem::path rulesets;
  std::filesystem::path backup_directory;  // As given. That in `upkeep` has the default filled in.
  bool no_rate_limit = false;

  std::optional<std::uint16_t> admin_port;
  std::string admin_bind = "127.0.0.1";
  Duration stuck_after = std::chrono::minutes(5);
  std::string players_url;

  LogLevel log_level = LogLevel::info;
  LogFormat log_format = LogFormat::text;
  bool log_addresses = true;
  std::optional<std::uint16_t> metrics_port;
  std::string metrics_bind;  // Empty to follow `network.bind`.
};

}  // namespace weiqian::app
