#include "server/app/config/settings.hpp"

#include "server/app/config/bindings.hpp"

namespace weiqian::app {
namespace {

bool reloads(std::string_view name, std::string_view group) {
  return group == "Play" || group == "Limits" || group == "Backups and pruning" || name == "trusted-proxy" ||
         name == "allowed-origin" || name == "keep-alive-timeout" || name == "log-level";
}

void add_site_settings(Config& config, const auto& add) {
  using namespace bindings;
  add("jwt-secret-file", path(config.jwt_secret_file, "FILE"), "Holds the secret of JWTs that sign players in (HS256)");
  add("jwks-url", http_url(config.jwt.jwks_url),
      "Where to fetch the public keys of such JWTs (RS256, ES256), in place of a secret");
  add("jwt-issuer", any_text(config.jwt.issuer), "The `iss` that a JWT must have; required with --jwks-url");
  add("jwt-audience", any_text(config.jwt.audience), "The `aud` that a JWT must have; required with --jwks-url");
  add("no-guests", flag(config.play.no_guests), "Admit only those who have an account or bring a JWT");
  add("frame-ancestor", frame_origins(config.frame_ancestors), "Web origins that may embed the browser client");
  add("webhook-url", http_url(config.webhooks.url), "Where to post each result");
  add("webhook-secret-file", path(config.webhook_secret_file, "FILE"),
      "Holds the secret that signs webhooks: whsec_ and base64");
  add("webhook-timeout", duration(config.webhooks.timeout), "Time for the receiver of a webhook to answer");
}

void add_upkeep_settings(Config& config, const auto& add) {
  using namespace bindings;
  add("backup-dir", path(config.backup_directory, "DIR"),
      "Holds the backups; without it, `backups` in --data-dir. Give all nodes the same one");
  add("backup-interval", duration(config.upkeep.backup_interval, {}),
      "How often the server takes a backup, from when it first starts with this; 0 for never");
  add("backup-keep", count(config.upkeep.backup_keep),
      "Keep this many of the newest backups, and the last of each of as many days");
  add("prune-replays", age(config.upkeep.prune_replays),
      "Each day, delete replays older than this, such as 6mo; a day at least");
  add("prune-guests", age(config.upkeep.prune_guests),
      "Each day, delete guests with no ranked result who were not seen for this long; a day at least");
  add("prune-audit", age(config.upkeep.prune_audit),
      "Each day, delete entries of the audit log older than this, such as 2y; a day at least");
}

void add_limit_settings(Config& config, const auto& add) {
  using namespace bindings;
  net::Options& network = config.network;
  core::Settings& play = config.play;
  add("no-rate-limit", flag(config.no_rate_limit), "Lift the rates and the two limits per address, for load tests");
  add("max-connections", count(network.max_connections), "WebSockets in all; past it, HTTP 503, from /readyz too");
  add("max-connections-per-address", count(network.max_connections_per_address),
      "WebSockets per address, where an IPv6 /64 is one address; past it, HTTP 429");
  add("http-rate", rate(network.http_requests),
      "HTTP requests per address, of which opening a WebSocket is one; past it, HTTP 429");
  add("handshake-timeout", duration(network.handshake_timeout),
      "Time to send a whole HTTP request with its body; then the connection is dropped");
  add("hello-timeout", duration(play.hello_timeout), "Time to sign in; then close code 1008");
  add("max-message-size", size(network.max_message_bytes, 256),
      "Largest message from a client; past it, close code 1009");
  add("max-message-depth", number(play.max_message_depth, "N", 2, 64),
      "Deepest nesting in a client's JSON; past it, `bad_json`");
  add("max-send-queue", size(network.max_send_queue_bytes, 1024),
      "Bytes that may wait for a slow reader; past it, close code 1013");
  add("max-send-queue-per-address", size(network.max_send_queue_bytes_per_address, 1024),
      "Bytes that may wait for all readers at an address; one that falls further behind is dropped");
  add("ping-interval", duration(network.ping_interval),
      "Silence after which a connection is pinged, which also keeps proxies from dropping it");
  add("ping-timeout", duration(network.ping_timeout), "Time to answer that ping; then the connection is dropped");
  add("close-timeout", duration(network.close_timeout),
      "Time to finish closing, or to read any of an HTTP response; then the connection is dropped");
  add("message-rate", rate(play.messages),
      "Messages per connection, not counting accepted moves; past it, `rate_limited`, then close code 1008");
  add("emote-rate", rate(play.emotes), "Emotes per connection; past it, `rate_limited`");
  add("rename-rate", rate(play.renames), "Changes of name per player, on each node; past it, `rate_limited`");
  add("guest-rate", rate(play.guests), "New guests per address; past it, `rate_limited`");
  add("login-rate", rate(play.logins),
      "Wrong passwords per address, with those being checked, and as many admin keys; past it, `rate_limited`");
  add("code-guess-rate", rate(play.code_guesses),
      "Wrong codes of tables and tournaments per address; past it, `rate_limited`");
  add("work-rate", rate(play.work),
      "Milliseconds of the worker threads per address, and a tenth per player; past it, `rate_limited`");
  add("download-rate", rate(play.downloads),
      "KiB of replies per address, and a tenth per player; past it, `rate_limited`");
  add("storage-rate", rate(play.storage), "KiB stored per address, and a tenth per player; past it, `rate_limited`");
  add("max-tables", count(play.max_tables), "Tables in memory; past it, `unavailable`, and /readyz answers 503");
  add("max-dormant-tables", count(play.max_dormant_tables),
      "Solo and local games that are kept while nobody is there; past it, the oldest expires early");
  add("max-spectators", count(play.max_spectators, 0),
      "Spectators per table, and at a tournament's one more per entrant; past it, `table_full`");
  add("table-life", duration(play.table_life),
      "Time after which an online or private table where nothing happens expires");
  add("solo-life", duration(play.solo_life),
      "Time for which a solo or local game is kept after its player was last there");
  add("max-store-backlog", count(config.lanes.depth),
      "Jobs that may wait for each worker thread; past it, `unavailable`");
  add("max-spool-size", size(config.storage.max_spool_bytes, 1),
      "Results that may wait on disk for PostgreSQL; past it, no new table opens until it is back");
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
  add("bind", address(network.bind), "Address to listen on; 0.0.0.0 for all of IPv4, :: for IPv6 too");
  add("port", port(network.port), "Port for players; 0 picks a free one, which the log names");
  add("admin-port", port(config.admin_port),
      "Serve the console and the admin routes on this port, to 60 connections; 0 picks a free one");
  add("admin-bind", address(config.admin_bind), "Address for the admin port, whatever --bind is");
  add("trusted-proxy", address_ranges(network.trusted_proxies),
      "Addresses or CIDR ranges whose X-Forwarded-For counts; the client is its last entry that is not one");
  add("allowed-origin", origins(network.allowed_origins),
      "Web origins that may connect besides the server's own; others get HTTP 403. Without it, any");
  add("keep-alive-timeout", duration(network.keep_alive_timeout),
      "How long an idle HTTP connection is kept; make it longer than a load balancer's, if that does not retry");
  add("public-url", websocket_url(config.play.public_url), "This node's /ws address; makes it a member of a cluster");
  add("players-url", http_url(config.players_url),
      "Where players open the game, for the links and QR codes of the console and of tournaments");
  add("batching", choice(network.batching, "WAY", names_of(net::Batching{})),
      "How socket calls are batched: io_uring, aio or off; if the system forbids one, the next is taken");

  group = "Storage";
  add("data-dir", path(storage.data_directory, "DIR"), "Holds the SQLite database, or the spool for PostgreSQL");
  add("database", database(storage.database),
      "PostgreSQL to use, as a URL or a libpq string, which may list standbys; without it, SQLite");
  add("database-password-file", path(config.database_password_file, "FILE"),
      "Holds PostgreSQL's password, to keep it out of the URL");
  add("database-wait", duration(storage.database_wait, {}), "How long a start keeps trying to reach PostgreSQL");
  add("database-timeout", duration(storage.database_timeout),
      "How long a request waits for PostgreSQL, and a new connection for each host");
  add("lease", duration(storage.lease, std::chrono::seconds(1)),
      "How long a member of a cluster keeps its tables without reaching the database");

  group = "Backups and pruning";
  add_upkeep_settings(config, add);

  group = "Play";
  add("queue-window", duration(play.queue_window), "Longest wait in the queue for a full table");
  add("idle-timeout", duration(play.idle_timeout),
      "Time to move before a forfeit, unless a host chooses more; also how long a host may be away");
  add("ready-timeout", duration(play.ready_timeout),
      "Time to get ready once seating has closed; in a tournament, whoever takes longer forfeits");
  add("bot-delay", duration(play.bot_delay, {}), "Pause before a bot's move");
  add("forfeit-cooldown", duration(play.forfeit_cooldown, {}), "Wait to queue after a forfeit; doubles each time");
  add("stuck-after", duration(config.stuck_after), "Standstill after which a table is listed as stuck");
  add("rulesets", path(config.rulesets, "DIR"), "Folder of *.toml rulesets to offer beside the bundled ones");
  add("sandbox", flag(play.sandbox), "Accept scripted tables, for client developers");

  group = "Your own site";
  add_site_settings(config, add);

  group = "Limits";
  add_limit_settings(config, add);

  group = "Logs and metrics";
  add("log-level", log_level(config.log_level), "The least that is logged: debug, info, warning or error");
  add("log-format", choice(config.log_format, "FORMAT", std::array{"text", "json"}),
      "text, or json for one {time, level, message, table?, player?, address?, name?} a line");
  add("log-addresses", flag(config.log_addresses), "Log the address of whoever is refused; =false to leave it out");
  add("metrics-port", port(config.metrics_port),
      "Serve Prometheus metrics at /metrics on this port, to 8 connections; 0 picks a free one");
  add("metrics-bind", address(config.metrics_bind), "Address for the metrics port; without it, as --bind");
  return all;
}

std::vector<std::string> setting_names() {
  Config unused;
  std::vector<std::string> names;
  std::ranges::transform(settings_of(unused), std::back_inserter(names), &Setting::name);
  return names;
}

}  // namespace weiqian::app
