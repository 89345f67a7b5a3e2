#include "server/store/admin/rulesets.hpp"

#include <fmt/core.h>

#include "games/kit/ruleset_file.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/routes/routes.hpp"
#include "server/core/tables/state/game_lookup.hpp"
#include "server/upkeep/upkeep.hpp"

namespace weiqian::admin {
namespace {

using upkeep::RulesetOffer;

constexpr Reason bad_ruleset{ErrorCode::bad_request, "bad_ruleset"};
constexpr Reason ruleset_id_taken{ErrorCode::not_allowed, "ruleset_id_taken"};
constexpr Reason ruleset_exists{ErrorCode::not_allowed, "ruleset_exists"};

/// A file that could be added.
struct Candidate {
  core::RulesPtr rules;
  core::RulesPtr rival;  // The one that is offered with its id, if there is one.

  bool is_offered() const { return rival && rival->hash() == rules->hash(); }
};

/// Throws games::BadRules, or a Refusal if its id is not to be had.
Candidate read_candidate(const RulesetOffer& offer, const std::string& file) {
  Candidate candidate{offer.registry().read(file)};
  candidate.rival = offer.find(upkeep::ruleset_name(*candidate.rules));
  const std::optional<std::string> obstacle = offer.obstacle_to(*candidate.rules);
  if (obstacle && !candidate.is_offered()) throw Refusal(ruleset_id_taken, *obstacle);
  return candidate;
}

Candidate sound_candidate(const RulesetOffer& offer, const std::string& file) try {
  return read_candidate(offer, file);
} catch (const games::BadRules& fault) {
  throw Refusal(bad_ruleset, fault.what());
}

Json rules_json(const games::Rules& rules) {
  return {{"game", rules.game().id()}, {"id", rules.id()}, {"name", rules.name()}, {"hash", rules.hash()}};
}

Json offered_json(const RulesetOffer& offer, const games::Rules& rules) {
  Json entry = rules_json(rules);
  entry["origin"] = name_of(offer.origin_of(rules));
  entry["default"] = offer.is_default(rules);
  entry["ranked"] = rules.id() == core::ranked_rules(rules.game())->id();
  return entry;
}

Json verdict_against(const Reason& reason, const games::Text& cause, std::size_t line = 0) {
  const Json fault{{"reason", reason.name},
                   {"line", line == 0 ? Json() : Json(line)},
                   {"detail", cause.en},
                   {"detail_zh", cause.zh.empty() ? Json() : Json(cause.zh)}};
  return {{"valid", false}, {"fault", fault}};
}

Json verdict_on(const RulesetOffer& offer, const std::string& file) try {
  const Candidate candidate = read_candidate(offer, file);
  Json verdict = rules_json(*candidate.rules);
  verdict["valid"] = true;
  verdict["report"] = candidate.rules->report();
  const bool replaces = candidate.rival && !candidate.is_offered();
  verdict["replaces"] = replaces ? Json(name_of(offer.origin_of(*candidate.rival))) : Json();
  return verdict;
} catch (const games::RulesetFault& fault) {
  return verdict_against(bad_ruleset, fault.cause(), fault.line());
} catch (const games::BadRules& fault) {
  return verdict_against(bad_ruleset, {fault.what(), ""});
} catch (const Refusal& refusal) {
  return verdict_against(ruleset_id_taken, {refusal.what(), ""});
}

using Work = std::function<Json(store::Admin&, const RulesetOffer&)>;

/// Gives `work` the offer as it now is on any node. The loop hears of a change before it hears of the answer, so a
/// client that connects next is offered it. A null answer is a 204.
Answer with_rulesets(Call& call, Facilities& facilities, Work work) {
  const auto job = [&library = facilities.upkeep.rulesets, work = std::move(work)](store::Admin& admin) {
    library.refresh(admin.main());
    const Json answer = work(admin, *library.offer());
    library.refresh(admin.main());
    return answer.is_null() ? std::string() : core::to_text(answer);
  };
  const std::string fields = co_await facilities.ask(call, job);
  co_return fields.empty() ? api::empty_response() : api::json_response(fields);
}

}  // namespace

Answer list_rulesets(Call& call, Facilities& facilities) {
  return with_rulesets(call, facilities, [](store::Admin& /*admin*/, const RulesetOffer& offer) {
    Json list{{"rulesets", Json::array()}, {"skipped", Json::array()}};
    for (const games::Game* const game : offer.registry().games()) {
      for (const core::RulesPtr& rules : offer.registry().rulesets()) {
        if (&rules->game() == game) list["rulesets"].push_back(offered_json(offer, *rules));
      }
    }
    for (const auto& [name, cause] : offer.skipped()) {
      list["skipped"].push_back({{"game", name.game}, {"id", name.id}, {"detail", cause}});
    }
    return list;
  });
}

Answer check_ruleset(Call& call, Facilities& facilities) {
  return with_rulesets(call, facilities,
                       [file = call.request.body](store::Admin& /*admin*/, const RulesetOffer& offer) {
                         return verdict_on(offer, file);
                       });
}

Answer add_ruleset(Call& call, Facilities& facilities) {
  const auto add = [&library = facilities.upkeep.rulesets, file = call.request.body, replace = call.flag("replace")](
                       store::Admin& admin, const RulesetOffer& offer) {
    const Candidate candidate = sound_candidate(offer, file);
    if (candidate.is_offered()) return offered_json(offer, *candidate.rival);
    const store::RulesetName name = upkeep::ruleset_name(*candidate.rules);
    if (candidate.rival && !replace) {
      throw Refusal(
          ruleset_exists,
          fmt::format("there is a ruleset `{}` already; give this one another `id`, or replace that", name.id));
    }
    store::add_ruleset(admin, name, candidate.rules->hash(), candidate.rules->source());
    library.refresh(admin.main());
    const std::shared_ptr<const RulesetOffer> after = library.offer();
    const core::RulesPtr added = after->find(name);
    if (!added) throw Refusal(ruleset_id_taken, "somebody has removed it meanwhile");
    return offered_json(*after, *added);
  };
  return with_rulesets(call, facilities, add);
}

Answer remove_ruleset(Call& call, Facilities& facilities) {
  const store::RulesetName name{call.parameter("game"), call.parameter("ruleset")};
  return with_rulesets(call, facilities, [name](store::Admin& admin, const RulesetOffer& /*offer*/) {
    store::remove_ruleset(admin, name);
    return Json();
  });
}

Answer choose_default_ruleset(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"ruleset"});
  const store::RulesetName name{call.parameter("game"), Fields(body).text("ruleset")};
  return with_rulesets(call, facilities, [name](store::Admin& admin, const RulesetOffer& offer) {
    core::rules_named(offer.registry(), core::game_named(offer.registry(), name.game), name.id);  // Or it refuses.
    store::choose_default_ruleset(admin, name);
    return Json();
  });
}

}  // namespace weiqian::admin
