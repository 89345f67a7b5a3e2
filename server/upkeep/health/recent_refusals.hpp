#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/core/runtime/ports.hpp"

namespace weiqian::upkeep {

struct RefusalCount {
  std::string kind;  // "limit" or "denied".
  std::string cause;
  std::uint64_t count = 0;
  core::Instant last_at{};
};

/// Phones fall silent and tables are abandoned on the best-run server.
inline bool is_routine(const core::LimitReached& limit) {
  return limit.setting.ends_with("-timeout") || limit.setting.ends_with("-life");
}

/// Counts why people were turned away in the last hour, to the minute. For one thread.
class RecentRefusals {
 public:
  void limited(const core::LimitReached& limit, core::Instant now);
  void denied(const core::Denial& denial, core::Instant now);
  /// Forgets what is older.
  std::vector<RefusalCount> in_last_hour(core::Instant now);

 private:
  struct Tally {
    std::map<std::chrono::sys_time<std::chrono::minutes>, std::uint64_t> by_minute;
    core::Instant last_at{};
  };

  void count(std::string_view kind, std::string_view cause, core::Instant now);

  std::map<std::pair<std::string, std::string>, Tally> tallies_;  // By kind and cause.
};

/// One entry for each cause, the most frequent first.
std::vector<RefusalCount> summed(const std::vector<RefusalCount>& counts);

}  // namespace weiqian::upkeep
