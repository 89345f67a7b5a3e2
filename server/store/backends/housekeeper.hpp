#pragma once

#include <memory>

#include "server/store/periodic_task.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// Follows up on what any process has stored: it logs audit entries, erases what deleted players have left, and makes
/// new names quick to find.
PeriodicTask start_housekeeper(const std::shared_ptr<Database>& database, const LogSink& log);

}  // namespace weiqian::store
