#include "server/core/tables/state/policy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/json/fields.hpp"
#include "protocol/limits.hpp"

namespace weiqian::core {

TablePolicy TablePolicy::with_clock(Duration asked, Duration usual) const {
  const Duration longest = std::max(usual, limits::longest_move_time);
  TablePolicy policy = *this;
  policy.timed = asked != Duration::zero();
  if (policy.timed && (asked < usual || asked > longest)) {
    Fields::refuse("idle_timeout_ms",
                   fmt::format("must be {} to {}, or 0 for no clock", usual.count(), longest.count()),
                   reasons::clock_out_of_range);
  }
  policy.idle_timeout = policy.timed && asked != usual ? std::optional(asked) : std::nullopt;
  return policy;
}

}  // namespace weiqian::core
