#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <mutex>

namespace weiqian::store {

/// How far a primary has got. Each promotion begins a higher timeline, perhaps at a lower offset.
struct WalPosition {
  std::int64_t timeline = 0;
  std::int64_t offset = 0;

  auto operator<=>(const WalPosition&) const = default;
};

/// The furthest that a process has seen PostgreSQL get. Safe from any thread.
class WalMarks {
 public:
  /// By system identifier, which a primary shares with its standbys. Positions of two systems say nothing of each
  /// other.
  using Marks = std::map<std::int64_t, WalPosition>;

  Marks read() const {
    const std::scoped_lock lock(mutex_);
    return marks_;
  }
  void raise(std::int64_t system, WalPosition position) {
    const std::scoped_lock lock(mutex_);
    marks_[system] = std::max(marks_[system], position);
  }

 private:
  mutable std::mutex mutex_;
  Marks marks_;
};

}  // namespace weiqian::store
