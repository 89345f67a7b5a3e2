#pragma once

#include <functional>
#include <thread>

#include "server/app/config/configure.hpp"
#include "server/app/ruleset_folder.hpp"

namespace weiqian::app {

/// Reads the settings and the rulesets again at each SIGHUP, on a thread of its own, since files may be slow.
class Reloader {
 public:
  struct Reload {
    Config config;
    FiledRulesets rulesets;
    ConfigChanges changes;
  };

  /// All three are called on that thread.
  struct Actions {
    std::function<Config()> read_config;
    std::function<void(const Reload&)> apply;
    /// Something is faulty, so nothing changes.
    std::function<void(const std::string& fault)> refuse;
  };

  /// Keeps SIGHUP waiting for a Reloader. Call it before any other thread starts.
  static void hold_signal();

  /// `bundled` has the games' own rulesets alone.
  Reloader(Config config, const games::Registry& bundled, Actions actions);
  Reloader(const Reloader&) = delete;
  Reloader& operator=(const Reloader&) = delete;
  ~Reloader();

 private:
  void reload();

  Config config_;
  const games::Registry& bundled_;
  Actions actions_;
  std::jthread thread_;
};

}  // namespace weiqian::app
