#include "server/store/backends/backends.hpp"

#include <random>

#include "server/store/backends/postgres_access.hpp"
#include "server/store/cluster/clustered_store.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/repositories/tables/set_aside.hpp"
#include "server/store/transfer.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

NodeId draw_node_id() {
  std::random_device source;
  return std::uniform_int_distribution<NodeId>(no_node + 1)(source);
}

class ClusterBackend final : public Backend {
 public:
  ClusterBackend(const Options& options, const Announce& announce)
      : log_(options.log),
        self_{draw_node_id(), options.public_url, options.lease, options.give_up},
        access_(options, self_.id) {
    access_.start(options.database_wait, [&](Database& postgres) {
      await_end_of_single_server(postgres);
      Transaction retrying(postgres);
      retry_set_aside_tables(postgres);
      retrying.commit();
      if (options.data_directory.empty() || !file_exists(options.data_directory / spool_file)) return;
      const DirectoryLock lock(options.data_directory);
      const std::unique_ptr<SqliteFile> file = open_sqlite(options.data_directory / spool_file);
      SqliteDatabase spool(*file);
      empty_spool_into_cluster(spool, postgres, access_.host(), log_);
    });
    access_.listen(announce, [this](Database& postgres) { end_tables_again(postgres); });
    access_.start_housekeeping();
  }

  std::unique_ptr<SqlStore> make_store(core::Lane lane) override {
    return std::make_unique<ClusteredStore>(access_.connection(lane == core::Lane::journal ? 2 : 1), self_, log_);
  }
  std::unique_ptr<Database> connect() override { return access_.connection(5); }
  BackendStatus status() const override {
    return {.spool_rejected = access_.refused_results(), .database_up = access_.up()};
  }
  void interrupt() override { access_.link().close(); }

 private:
  void end_tables_again(Database& postgres) {
    const std::vector<core::TableWrite> endings = self_.endings.undone(postgres);
    if (endings.empty()) return;
    log_({.level = Level::warning,
          .message = "PostgreSQL has lost commits, as a standby that lags does; the endings of " +
                     std::to_string(endings.size()) + " tables are stored again"});
    ClusteredStore(access_.connection_for_step(), self_, log_).write(endings, wall_clock());
  }

  LogSink log_;
  LocalNode self_;
  PostgresAccess access_;
};

}  // namespace

std::unique_ptr<Backend> open_cluster_backend(const Options& options, const Announce& announce) {
  return std::make_unique<ClusterBackend>(options, announce);
}

}  // namespace weiqian::store
