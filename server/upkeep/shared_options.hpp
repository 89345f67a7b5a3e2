#pragma once

#include <mutex>
#include <utility>

#include "server/upkeep/options.hpp"

namespace weiqian::upkeep {

/// The options in effect, which a reload replaces while other threads read them.
class SharedOptions {
 public:
  explicit SharedOptions(Options options) : options_(std::move(options)) {}

  Options get() const {
    const std::lock_guard lock(mutex_);
    return options_;
  }

  void set(Options options) {
    const std::lock_guard lock(mutex_);
    options_ = std::move(options);
  }

 private:
  mutable std::mutex mutex_;
  Options options_;
};

}  // namespace weiqian::upkeep
