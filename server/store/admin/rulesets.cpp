#include "server/store/admin/rulesets.hpp"

#include <fmt/core.h>

#include "protocol/json/object_text.hpp"

namespace weiqian::store {
namespace {

/// Each is named in every `welcome`.
constexpr std::size_t max_added_rulesets = 50;

void change_ruleset(Admin& admin, const char* action, const RulesetName& name,
                    const std::function<void(Database&)>& edit) {
  Database& database = admin.main();
  Transaction transaction(database);
  edit(database);
  admin.audit(database,
              {.name = action, .details = ObjectText().add("game", name.game).add("ruleset", name.id).take()});
  transaction.commit();
}

}  // namespace

void add_ruleset(Admin& admin, const RulesetName& name, const std::string& hash, const std::string& source) {
  change_ruleset(admin, "ruleset_added", name, [&](Database& database) {
    const RulesetIndex index = read_ruleset_index(database);
    if (index.hashes.size() >= max_added_rulesets && !index.hashes.contains(name)) {
      throw Refusal(too_many_rulesets,
                    fmt::format("{} rulesets have been added; remove one first", max_added_rulesets));
    }
    store_added_ruleset(database, name, hash, source);
  });
}

void remove_ruleset(Admin& admin, const RulesetName& name) {
  change_ruleset(admin, "ruleset_removed", name, [&](Database& database) {
    if (!remove_added_ruleset(database, name)) throw Refusal(no_such_ruleset, "no ruleset that was added has that id");
  });
}

void choose_default_ruleset(Admin& admin, const RulesetName& name) {
  change_ruleset(admin, "default_ruleset_chosen", name,
                 [&](Database& database) { store_default_ruleset(database, name); });
}

}  // namespace weiqian::store
