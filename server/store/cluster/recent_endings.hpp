#pragma once

#include <deque>
#include <mutex>

#include "server/store/repositories/tables/move_log.hpp"

namespace weiqian::store {

/// The last writes by which a node ended tables. A standby that lags may be promoted without them. Such a table would
/// then be live again, and hold its players' seats, on a node that has forgotten it. Safe from any thread.
class RecentEndings {
 public:
  /// Keeps those of the writes that end a table.
  void note(const Writes& committed);
  /// Those whose tables the database still has as live.
  std::vector<core::TableWrite> undone(Database& database) const;

 private:
  mutable std::mutex mutex_;
  std::deque<core::TableWrite> writes_;
};

}  // namespace weiqian::store
