#include "server/core/tables/parts/audience.hpp"

#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

struct AudienceTest : PartTest {
  void emote(int times) {
    while (times-- > 0) audience.publish(core::emoted_event(0, Emote::wow), std::nullopt);
  }

  core::TableState table = table_for(2);
  core::OutputGate gate{context};
  core::Tracker tracker;
  core::Audience audience{table, core::TableHandle{7}, gate, tracker};
  core::Player player{{{"p1"}}};
};

TEST_F(AudienceTest, ResumesFromTheRingOnlyWhileItReachesBack) {
  emote(40);
  audience.admit(player, {1}, {}, request::Position{1, 7});
  ASSERT_EQ(sent[1].size(), 34);
  EXPECT_EQ(sent[1][0]["type"], "resumed");
  EXPECT_EQ(sent[1][1]["seq"], 8);
  EXPECT_EQ(sent[1][33]["seq"], 40);

  for (const request::Position after : {request::Position{1, 6}, {2, 39}, {1, 41}}) {
    audience.remove(player);
    audience.admit(player, {1}, {}, after);
    EXPECT_EQ(sent[1].back()["type"], "table");
  }
}

TEST_F(AudienceTest, EndsWithASeatsOwnLeaving) {
  audience.admit(player, {1}, {SeatSet::only(1)}, std::nullopt);
  EXPECT_EQ(tracker.of(player).viewing, core::TableHandle{7});
  EXPECT_EQ(audience.spectators(), 0);
  audience.publish(core::unseated_event(0, core::Unseating::quit), std::nullopt);
  audience.publish(core::unseated_event(1, core::Unseating::quit), std::nullopt);
  emote(1);
  EXPECT_EQ(sent[1].back()["seq"], 2);
  EXPECT_EQ(tracker.of(player).viewing, core::TableHandle::none);
}

TEST_F(AudienceTest, ShowsNewSeatNumbersInASnapshot) {
  audience.admit(player, {1}, {SeatSet::only(1)}, std::nullopt);
  table.seats.remove(0);
  audience.renumber(std::nullopt);
  EXPECT_EQ(sent[1].back()["you"], Json::array({0}));
}

TEST_F(AudienceTest, RepeatsThatSnapshotForWhoeverMayHaveLostIt) {
  emote(1);
  table.seats.remove(0);
  audience.renumber(std::nullopt);
  emote(1);
  const auto answer_after = [&](std::uint64_t seq) {
    audience.admit(player, {seq}, {SeatSet::only(0)}, request::Position{table.epoch, seq});
    audience.remove(player);
    return sent[seq].front()["type"];
  };
  EXPECT_EQ(answer_after(1), "table");
  EXPECT_EQ(answer_after(2), "resumed");
}

TEST_F(AudienceTest, HearsInOrderOnlyWhatTheGateKnowsToBeStored) {
  audience.admit(player, {1}, {}, std::nullopt);
  for (const core::Version version : {1, 2}) {
    gate.hold_for(version);
    emote(1);
  }
  pass(500ms);
  EXPECT_FALSE(gate.held_up());
  pass(1ms);
  EXPECT_TRUE(gate.held_up());
  EXPECT_EQ(sent[1].size(), 1);
  gate.release(1);
  EXPECT_EQ(sent[1].back()["seq"], 1);
  EXPECT_FALSE(gate.held_up());
  EXPECT_THAT(gate.discard(), testing::ElementsAre(1));
}

}  // namespace
}  // namespace weiqian::test
