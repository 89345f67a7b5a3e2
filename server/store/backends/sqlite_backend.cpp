#include "server/store/backends/backends.hpp"

#include "server/store/backends/control_listener.hpp"
#include "server/store/backends/housekeeper.hpp"
#include "server/store/backends/refused_results.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/players/usernames.hpp"
#include "server/store/sql_store.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

constexpr Duration sqlite_poll_period{250};

class SqliteBackend final : public Backend {
 public:
  SqliteBackend(const Options& options, const Announce& announce)
      : log_(options.log),
        lock_(options.data_directory),
        file_(open_sqlite(options.data_directory / database_file)),
        polled_(*file_),
        reader_(no_node, wall_clock()) {
    update_skeletons(polled_);
    reader_.read(polled_, announce);
    announce_banned_seats(polled_, polled_, announce);
    const auto poll = [this, announce] {
      reader_.read(polled_, announce);
      tables_.look(polled_, no_node, announce);
      return sqlite_poll_period;
    };
    poller_.emplace("listener", poll, log_);
    housekeeper_ = start_housekeeper(std::make_shared<SqliteDatabase>(*file_), log_);
    refused_.emplace(std::make_unique<SqliteDatabase>(*file_), no_node, announce, log_);
  }

  std::unique_ptr<SqlStore> make_store(core::Lane /*lane*/) override {
    return std::make_unique<SqlStore>(std::make_unique<SqliteDatabase>(*file_), log_);
  }
  std::unique_ptr<Database> connect() override { return std::make_unique<SqliteDatabase>(*file_); }
  BackendStatus status() const override { return {.spool_rejected = refused_->count()}; }

 private:
  LogSink log_;
  DirectoryLock lock_;
  std::unique_ptr<SqliteFile> file_;
  SqliteDatabase polled_;
  ControlReader reader_;
  TableWatch tables_;
  std::optional<PeriodicTask> poller_;
  std::optional<PeriodicTask> housekeeper_;
  std::optional<RefusedResults> refused_;
};

}  // namespace

std::unique_ptr<Backend> open_sqlite_backend(const Options& options, const Announce& announce) {
  return std::make_unique<SqliteBackend>(options, announce);
}

}  // namespace weiqian::store
