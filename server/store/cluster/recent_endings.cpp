#include "server/store/cluster/recent_endings.hpp"

#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store {
namespace {

/// About a minute's worth on a full node, and a few megabytes.
constexpr std::size_t endings_remembered = 2000;

}  // namespace

void RecentEndings::note(const Writes& committed) {
  const std::scoped_lock lock(mutex_);
  for (const core::TableWrite* write : committed) {
    if (ends_table(*write)) writes_.push_back(*write);
  }
  while (writes_.size() > endings_remembered) writes_.pop_front();
}

std::vector<core::TableWrite> RecentEndings::undone(Database& database) const {
  std::unique_lock lock(mutex_);
  std::vector<core::TableWrite> writes(writes_.begin(), writes_.end());
  lock.unlock();
  Batch ids("id text");
  for (const core::TableWrite& write : writes) ids.add(write.id);
  const auto found = database.query<Text>(ids, "SELECT t.id FROM batch JOIN live_tables t ON t.id = batch.id");
  const std::set<core::TableId> live(found.begin(), found.end());
  std::erase_if(writes, [&](const core::TableWrite& write) { return !live.contains(write.id); });
  return writes;
}

}  // namespace weiqian::store
