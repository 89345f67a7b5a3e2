#include <fmt/core.h>

#include "server/app/commands/command.hpp"
#include "server/app/commands/upkeep/local_server.hpp"
#include "server/app/config/config_file.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/store/admin/maintenance.hpp"

namespace weiqian::app {
namespace {

void show_config(const Invocation& call) { fmt::print("{}", write_config_file(call.config)); }

void check_health(const Invocation& call) {
  const std::string_view path = call.switches.at("--ready") ? "/readyz" : "/healthz";
  const long status = ask_local_server(call.config.network, path).status;
  if (status != 200) throw std::runtime_error(fmt::format("{} answered {}; see the server's log", path, status));
  fmt::print("ok\n");
}

void import_sqlite(const Invocation& call) {
  if (call.config.storage.database.empty()) throw BadSetting("import needs a destination; give --database");
  store::Admin admin = admin_for(call);
  const store::Imported count = store::import_sqlite(admin);
  fmt::print("imported {} players, {} results, {} replays and {} live tables\n", count.players, count.results,
             count.replays, count.live_tables);
  fmt::print("the SQLite file is no longer used, and is kept as {}\n", printable(count.kept.string()));
}

}  // namespace

std::vector<Command> maintenance_commands() {
  const Command::Argument ready{"--ready", "Ask whether it takes new players"};
  std::vector<Command> commands{
      {"config", show_config, "Print the settings in effect, with secrets hidden"},
      {"healthcheck", check_health, "Exit 0 if the server on --bind and --port is healthy", {ready}},
      doctor_command(),
      check_config_command(),
      check_ruleset_command(),
      {"import", import_sqlite, "Copy the SQLite installation in --data-dir into an empty --database"},
      prune_command()};
  std::ranges::move(backup_commands(), std::back_inserter(commands));
  return commands;
}

}  // namespace weiqian::app
