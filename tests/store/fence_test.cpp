#include "server/store/cluster/clustered_store.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

/// A table that ended before it began leaves no row to say that another node has had it.
class DiscardedTable : public StoreTest {
 protected:
  DiscardedTable() {
    creation.header->seated = {"ann"};
    EXPECT_EQ(member.claim_seat("ann", "t", std::nullopt), core::Claim::granted);
    EXPECT_THAT(member.write({creation}, noon).fenced, IsEmpty());
    discard.kind = Kind::discard;
    EXPECT_THAT(member.write({discard}, noon).fenced, IsEmpty());
  }

  LocalNode self{1, "ws://node", 5s};
  ClusteredStore member{connect(), self, options.log};
  core::TableWrite creation = opened("t");
  core::TableWrite discard = archived("t", {});
};

TEST_P(DiscardedTable, IsNotBroughtBackByALateWriteOfAnyKind) {
  for (const core::TableWrite& late : {creation, moved("t", 0, "move"), archived("t", {result_of(0, "ann", false)})}) {
    EXPECT_THAT(member.write({late}, noon).fenced, ElementsAre("t"));
  }
  EXPECT_THAT(member.write({discard}, noon).fenced, IsEmpty());
  for (const std::string table : {"live_tables", "places", "results", "replays"}) {
    EXPECT_THAT(ask("SELECT 1 FROM " + table), IsEmpty()) << table;
  }
}

/// Moves are written with no transaction round them, so a write that was given up on can reach the database late.
class LateWrite : public StoreTest {
 protected:
  LateWrite() {
    member.sync({});
    member.write({opened("t", "1")}, noon);
  }

  LocalNode self{1, "ws://node", 1h};
  ClusteredStore member{connect(), self, options.log};
};

TEST_P(LateWrite, IsShutOutByTheNextToken) {
  const std::unique_ptr<Database> earlier_connection = connect();
  cluster::FencingToken earlier(*earlier_connection, self);
  MoveLog log(self.id, options.log);
  const core::TableWrite write = moved("t", 1, "2");
  earlier.take();
  earlier.note({&write});
  EXPECT_TRUE(earlier.write_at_once({&write}, log));

  cluster::FencingToken(*database, self).take();
  EXPECT_FALSE(earlier.write_at_once({&write}, log));
  EXPECT_THAT(ask("SELECT count(*) FROM move_log"), ElementsAre("2"));
}

TEST_P(LateWrite, CannotShowTheTokenOfTheWriteThatFollowsAFailure) {
  const Texts first_token = ask("SELECT writer FROM nodes");
  member.write({moved("t", 1, "2")}, noon);
  EXPECT_EQ(ask("SELECT writer FROM nodes"), first_token);

  execute("ALTER TABLE move_log ADD CONSTRAINT refusing CHECK (false) NOT VALID");
  EXPECT_THROW(member.write({moved("t", 2, "3")}, noon), core::StoreError);
  execute("ALTER TABLE move_log DROP CONSTRAINT refusing");
  EXPECT_THAT(member.write({moved("t", 2, "34")}, noon).fenced, IsEmpty());
  EXPECT_NE(ask("SELECT writer FROM nodes"), first_token);
}

INSTANTIATE_TEST_SUITE_P(InACluster, LateWrite, ::testing::Values(Dialect::postgresql));
INSTANTIATE_TEST_SUITE_P(InACluster, DiscardedTable, ::testing::Values(Dialect::postgresql));

}  // namespace
}  // namespace weiqian::store::testing
