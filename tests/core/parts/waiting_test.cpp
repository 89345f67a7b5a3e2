#include "server/core/matchmaking/rematch_offers.hpp"
#include "server/core/tables/dormant_tables.hpp"
#include "server/core/tables/parts/absences.hpp"
#include "server/core/tables/parts/lifetime.hpp"
#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct AbsencesTest : PartTest {
  AbsencesTest() {
    table.seats = core::Seating(true);
    for (const char* player : {"a", "b", "c"}) table.seats.add({.player = player, .connected = true});
  }
  void connect(Seat seat, bool on) {
    table.seats.set(SeatSet::only(seat), &core::Occupant::connected, on);
    absences.update();
  }

  core::TableState table = table_for(2, 0, Mode::private_table);
  std::vector<Seat> new_hosts;
  core::Absences absences{context, table, [this](Seat seat) { new_hosts.push_back(seat); }};
};

TEST_F(AbsencesTest, CountsEachFromTheirOwnGoingAndPassesOverThoseAway) {
  connect(1, false);
  pass(30s);
  connect(0, false);
  EXPECT_EQ(absences.yielding(), std::nullopt);
  pass(30s);
  EXPECT_EQ(absences.yielding(), 1);
  EXPECT_THAT(new_hosts, IsEmpty());
  pass(30s);
  EXPECT_THAT(new_hosts, ElementsAre(2));
  connect(1, true);
  EXPECT_EQ(absences.yielding(), 0);
}

TEST_F(AbsencesTest, TheHostKeepsThatRoleWhenSeatsMoveUp) {
  table.seats.pass_hosting(2);
  table.seats.remove(0);
  EXPECT_EQ(table.host(), 1);
  table.seats.remove(1);
  EXPECT_EQ(table.host(), 0);
}

using LifetimeTest = PartTest;

TEST_F(LifetimeTest, AGameSleepsOnlyOnceItsIdlenessIsStored) {
  using Fate = core::Lifetime::Fate;
  core::TableState table = table_for(1, 1, Mode::solo);
  core::Lifetime life(context, table, [] {});
  EXPECT_EQ(life.review({.attended = true}), Fate::stay);
  EXPECT_EQ(life.review({}), Fate::mark_idle);
  table.idle_since = life.active_at();
  EXPECT_EQ(life.review({.all_saved = false}), Fate::stay);
  EXPECT_EQ(life.review({}), Fate::sleep);
  pass(7 * 24h);
  EXPECT_EQ(life.review({.held_up = true}), Fate::stay);
  EXPECT_EQ(life.review({.attended = true}), Fate::expire);
}

struct DormantTablesTest : PartTest {
  DormantTablesTest() {
    store.live["t"] = {"t", 4};
    dormant.add("t", {4, players.obtain({{"a"}}), context.timeline.wall()});
    dormant.wake_then("t", [this] { ++orders_done; });
    pass(0s);
  }

  core::Players players;
  bool restores = true;
  int orders_done = 0;
  std::vector<core::Epoch> restored;
  core::DormantTables dormant{context, {.restore = [this](const core::StoredTable& table) {
                                restored.push_back(table.epoch);
                                return restores;
                              }}};
};

TEST_F(DormantTablesTest, AnOrderWaitsUntilTheTableIsBack) {
  restores = false;
  finish_jobs();
  EXPECT_EQ(orders_done, 0);
  EXPECT_EQ(dormant.table_of("a"), "t");
  restores = true;
  pass(1s);
  finish_jobs();
  EXPECT_EQ(orders_done, 1);
  EXPECT_THAT(restored, ElementsAre(5, 5));
  EXPECT_EQ(players.size(), 0U);
}

TEST_F(DormantTablesTest, ForgetsATableThatAnotherNodeHasTaken) {
  store.live.clear();
  finish_jobs();
  EXPECT_THAT(restored, IsEmpty());
  EXPECT_EQ(dormant.table_of("a"), "");
}

using RematchOffersTest = PartTest;

TEST_F(RematchOffersTest, AnOfferThatMovesBetweenNodesIsShownOnce) {
  core::Players players;
  const core::PlayerPtr player = players.obtain({{"a"}});
  player->connection = 1;
  core::RematchOffers offers(context, players, [](auto&, auto&) { return core::RematchOffers::Availability::free; });
  const core::RematchOffer offer{"old", "new", "Host", {"a", "b"}};
  offers.set_elsewhere({offer});
  offers.update(offer);
  offers.set_elsewhere({});
  pass(1s);
  EXPECT_EQ(sent[1].size(), 1U);
  offers.update({.table = "new"});
  EXPECT_EQ(sent[1].at(1), Json({{"type", "rematch_withdrawn"}, {"table", "old"}}));
  pass(1s);
  EXPECT_EQ(context.timeline.next_deadline(), std::nullopt);
}

}  // namespace
}  // namespace weiqian::test
