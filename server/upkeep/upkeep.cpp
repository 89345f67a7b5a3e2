#include "server/upkeep/upkeep.hpp"

namespace weiqian::upkeep {

Upkeep::Upkeep(const Options& settings, const store::Options& storage, games::Registry filed,
               std::function<void()> rulesets_changed)
    : options(settings),
      rulesets(std::move(filed), std::move(rulesets_changed)),
      monitor(options, storage),
      chores(options, storage) {}

void Upkeep::begin(store::Database& database) try {
  monitor.measure();
  rulesets.refresh(database);
  chores.read_backup_status(database);
} catch (const core::StoreError&) {
  // step() reports a fault that lasts.
}

Duration Upkeep::step(store::Database& database) {
  // What only reads comes first, since it still works on a full disk.
  monitor.measure();
  rulesets.refresh(database);
  chores.read_backup_status(database);
  monitor.exchange(database);
  chores.follow_schedule(database);
  return std::chrono::milliseconds(500);
}

}  // namespace weiqian::upkeep
