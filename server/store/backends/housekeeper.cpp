#include "server/store/backends/housekeeper.hpp"

#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/players/erasure.hpp"
#include "server/store/repositories/players/search.hpp"
#include "server/store/sql/pacing.hpp"

namespace weiqian::store {
namespace {

constexpr Duration housekeeping_period{1000};

}  // namespace

PeriodicTask start_housekeeper(const std::shared_ptr<Database>& database, const LogSink& log) {
  const auto step = [database, log] {
    const auto began = std::chrono::steady_clock::now();
    log_new_audit_entries(*database, log);
    const bool more = continue_erasing(*database) || continue_keying(*database);
    return more ? finish_slice(*database, began) : housekeeping_period;
  };
  return {"housekeeper", step, log};
}

}  // namespace weiqian::store
