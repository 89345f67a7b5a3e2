#include <curl/curl.h>
#include <fmt/core.h>

#include "server/app/clock.hpp"
#include "server/app/commands/command.hpp"
#include "server/app/config/config_file.hpp"
#include "server/app/config/quantities.hpp"
#include "server/app/files.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/store/admin/maintenance.hpp"

namespace weiqian::app {
namespace {

void show_config(const Invocation& call) { fmt::print("{}", write_config_file(call.config)); }

void check_health(const Invocation& call) {
  const net::Options& network = call.config.network;
  const std::string host = network.bind == "0.0.0.0" || network.bind == "::" ? "127.0.0.1" : network.bind;
  const std::string_view path = call.switches.at("--ready") ? "/readyz" : "/healthz";
  const std::string url = fmt::format("http://{}{}", net::authority(host, network.port), path);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_NOBODY, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT_MS, 3000L);
  if (const CURLcode failure = curl_easy_perform(curl.get())) {
    throw std::runtime_error(fmt::format("no answer from {}: {}; start the server, or give its --bind and --port", url,
                                         curl_easy_strerror(failure)));
  }
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  if (status != 200) throw std::runtime_error(fmt::format("{} answered {}; see the server's log", path, status));
  fmt::print("ok\n");
}

void check_ruleset(const Invocation& call) {
  games::Registry registry = call.registry;
  const auto rules = add_ruleset(registry, call.texts.at("FILE"));
  const bool replaces = registry.rulesets().size() == call.registry.rulesets().size();
  const std::string report = rules->report();
  fmt::print("{} is a valid {} ruleset: id {}, hash {}\n", printable(call.texts.at("FILE")), rules->game().id(),
             rules->id(), rules->hash());
  if (replaces)
    fmt::print("It takes the place of the built-in `{}`. To offer both, give it another `id`.\n", rules->id());
  fmt::print("\n{}{}", report, report.ends_with('\n') ? "" : "\n");
}

void import_sqlite(const Invocation& call) {
  if (call.config.storage.database.empty()) throw BadSetting("import needs a destination; give --database");
  store::Admin admin = admin_for(call);
  const store::Imported count = store::import_sqlite(admin);
  fmt::print("imported {} players, {} results, {} replays and {} live tables\n", count.players, count.results,
             count.replays, count.live_tables);
  fmt::print("the SQLite file is no longer used, and is kept as {}\n", printable(count.kept.string()));
}

std::optional<core::Instant> cutoff(const Invocation& call, const std::string& flag) {
  const std::string& text = call.texts.at(flag);
  if (text.empty()) return std::nullopt;
  if (const auto age = parse_duration(text); age && *age <= std::chrono::days(36'500)) return wall_time() - *age;
  throw BadSetting(fmt::format("{}: expected an age with its unit, such as 90d, not \"{}\"", flag, text));
}

void prune(const Invocation& call) {
  const auto replays = cutoff(call, "--replays");
  const auto guests = cutoff(call, "--guests");
  if (!replays && !guests) throw BadSetting("nothing to prune; give --replays AGE or --guests AGE, such as 90d");
  store::Admin admin = admin_for(call);
  if (replays) fmt::print("pruned {} replays\n", store::prune_replays(admin, *replays));
  if (guests) fmt::print("pruned {} guests\n", store::prune_guests(admin, *guests));
}

void back_up(const Invocation& call) {
  store::Admin admin = admin_for(call);
  store::back_up(admin, call.texts.at("FILE"));
  fmt::print("backed up to {}\n", printable(call.texts.at("FILE")));
}

void restore_backup(const Invocation& call) {
  const std::string& file = call.texts.at("FILE");
  store::Admin admin = admin_for(call);
  const store::Restored report =
      store::restore(admin, file.empty() ? std::nullopt : std::optional<std::filesystem::path>(file));
  fmt::print("restored; {} ranked games end with no result when a server starts\n", report.ranked_games);
  if (report.orphaned_tables + report.orphaned_results > 0) {
    fmt::print("the spool has players who are not in the dump: {} other tables end too, and {} results are dropped\n",
               report.orphaned_tables, report.orphaned_results);
  }
  if (report.tournaments > 0) fmt::print("{} tournaments that were being played are called off\n", report.tournaments);
  if (report.kept) fmt::print("what was there before is kept as {}\n", printable(report.kept->string()));
}

}  // namespace

std::vector<Command> maintenance_commands() {
  const Command::Argument ready{"--ready", "Ask whether it takes new players"};
  const Command::Argument replays{"--replays", "Replays older than this, such as 90d", "AGE"};
  const Command::Argument guests{"--guests", "Unused guests not seen for this long", "AGE"};
  const Command::Argument new_file{"FILE", "A file that does not exist yet"};
  const Command::Argument backup{"FILE", "A SQLite backup; leave it out after pg_restore", "", true};
  return {{"config", show_config, "Print the settings in effect, with secrets hidden"},
          {"healthcheck", check_health, "Exit 0 if the server on --bind and --port is healthy", {ready}},
          {"check-ruleset", check_ruleset, "Check a ruleset file and print its odds", {{"FILE", "The ruleset"}}},
          {"import", import_sqlite, "Copy the SQLite installation in --data-dir into an empty --database"},
          {"prune", prune, "Delete old replays and unused guests; totals stay", {replays, guests}},
          {"backup", back_up, "Copy a SQLite installation, even while it runs", {new_file}},
          {"restore", restore_backup, "Go back to a backup, and end the ranked games in it", {backup}}};
}

}  // namespace weiqian::app
