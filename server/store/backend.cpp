#include "server/store/backend.hpp"

#include "server/store/backends/backends.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/transfer.hpp"

namespace weiqian::store {
namespace {

/// A forgotten --database, or a forgotten import, would otherwise look as if players had been lost.
void warn_of_other_installation(const Options& options) {
  const auto holds = [&](const char* file) {
    std::error_code unknown;
    return std::filesystem::exists(options.data_directory / file, unknown);
  };
  const auto warn = [&](const char* message) { options.log({.level = Level::warning, .message = message}); };
  if (options.database.empty()) {
    if (holds(spool_file)) warn("the data directory has been used with PostgreSQL, and no --database is given");
  } else if (holds(database_file) && !holds(spool_file)) {
    warn("the data directory holds a SQLite installation, which PostgreSQL lacks unless it has been imported");
  }
}

}  // namespace

std::unique_ptr<Backend> open_backend(const Options& options, const Announce& announce) {
  const bool postgres = !options.database.empty();
  if (!postgres && !options.public_url.empty()) {
    throw core::StoreError("a member of a cluster needs PostgreSQL; give --database too, or leave out --public-url");
  }
  if (!postgres) check_not_imported(options.data_directory);
  warn_of_other_installation(options);
  if (!postgres) return open_sqlite_backend(options, announce);
  if (options.public_url.empty()) return open_spool_backend(options, announce);
  return open_cluster_backend(options, announce);
}

}  // namespace weiqian::store
