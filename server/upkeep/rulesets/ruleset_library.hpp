#pragma once

#include <mutex>

#include "server/upkeep/rulesets/ruleset_offer.hpp"

namespace weiqian::upkeep {

/// Keeps a server's offer in step with its files and its database. Safe from any thread.
class RulesetLibrary {
 public:
  /// `changed` is called on whichever thread has found a change in the database.
  RulesetLibrary(games::Registry filed, std::function<void()> changed);

  /// These two are quick.
  std::shared_ptr<const RulesetOffer> offer() const;
  void set_filed(games::Registry filed);

  /// Reads whatever has been added, removed or chosen since the last call.
  void refresh(store::Database& database);

 private:
  std::function<void()> changed_;

  std::mutex refreshing_;  // Guards the next two, and is held while the database is read.
  store::RulesetIndex index_;
  std::map<std::string, AddedRuleset> read_;  // By hash, since reading one works out its odds.

  mutable std::mutex mutex_;  // Guards the rest.
  games::Registry filed_;
  std::map<store::RulesetName, AddedRuleset> added_;
  std::map<std::string, std::string> defaults_;
  std::shared_ptr<const RulesetOffer> offer_;
};

}  // namespace weiqian::upkeep
