#pragma once

#include <chrono>

#include "server/core/runtime/time.hpp"

namespace weiqian::store {

/// The system's clock, for stored times. The core never reads it, and has its time from the Timeline.
inline core::Instant wall_clock() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

}  // namespace weiqian::store
