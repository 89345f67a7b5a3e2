#include "server/upkeep/health/recent_refusals.hpp"

#include <algorithm>

namespace weiqian::upkeep {

void RecentRefusals::limited(const core::LimitReached& limit, core::Instant now) {
  if (!is_routine(limit)) count("limit", limit.setting, now);
}

void RecentRefusals::denied(const core::Denial& denial, core::Instant now) {
  constexpr std::array causes{"wrong_password", "unknown_username", "banned", "unknown_token", "wrong_code", "bad_jwt"};
  count("denied", causes.at(static_cast<std::size_t>(denial.cause)), now);
}

void RecentRefusals::count(std::string_view kind, std::string_view cause, core::Instant now) {
  Tally& tally = tallies_[{std::string(kind), std::string(cause)}];
  ++tally.by_minute[std::chrono::floor<std::chrono::minutes>(now)];
  tally.last_at = now;
}

std::vector<RefusalCount> RecentRefusals::in_last_hour(core::Instant now) {
  std::vector<RefusalCount> counts;
  for (auto& [key, tally] : tallies_) {
    std::erase_if(tally.by_minute, [&](const auto& entry) { return entry.first < now - std::chrono::hours(1); });
    RefusalCount total{key.first, key.second, 0, tally.last_at};
    for (const auto& [minute, count] : tally.by_minute) total.count += count;
    if (total.count > 0) counts.push_back(std::move(total));
  }
  return counts;
}

std::vector<RefusalCount> summed(const std::vector<RefusalCount>& counts) {
  std::vector<RefusalCount> sums;
  for (const RefusalCount& next : counts) {
    const auto same = [&](const RefusalCount& sum) { return sum.kind == next.kind && sum.cause == next.cause; };
    if (const auto sum = std::ranges::find_if(sums, same); sum != sums.end()) {
      sum->count += next.count;
      sum->last_at = std::max(sum->last_at, next.last_at);
    } else {
      sums.push_back(next);
    }
  }
  std::ranges::stable_sort(sums, std::greater(), &RefusalCount::count);
  return sums;
}

}  // namespace weiqian::upkeep
