#pragma once

#include "server/core/storage/stores.hpp"

namespace weiqian::simulation {

/// What the operator's commands do to a store.
class Upkeep {
 public:
  virtual ~Upkeep() = default;

  virtual bool has_answered(int process, core::Instant roll_call) const = 0;
  /// What `prune --guests` does once its roll call has been answered. Returns who went.
  virtual std::vector<core::PlayerId> prune_guests(core::Instant seen_before) = 0;
  virtual void back_up() = 0;
  virtual bool has_backup() const = 0;
  /// No process may be running.
  virtual void restore() = 0;
};

}  // namespace weiqian::simulation
