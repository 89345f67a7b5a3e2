#pragma once

#include <chrono>
#include <functional>
#include <set>
#include <string>

#include "server/core/runtime/ports.hpp"

namespace weiqian::store {

using LogSink = std::function<void(const core::LogEntry&)>;
using Level = core::LogEntry::Level;

/// Logs faults that may recur many times a second, no more often than someone could read them. A new cause is not
/// hidden by the one before it. For one thread.
class ThrottledLog {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ThrottledLog(LogSink log) : log_(std::move(log)) {}

  void error(const std::string& message, Clock::time_point now = Clock::now()) {
    if (now >= period_ends_) {
      period_ends_ = now + period;
      logged_.clear();
    }
    if (logged_.size() < most_in_a_period && logged_.insert(message).second) {
      log_({.level = Level::error, .message = message});
    }
  }

 private:
  static constexpr std::chrono::seconds period{10};
  // Messages about one fault can differ each time, as by the id of a process.
  static constexpr std::size_t most_in_a_period = 5;

  LogSink log_;
  Clock::time_point period_ends_;
  std::set<std::string> logged_;
};

}  // namespace weiqian::store
