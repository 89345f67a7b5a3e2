#pragma once

#include "server/upkeep/chores.hpp"
#include "server/upkeep/health/monitor.hpp"
#include "server/upkeep/rulesets/ruleset_library.hpp"
#include "server/upkeep/shared_options.hpp"

namespace weiqian::upkeep {

/// What a server does to look after its installation, away from the loop.
struct Upkeep {
  /// `filed` has the built-in rulesets and the files. `rulesets_changed` is called from any thread.
  Upkeep(const Options& settings, const store::Options& storage, games::Registry filed,
         std::function<void()> rulesets_changed);

  /// Before the first player comes. If the database is away, step() makes up for it.
  void begin(store::Database& database);
  /// For one thread to repeat. Returns how long to rest.
  Duration step(store::Database& database);

  SharedOptions options;
  RulesetLibrary rulesets;
  Monitor monitor;
  Chores chores;
};

}  // namespace weiqian::upkeep
