#include "server/app/config/settings.hpp"

#include "server/app/config/bindings.hpp"

namespace weiqian::app {
namespace {

bool reloads(std::string_view name, std::string_view group) {
  return group == "Play" || group == "Limits" || name == "trusted-proxy" || name == "allowed-origin" ||
         name == "keep-alive-timeout" || name == "log-level";
}

void add_site_settings(Config& config, const auto& add) {
  using namespace bindings;
  add("jwt-secret-file", path(config.jwt_secret_file, "FILE"), "Holds the secret of JWTs that sign players in (HS256)");
  add("jwks-url", http_url(config.jwt.jwks_url), "Or the address of their public keys (RS256, ES256)");
  add("jwt-issuer", any_text(config.jwt.issuer), "The `iss` that a JWT must have");
  add("jwt-audience", any_text(config.jwt.audience), "The `aud` that a JWT must have");
  add("no-guests", flag(config.play.no_guests), "Admit only those who have an account or bring a JWT");
  add("frame-ancestor", frame_origins(config.frame_ancestors), "Web origins that may embed the browser client");
  add("webhook-url", http_url(config.webhooks.url), "Where to post each result");
  add("webhook-secret-file", path(config.webhook_secret_file, "FILE"),
      "Holds the secret that signs them: whsec_ and base64");
  add("webhook-timeout", duration(config.webhooks.timeout), "Time for the receiver to answer");
}

void add_upkeep_settings(Config& config, const auto& add) {
  using namespace bindings;
  add("backup-dir", path(config.backup_directory, "DIR"), "Holds the backups; without it, `backups` in --data-dir");
  add("backup-interval", duration(config.upkeep.backup_interval, {}),
      "How often the server takes a backup; 0 for never");
  add("backup-keep", count(config.upkeep.backup_keep),
      "Keep this many of the newest, and one for each of as many days");
  add("prune-replays", age(config.upkeep.prune_replays), "Each day, delete replays older than this, such as 6mo");
  add("prune-guests", age(config.upkeep.prune_guests), "Each day, delete unused guests not seen for this long");
}

void add_limit_settings(Config& config, const auto& add) {
  using namespace bindings;
  net::Options& network = config.network;
  core::Settings& play = config.play;
  add("no-rate-limit", flag(config.no_rate_limit), "Lift the rates and per-address limits, for load tests");
  add("max-connections", count(network.max_connections), "WebSockets in all");
  add("max-connections-per-address", count(network.max_connections_per_address), "An IPv6 /64 is one address");
  add("http-rate", rate(network.http_requests), "HTTP requests per address");
  add("handshake-timeout", duration(network.handshake_timeout), "Time to send a whole HTTP request");
  add("hello-timeout", duration(play.hello_timeout), "Time to sign in");
  add("max-message-size", size(network.max_message_bytes, 256), "Largest message from a client");
  add("max-message-depth", number(play.max_message_depth, "N", 2, 64), "Deepest nesting in a client's JSON");
  add("max-send-queue", size(network.max_send_queue_bytes, 1024), "Bytes that may wait for a slow reader");
  add("max-send-queue-per-address", size(network.max_send_queue_bytes_per_address, 1024), "The same for an address");
  add("ping-interval", duration(network.ping_interval), "Silence after which a connection is pinged");
  add("ping-timeout", duration(network.ping_timeout), "Time to answer that ping");
  add("close-timeout", duration(network.close_timeout), "Time to finish closing");
  add("message-rate", rate(play.messages), "Messages per connection");
  add("emote-rate", rate(play.emotes), "Emotes per connection");
  add("rename-rate", rate(play.renames), "Changes of name per player");
  add("guest-rate", rate(play.guests), "New guests per address");
  add("login-rate", rate(play.logins), "Wrong passwords per address");
  add("code-guess-rate", rate(play.code_guesses), "Guesses at table codes per address");
  add("work-rate", rate(play.work), "Milliseconds of the worker threads per address; a tenth per player");
  add("download-rate", rate(play.downloads), "KiB of replies per address; a tenth per player");
  add("storage-rate", rate(play.storage), "KiB stored per address; a tenth per player");
  add("max-tables", count(play.max_tables), "Tables in all");
  add("max-dormant-tables", count(play.max_dormant_tables), "Solo and local games that are kept while nobody is there");
  add("max-spectators", count(play.max_spectators, 0), "Spectators per table");
  add("table-life", duration(play.table_life),
      "Time after which an online or private table where nothing happens expires");
  add("solo-life", duration(play.solo_life), "Time for which a solo or local game is kept");
  add("max-store-backlog", count(config.lanes.depth), "Jobs that may wait in each lane of the store");
  add("max-spool-size", size(config.storage.max_spool_bytes, 1), "Finished games that may wait for PostgreSQL");
}

}  // namespace

std::vector<Setting> settings_of(Config& config) {
  using namespace bindings;
  net::Options& network = config.network;
  store::Options& storage = config.storage;
  core::Settings& play = config.play;
  std::vector<Setting> all;
  const char* group = "";
  const auto add = [&](const char* name, const Binding& binding, const char* help) {
    all.push_back({name, binding, help, group, reloads(name, group)});
  };

  group = "Listening";
  add("bind", address(network.bind), "Address to listen on; 0.0.0.0 for all");
  add("port", port(network.port), "Port for players; 0 picks a free one");
  add("admin-port", port(config.admin_port), "Serve the console and the admin routes on this port");
  add("admin-bind", address(config.admin_bind), "Address for that port");
  add("trusted-proxy", address_ranges(network.trusted_proxies), "Proxies whose X-Forwarded-For counts");
  add("allowed-origin", origins(network.allowed_origins), "Web origins that may connect; without it, any");
  add("keep-alive-timeout", duration(network.keep_alive_timeout), "How long an idle HTTP connection is kept");
  add("public-url", websocket_url(config.play.public_url), "This node's /ws address; makes it a member of a cluster");
  add("players-url", http_url(config.players_url), "Where players open the game, for links to it");
  add("batching", choice(network.batching, "WAY", names_of(net::Batching{})),
      "How to make many socket calls at once: io_uring, aio or off");

  group = "Storage";
  add("data-dir", path(storage.data_directory, "DIR"), "Holds the SQLite database, or the spool for PostgreSQL");
  add("database", database(storage.database), "PostgreSQL to use; without it, SQLite");
  add("database-password-file", path(config.database_password_file, "FILE"), "Holds PostgreSQL's password");
  add("database-wait", duration(storage.database_wait, {}), "How long a start keeps trying to reach PostgreSQL");
  add("database-timeout", duration(storage.database_timeout), "How long a request waits for PostgreSQL");
  add("lease", duration(storage.lease, std::chrono::seconds(1)), "How long a member keeps tables without renewing");

  group = "Backups and pruning";
  add_upkeep_settings(config, add);

  group = "Play";
  add("queue-window", duration(play.queue_window), "Longest wait for a full table");
  add("idle-timeout", duration(play.idle_timeout), "Time to move before a forfeit");
  add("ready-timeout", duration(play.ready_timeout), "Time to get ready once seating has closed");
  add("bot-delay", duration(play.bot_delay, {}), "The bots' pace");
  add("forfeit-cooldown", duration(play.forfeit_cooldown, {}), "Wait to queue after a forfeit; doubles each time");
  add("stuck-after", duration(config.stuck_after), "Standstill after which a table is listed as stuck");
  add("rulesets", path(config.rulesets, "DIR"), "Folder of further *.toml rulesets to offer");
  add("sandbox", flag(play.sandbox), "Accept scripted tables, for client developers");

  group = "Your own site";
  add_site_settings(config, add);

  group = "Limits";
  add_limit_settings(config, add);

  group = "Logs and metrics";
  add("log-level", log_level(config.log_level), "debug, info, warning or error");
  add("log-format", choice(config.log_format, "FORMAT", std::array{"text", "json"}), "text or json");
  add("log-addresses", flag(config.log_addresses), "Log the address of whoever is refused; =false to leave it out");
  add("metrics-port", port(config.metrics_port), "Serve Prometheus metrics at /metrics on this port");
  add("metrics-bind", address(config.metrics_bind), "Address for that port; without it, as --bind");
  return all;
}

std::vector<std::string> setting_names() {
  Config unused;
  std::vector<std::string> names;
  std::ranges::transform(settings_of(unused), std::back_inserter(names), &Setting::name);
  return names;
}

}  // namespace weiqian::app
