#pragma once

#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// A task that one of an installation's servers does once in each period. The first is due at once.
class ScheduledTask {
 public:
  ScheduledTask(std::string name, Duration period) : name_(std::move(name)), period_(period) {}

  /// Whether it is due, and falls to this server. Unless finish() follows, it is due again within the hour.
  bool claim(Database& database, core::Instant now) const;
  void finish(Database& database, core::Instant claimed_at) const;

 private:
  std::string name_;
  Duration period_;
};

}  // namespace weiqian::store
