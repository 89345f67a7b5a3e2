#pragma once

#include <set>

#include "server/core/storage/stores.hpp"
#include "tests/simulation/troubles.hpp"

namespace weiqian::simulation {

/// One process's way to the tables. During a spell of deadlocks, the database rolls back half of its writes.
class DeadlockingTables final : public core::TableStore {
 public:
  DeadlockingTables(Simulator& simulator, const Troubles& troubles, core::TableStore& store)
      : simulator_(simulator), troubles_(troubles), store_(store) {}

  std::vector<core::StoredTable> reopen_tables() override { return store_.reopen_tables(); }
  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override {
    return store_.wake_tables(tables);
  }
  core::FoundTable find_table(const core::TableId& table) override { return store_.find_table(table); }
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override {
    store_.set_aside(table, epoch, cause);
  }

  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, Instant now) override {
    if (simulator_.now() < troubles_.deadlocks_until && simulator_.luck.one_in(2)) {
      for (const core::TableWrite& table : tables) rolled_back_.insert(table.id);
      throw core::StoreError("deadlock detected");
    }
    core::WriteOutcome outcome = store_.write(tables, now);
    for (const core::TableWrite& table : tables) {
      if (rolled_back_.erase(table.id) == 0) continue;
      simulator_.note(table.results.empty() ? "moves written after a rollback" : "results written after a rollback");
    }
    return outcome;
  }

 private:
  Simulator& simulator_;
  const Troubles& troubles_;
  core::TableStore& store_;
  std::set<core::TableId> rolled_back_;
};

}  // namespace weiqian::simulation
