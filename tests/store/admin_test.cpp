#include <fmt/core.h>

#include "server/store/admin/audit.hpp"
#include "server/store/repositories/players/search.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

Texts ids_found(Admin& admin, const std::string& text) {
  return all_pages([&](const core::PageRequest& page) { return std::optional(find_people(admin, text, page)); },
                   [](const PlayerDetails& person) { return person.id; });
}

Texts audited(Admin& admin, AuditQuery query = {}) {
  const auto fetch = [&](const core::PageRequest& page) {
    query.page = page;
    return std::optional(audit_entries(admin, query));
  };
  return all_pages(fetch, [](const StoredAuditEntry& entry) {
    const core::Action& action = entry.action;
    return fmt::format("{} {} {} [{}] {}", entry.actor.name, action.name, action.target, action.target_name,
                       action.details);
  });
}

TEST_P(StoreTest, FindsPeopleByPartOfANameWhetherOrNotItHasItsKeyYet) {
  core::Instant seen = noon;
  for (const auto& [id, name] :
       {std::pair("a", "王小明"), {"b", "ＸＩＡＯ Ming"}, {"c", "100% 小明"}, {"d", "x_y\\"}, {"e", "小 明"}}) {
    store.add_guests({{id, name, id}}, seen += 1h);
  }
  ASSERT_EQ(store.add_account({"ann", "Éclair", "éclair", "argon"}), core::Registration::added);
  execute("UPDATE players SET name = '小明明' WHERE id = 'bob'");  // As release 1.0.0 would.
  for (const char* unkeyed : {"2", "0"}) {
    ASSERT_THAT(ask("SELECT count(*) FROM players WHERE search_key IS NULL"), ElementsAre(unkeyed));
    EXPECT_THAT(ids_found(admin, "小明"), ElementsAre("e", "c", "a", "bob"));
    EXPECT_THAT(ids_found(admin, "xiaom"), ElementsAre("b"));
    EXPECT_THAT(ids_found(admin, "ÉCL"), ElementsAre("ann"));
    EXPECT_THAT(ids_found(admin, "%"), ElementsAre("c"));
    EXPECT_THAT(ids_found(admin, "_"), ElementsAre("d"));
    EXPECT_THAT(ids_found(admin, "bob"), ElementsAre("bob"));
    EXPECT_THAT(ids_found(admin, "Guest bob"), IsEmpty());
    EXPECT_EQ(ids_found(admin, "").size(), 7U);
    continue_keying(*database);
  }
}

TEST_P(StoreTest, ListsBansWithWhoMadeThemAndThoseOfTheFirstReleaseLast) {
  add_guest("old");
  execute("UPDATE players SET banned = 1 WHERE id = 'old'");
  admin.act_as({"小李", core::Actor::Via::admin_key});
  ban(admin, "bob", "rude", noon);
  ban(admin, "ann", "", noon + 1s);
  const auto bans = [&] {
    return all_pages([&](const core::PageRequest& page) { return std::optional(banned_people(admin, page)); },
                     [](const PlayerDetails& person) {
                       return person.id + " " + person.banned_by.value_or("-") + " " + person.ban_note.value_or("-");
                     });
  };
  EXPECT_THAT(bans(), ElementsAre("ann 小李 -", "bob 小李 rude", "old - -"));
  unban(admin, "bob");
  EXPECT_THAT(bans(), ElementsAre("ann 小李 -", "old - -"));
}

TEST_P(StoreTest, TheAuditLogHasWhatWasDoneAndForgetsTheNamesOfTheErased) {
  admin.act_as({"li"});
  rename(admin, "ann", "Anna", noon);
  EXPECT_THROW(set_password(admin, "ann", "argon", noon), Refusal);
  ban(admin, "bob", "rude", noon);
  for (int repeat = 0; repeat < 2; ++repeat) set_door(admin, false);
  store.audit({{{"site", core::Actor::Via::backend_key}, {"table_opened", "t"}, noon}});
  EXPECT_THAT(audited(admin), ElementsAre("site table_opened t [] {}", "li door_closed  [] {}",
                                          R"(li player_banned bob [Guest bob] {"note":"rude"})",
                                          R"(li player_renamed ann [Guest ann] {"name":"Anna"})"));
  EXPECT_EQ(audited(admin, {.staff_only = true}).size(), 3U);
  store.delete_player("ann");
  EXPECT_THAT(audited(admin, {.target = "ann"}), ElementsAre("li player_renamed ann [] {}"));

  for (int repeat = 0; repeat < 2; ++repeat) log_new_audit_entries(*database, options.log);
  EXPECT_EQ(logged().size(), 4U);
  EXPECT_THAT(logged(), Contains(R"(audit: player_banned by li (command), on bob: {"note":"rude"})"));
}

TEST_P(StoreTest, NothingIsDoneThatCannotBeAudited) {
  execute("ALTER TABLE audit_log RENAME TO elsewhere");
  EXPECT_THROW(ban(admin, "ann", "", noon), core::StoreError);
  EXPECT_THROW(forbid_words(admin, {"idiot"}), core::StoreError);
  EXPECT_FALSE(profile_of("hash-ann").value().banned);
  EXPECT_THAT(forbidden_words(admin), IsEmpty());
}

TEST_P(StoreTest, TheListOfWordsIsBoundedAndHasEachOnce) {
  EXPECT_EQ(forbid_words(admin, {"Idiot", " 笨蛋 ", "ＩＤＩＯＴ"}), 2U);
  EXPECT_THROW(forbid_words(admin, {"fool", "!!"}), Refusal);
  Texts many;
  for (int number = 0; number < 9'999; ++number) many.push_back(std::to_string(number));
  EXPECT_THROW(forbid_words(admin, many), Refusal);
  EXPECT_THAT(forbidden_words(admin), ElementsAre("Idiot", "笨蛋"));
  EXPECT_EQ(allow_words(admin, {"idiot", "fool"}), 1U);
}

}  // namespace
}  // namespace weiqian::store::testing
