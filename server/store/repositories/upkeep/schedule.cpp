#include "server/store/repositories/upkeep/schedule.hpp"

#include <algorithm>

namespace weiqian::store {

bool ScheduledTask::claim(Database& database, core::Instant now) const {
  constexpr Duration retry_after = std::chrono::hours(1);
  // One that is due much later was scheduled with a longer period, or by a clock that was fast.
  const core::Instant latest = now + period_ + std::min(period_, retry_after);
  if (!database.run("SELECT 1 FROM schedule WHERE task = $1 AND due_at > $2 AND due_at <= $3", {name_, now, latest})
           .empty()) {
    return false;
  }
  return !change(database,
                 "INSERT INTO schedule (task, due_at) VALUES ($1, $4) ON CONFLICT (task) DO UPDATE SET due_at = $4 "
                 "WHERE schedule.due_at <= $2 OR schedule.due_at > $3 RETURNING 1",
                 {name_, now, latest, now + std::min(period_, retry_after)})
              .empty();
}

void ScheduledTask::finish(Database& database, core::Instant claimed_at) const {
  change(database, "UPDATE schedule SET due_at = $2 WHERE task = $1", {name_, claimed_at + period_});
}

}  // namespace weiqian::store
