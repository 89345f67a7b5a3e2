#include "server/admin/routes/backups.hpp"

#include <fstream>

#include "protocol/json/values.hpp"
#include "server/admin/routes/routes.hpp"
#include "server/store/backups/backup_folder.hpp"
#include "server/upkeep/health/warnings.hpp"
#include "server/upkeep/upkeep.hpp"

namespace weiqian::admin {
namespace {

constexpr Reason no_such_backup{ErrorCode::unknown_type, "no_such_backup"};
constexpr std::size_t download_piece_bytes = std::size_t{1} << 18U;

Json backup_json(const core::Backup& backup) {
  return {{"name", backup.name}, {"bytes", backup.bytes}, {"taken_at", core::format_time(backup.taken_at)}};
}

struct FolderListing {
  std::vector<core::Backup> backups;
  std::optional<std::string> fault;
};

/// A folder that cannot be read is no outage of the database, and waiting does not cure it.
FolderListing listing_of(const std::filesystem::path& folder) try {
  return {store::list_backups(folder), std::nullopt};
} catch (const core::StoreError& error) {
  return {{}, error.what()};
}

net::Piece read_piece_of(std::ifstream& file) {
  std::string bytes(download_piece_bytes, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (file.bad()) throw std::runtime_error("a backup cannot be read; check its disk");
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return {std::move(bytes), file.eof()};
}

/// One piece is in memory at a time, and other requests have their turns between pieces.
net::Response download_of(core::Context& context, const std::string& name, const std::shared_ptr<std::ifstream>& file) {
  const auto read = [file](core::Stores& /*stores*/) { return read_piece_of(*file); };
  return {.content_type = "application/octet-stream",
          .headers = {{"Content-Disposition", "attachment; filename=\"" + name + "\""}},
          .more = [&context, read](const net::TakePiece& take) { context.run(core::Lane::admin, read, take); }};
}

}  // namespace

Json backup_status_json(const core::BackupStatus& status, Duration interval, core::Instant now) {
  Json fields{{"state", name_of(upkeep::backup_state(status, interval, now))},
              {"last_good", status.last_good ? backup_json(*status.last_good) : Json()},
              {"last_failure", nullptr},
              {"interval_ms", interval > Duration::zero() ? Json(interval.count()) : Json()}};
  if (const auto& failure = status.last_failure) {
    fields["last_failure"] = {
        {"at", core::format_time(failure->at)}, {"reason", name_of(failure->reason)}, {"detail", failure->detail}};
  }
  return fields;
}

Answer list_backups(Call& call, Facilities& facilities) {
  const auto list = [&upkeep = facilities.upkeep, now = call.services.context.timeline.wall()](store::Admin& admin) {
    const upkeep::Options options = upkeep.options.get();
    // First, so that a backup that has just ended is in the rest.
    Json fields{{"running", upkeep.chores.backing_up()}, {"keep", options.backup_keep}, {"backups", Json::array()}};
    fields["status"] = backup_status_json(upkeep.chores.read_backup_status(admin.main()), options.backup_interval, now);
    const FolderListing listing = listing_of(options.backup_directory);
    for (const core::Backup& backup : listing.backups) fields["backups"].push_back(backup_json(backup));
    fields["folder_fault"] = or_null(listing.fault);
    return core::to_text(fields);
  };
  const std::string fields = co_await facilities.ask(call, list);
  co_return api::json_response(fields);
}

Answer take_backup(Call& call, Facilities& facilities) {
  api::check_known_fields(call.body(), {});
  facilities.upkeep.chores.ask_for_backup(call.key.value().actor());
  co_return api::empty_response(202);
}

Answer download_backup(Call& call, Facilities& facilities) {
  const std::string name = call.parameter("backup");
  const auto open = [name, folder = facilities.upkeep.options.get().backup_directory,
                     sent = call.request.method == "GET"](store::Admin& admin) {
    // Only a listed name becomes a path.
    const bool listed = std::ranges::count(listing_of(folder).backups, name, &core::Backup::name) > 0;
    auto file = listed ? std::make_shared<std::ifstream>(folder / name, std::ios::binary) : nullptr;
    if (!file || !*file) throw Refusal(no_such_backup, "this node has no backup of that name that it can read");
    if (sent) admin.audit({.name = "backup_downloaded", .details = core::to_text({{"name", name}})});
    return file;
  };
  const std::shared_ptr<std::ifstream> file = co_await facilities.ask(call, open);
  co_return download_of(call.services.context, name, file);
}

}  // namespace weiqian::admin
