#pragma once

#include <chrono>
#include <optional>

#include "server/core/runtime/time.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {

/// The core's steady time: the wall clock at start, plus the time since. Setting the system's clock forfeits no game.
class Clock {
 public:
  using Steady = std::chrono::steady_clock;

  core::Instant instant_at(Steady::time_point time) const {
    return wall_start_ + std::chrono::floor<Duration>(time - steady_start_);
  }
  Steady::time_point steady_at(core::Instant instant) const { return steady_start_ + (instant - wall_start_); }

  /// How far the system's clock is now ahead of this one.
  Duration wall_offset() const { return wall_offset_; }
  /// Brings that up to date. Returns by how much the system's clock has been set, if it has.
  std::optional<Duration> follow_system() {
    constexpr Duration least_step = std::chrono::seconds(1);
    const Duration step = store::wall_clock() - instant_at(Steady::now()) - wall_offset_;
    if (std::chrono::abs(step) < least_step) return std::nullopt;
    wall_offset_ += step;
    return step;
  }

 private:
  core::Instant wall_start_ = store::wall_clock();
  Steady::time_point steady_start_ = Steady::now();
  Duration wall_offset_{};
};

}  // namespace weiqian::app
