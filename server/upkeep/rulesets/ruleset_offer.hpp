#pragma once

#include "games/kit/registry.hpp"
#include "server/store/repositories/upkeep/added_rulesets.hpp"

namespace weiqian::upkeep {

enum class RulesetOrigin : std::uint8_t { built_in, file, added };

constexpr auto names_of(RulesetOrigin /*tag*/) {
  return std::to_array<std::string_view>({"built_in", "file", "added"});
}

/// One from the database: its rules, or why this program cannot read them.
struct AddedRuleset {
  std::shared_ptr<const games::Rules> rules;
  std::string fault;
};

/// The rulesets that a server offers. A file beats an added ruleset, which beats a built-in one. Nothing in the
/// database can keep a server from starting: what does not fit is skipped.
class RulesetOffer {
 public:
  /// `filed` has the built-in rulesets and the files. `defaults` are ids, by game.
  RulesetOffer(games::Registry filed, const std::map<store::RulesetName, AddedRuleset>& added,
               const std::map<std::string, std::string>& defaults);

  const games::Registry& registry() const { return registry_; }
  /// With the cause.
  const std::map<store::RulesetName, std::string>& skipped() const { return skipped_; }
  /// Null if there is none.
  std::shared_ptr<const games::Rules> find(const store::RulesetName& name) const;
  /// These two are for one that is offered.
  RulesetOrigin origin_of(const games::Rules& rules) const;
  bool is_default(const games::Rules& rules) const;

  /// Why these rules may not take the place of the one with their id, if so.
  std::optional<std::string> obstacle_to(const games::Rules& rules) const;
  /// A line for each game, for the log.
  std::vector<std::string> summary() const;

 private:
  games::Registry registry_;
  std::vector<const games::Rules*> added_;
  std::map<store::RulesetName, std::string> skipped_;
};

inline store::RulesetName ruleset_name(const games::Rules& rules) {
  return {std::string(rules.game().id()), rules.id()};
}

}  // namespace weiqian::upkeep
