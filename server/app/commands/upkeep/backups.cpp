#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "server/app/commands/command.hpp"
#include "server/app/files.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/store/admin/backups.hpp"
#include "server/store/admin/maintenance.hpp"
#include "server/store/backups/backup_folder.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/api_keys.hpp"
#include "server/store/repositories/upkeep/backup_status.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::app {
namespace {

/// A database whose own disk is full can still be backed up.
void note_if_possible(const std::function<void()>& note) try { note(); } catch (const core::StoreError& error) {
  warn(fmt::format("the outcome could not be recorded: {}", error.what()));
}

void back_up_to_folder(const Invocation& call) {
  const std::filesystem::path& folder = call.config.upkeep.backup_directory;
  if (folder.empty()) throw BadSetting("there is no folder for backups; give --backup-dir, or name a FILE");
  store::Admin admin = admin_for(call);
  admin.main();  // Without it, there is nowhere to note a failure.
  try {
    const core::Backup backup = store::back_up_to_folder(admin, folder, call.config.upkeep.backup_keep);
    fmt::print("backed up to {} ({})\n", printable((folder / backup.name).string()),
               upkeep::rounded_size(backup.bytes));
    note_if_possible([&] { store::note_backup(admin, backup); });
  } catch (const std::exception& error) {
    note_if_possible([&] { store::note_backup_failure(admin, store::backup_failure(error)); });
    throw;
  }
}

/// Any other fault is reported by the backup itself.
void check_allowed_to_create(const std::filesystem::path& file) {
  if (access((file.parent_path() / ".").c_str(), W_OK | X_OK) == 0 || errno != EACCES) return;
  throw std::runtime_error(
      fmt::format("cannot write {}: the user {} may not write in its folder; leave FILE out, and copy the backup "
                  "from where it is put",
                  file.string(), effective_user()));
}

void back_up(const Invocation& call) {
  const std::string& file = call.texts.at("FILE");
  if (file.empty()) return back_up_to_folder(call);
  check_allowed_to_create(file);
  store::Admin admin = admin_for(call);
  const core::Backup backup = store::back_up_to_file(admin, file);
  fmt::print("backed up to {}\n", printable(file));
  note_if_possible([&] { store::note_backup(admin, backup); });
}

/// A backup knows neither of itself nor of those that were taken after it.
void note_newest_backup(store::Database& database, const std::filesystem::path& folder) {
  const std::vector<core::Backup> backups = store::list_backups(folder);
  const std::optional<core::Backup> known = store::read_backup_status(database).last_good;
  if (backups.empty() || (known && known->taken_at >= backups.front().taken_at)) return;
  store::Transaction transaction(database);
  store::record_backup(database, backups.front());
  transaction.commit();
}

void print_what_has_gone_back(store::Database& database, const store::Restored& report) {
  fmt::print(
      "bans, passwords, sign-ins, names, erasures, forbidden words, the door, rulesets and the audit log are as they "
      "were at the backup; repeat what has been done since\n");
  for (const std::string& name : report.revoked_keys.value_or(std::vector<std::string>())) {
    fmt::print("the key {} was revoked after the backup, and stays revoked\n", printable(name));
  }
  const std::vector<core::ApiKey> keys = store::list_api_keys(database);
  if (keys.empty()) return fmt::print("it has no key for the console or the API; `admin key create` makes one\n");
  fmt::print("only these keys work now{}:\n",
             report.revoked_keys ? "" : ", EVEN IF REVOKED SINCE the backup; run `admin key revoke` for any that was");
  for (const core::ApiKey& key : keys) fmt::print("  {} ({})\n", printable(key.name), name_of(key.scope));
}

void restore_backup(const Invocation& call) {
  const std::string& file = call.texts.at("FILE");
  if (!file.empty()) check_readable(file, "the backup");
  store::Admin admin = admin_for(call);
  const store::Restored report =
      store::restore(admin, file.empty() ? std::nullopt : std::optional<std::filesystem::path>(file));
  fmt::print("restored; {} will end with no result when a server starts\n",
             counted(report.ranked_games, "ranked game"));
  if (report.orphaned_tables + report.orphaned_results > 0) {
    fmt::print("the spool has players who are not in the dump: {} will end too, and {} will be dropped\n",
               counted(report.orphaned_tables, "other table"), counted(report.orphaned_results, "result"));
  }
  if (report.tournaments > 0) fmt::print("called off {} in play\n", counted(report.tournaments, "tournament"));
  if (report.kept) fmt::print("what was there before is kept as {}\n", printable(report.kept->string()));
  // main() would refuse SQLite beside a spool, which going back from an import leaves.
  store::Database& database = admin.on_postgres() ? admin.main() : admin.sqlite(store::database_file);
  print_what_has_gone_back(database, report);
  note_if_possible([&] { note_newest_backup(database, call.config.upkeep.backup_directory); });
}

}  // namespace

std::vector<Command> backup_commands() {
  const Command::Argument new_file{"FILE", "A new file; without it, one in --backup-dir, which is rotated", "", true};
  const Command::Argument backup{"FILE", "What `backup` wrote; leave it out after pg_restore", "", true};
  return {{"backup", back_up, "Take a backup and check it, even while the server runs", {new_file}},
          {"restore", restore_backup, "Go back to a backup, and end the ranked games in it", {backup}}};
}

}  // namespace weiqian::app
