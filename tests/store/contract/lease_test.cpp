// When one node may take another's tables, in PostgreSQL and in the simulation's model. Time is simulated in both.

#include <fmt/format.h>

#include <array>

#include "server/store/cluster/clustered_store.hpp"
#include "server/store/sql/schema.hpp"
#include "tests/simulation/storage/cluster_store.hpp"
#include "tests/store/support/store_test.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {
namespace {

/// Nodes 0 and 1, at "ws://0" and "ws://1". Time passes in tenths of a lease, of which a short lease has two.
class TwoNodes {
 public:
  virtual ~TwoNodes() = default;
  virtual core::Stores node(std::size_t number) = 0;
  virtual void pass_a_tenth() = 0;
  virtual void end_sessions(std::size_t number) = 0;
};

class TwoNodesOnPostgres final : public TwoNodes {
 public:
  TwoNodesOnPostgres() {
    link_.mark_up();
    operator_.run_script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    migrate(operator_);
  }

  core::Stores node(std::size_t number) override {
    if (!stores_.at(number)) {
      LocalNode& self = selves_.at(number);
      const PostgresSession session{.name = session_name(self.id), .connect_timeout = 60s, .serving = true};
      auto connection = std::make_unique<PostgresDatabase>(link_, session);
      connection->run(
          "SELECT set_config('weiqian.connected_at', (current_setting('weiqian.connected_at')::bigint + $1)::text, "
          "false)",
          {ahead_});
      stores_.at(number) = std::make_unique<ClusteredStore>(std::move(connection), self, fail_on_error);
    }
    return stores_.at(number)->stores();
  }
  void pass_a_tenth() override { operator_.run_script(clock_ahead_by(ahead_ += lease / 10 + 1s)); }
  void end_sessions(std::size_t number) override {
    stores_.at(number).reset();
    const Row name{session_name(selves_.at(number).id)};
    ASSERT_TRUE(eventually(
        [&] { return operator_.run("SELECT 1 FROM pg_stat_activity WHERE application_name = $1", name).empty(); }));
  }
  Database& database() { return operator_; }

 private:
  static constexpr Duration lease = 10h;

  static void fail_on_error(const core::LogEntry& entry) { EXPECT_NE(entry.level, Level::error) << entry.message; }
  static std::string clock_ahead_by(Duration ahead) {
    return fmt::format(
        "CREATE OR REPLACE FUNCTION clock_ms() RETURNS bigint LANGUAGE sql STABLE "
        "AS 'SELECT (extract(epoch FROM statement_timestamp()) * 1000)::bigint + {}'",
        ahead.count());
  }

  PostgresLink link_{postgres_url(), fail_on_error};
  PostgresDatabase operator_{link_, {.connect_timeout = 60s}};
  Duration ahead_{};
  std::array<LocalNode, 2> selves_{{{1, "ws://0", lease}, {2, "ws://1", lease}}};
  std::array<std::unique_ptr<ClusteredStore>, 2> stores_;
};

class TwoNodesInTheModel final : public TwoNodes {
 public:
  core::Stores node(std::size_t number) override {
    store_.caller = &members_.at(number);
    return store_.stores();
  }
  void pass_a_tenth() override { simulator_.pass(simulation::MemoryCluster::lease / 10 + 1ms); }
  void end_sessions(std::size_t number) override { store_.end_sessions(members_.at(number)); }

 private:
  static constexpr auto ignore = [](const auto& /*anything*/) {};

  simulation::Simulator simulator_{1};
  std::vector<simulation::Member> members_{{1, "ws://0"}, {2, "ws://1"}};
  simulation::MemoryCluster store_{simulator_, {ignore, ignore, ignore}};
};

/// Returns node 0's last answer, once both have been members for over a lease, and node 0 has the table "t".
core::SyncReply settle_in(TwoNodes& nodes) {
  core::SyncReply last;
  for (int tenth = 0; tenth < 12; ++tenth) {
    nodes.pass_a_tenth();
    last = nodes.node(0).cluster->sync({});
    nodes.node(1).cluster->sync({});
  }
  nodes.node(0).tables.write({opened("t", "1")}, noon);
  nodes.node(0).tables.write({moved("t", 1, "2")}, noon);
  return last;
}

/// Only node 1 renews. Returns how many tenths of a lease pass until it has the table.
int tenths_until_takeover(TwoNodes& nodes) {
  for (int tenths = 1; tenths < 20; ++tenths) {
    nodes.pass_a_tenth();
    const core::SyncReply reply = nodes.node(1).cluster->sync({});
    EXPECT_EQ(reply.overdue.contains("ws://0"), reply.assigned.empty());
    if (!reply.assigned.empty()) return tenths;
  }
  return 0;
}

class LeaseContract : public ::testing::TestWithParam<std::string> {
 protected:
  static std::unique_ptr<TwoNodes> make_nodes() {
    if (GetParam() == "cluster") return std::make_unique<TwoNodesOnPostgres>();
    return std::make_unique<TwoNodesInTheModel>();
  }

  std::unique_ptr<TwoNodes> nodes = make_nodes();
  core::SyncReply last_reply = settle_in(*nodes);
};

TEST_P(LeaseContract, ANodeThatKeepsASessionKeepsItsWholeLease) { EXPECT_EQ(tenths_until_takeover(*nodes), 10); }

TEST_P(LeaseContract, ANodeWithNoSessionHasOnlyItsShortLease) {
  EXPECT_EQ(last_reply.short_lease, last_reply.lease / 5);
  nodes->end_sessions(0);
  EXPECT_EQ(tenths_until_takeover(*nodes), 2);
}

TEST_P(LeaseContract, SessionsThatAllEndCutNoLeaseShort) {
  nodes->end_sessions(0);
  nodes->end_sessions(1);
  EXPECT_EQ(tenths_until_takeover(*nodes), 10);
}

TEST_P(LeaseContract, ANodeThatIsBackInTimeLosesNothing) {
  nodes->end_sessions(0);
  nodes->pass_a_tenth();
  EXPECT_EQ(nodes->node(0).cluster->sync({}).member_since, last_reply.member_since);
  EXPECT_EQ(tenths_until_takeover(*nodes), 10);
}

TEST_P(LeaseContract, ANodeThatWasTakenForDeadIsToldSoAndFenced) {
  tenths_until_takeover(*nodes);
  EXPECT_NE(nodes->node(0).cluster->sync({}).member_since, last_reply.member_since);
  EXPECT_THAT(nodes->node(0).tables.write({moved("t", 2, "3")}, noon).fenced, ElementsAre("t"));
  EXPECT_EQ(nodes->node(1).cluster->sync({}).assigned.at(0).moves, "12");
}

INSTANTIATE_TEST_SUITE_P(, LeaseContract, ::testing::Values("cluster", "fake_cluster"),
                         [](const auto& tested) { return tested.param; });

TEST(ANodeOfTheFirstRelease, KeepsItsWholeLeaseWithNoSession) {
  TwoNodesOnPostgres nodes;
  settle_in(nodes);
  nodes.database().run("UPDATE nodes SET short_lease_until = NULL WHERE url = 'ws://0'");
  nodes.end_sessions(0);
  EXPECT_EQ(tenths_until_takeover(nodes), 10);
}

}  // namespace
}  // namespace weiqian::store::testing
