#pragma once

#include "server/core/tournaments/director.hpp"
#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

/// Holds one tournament after another. Each order goes through a server, as the HTTP API's does, or straight to the
/// store, as a command's does. After the storm it does only what a tournament cannot go on without.
class Organiser {
 public:
  Organiser(World& world, SingleStore& store, core::Secrets& secrets, const games::Registry& registry);

  /// Somebody is about to store a change. Now and then a command gets in first.
  void race();

 private:
  using Order = std::function<core::ViewPtr(core::Director&)>;

  void wake();
  Order create();
  /// Empty if there is nothing to do.
  Order needed_by(const core::Tournament& tournament);
  Order whim_about(const core::Tournament& tournament);
  Order start(const core::Tournament& tournament);
  std::optional<core::Tournament> under_way() const;
  void run_as_command(const Order& order);

  World& world_;
  Luck& luck_;
  SingleStore& store_;
  core::Secrets& secrets_;
  const games::Registry& registry_;
  bool in_command_ = false;
};

}  // namespace weiqian::simulation
