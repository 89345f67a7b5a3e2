#include "server/core/tables/state/header.hpp"

#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

struct HeaderTest : PartTest {
  Json written() const { return Json::parse(core::archive_header(table).text); }
  core::TableState read(const Json& header) const {
    return core::read_archived({{table.id, 1, header.dump(), table.rules->source()}}, registry.rulesets());
  }

  core::TableState table = table_for(2, 0, Mode::private_table);
};

TEST_F(HeaderTest, StaysInTheFirstFormatOnTheUsualTerms) {
  EXPECT_EQ(written()["format"], 1);
  EXPECT_FALSE(written().contains("policy"));
  EXPECT_EQ(read(written()).policy, table.policy);
}

TEST_F(HeaderTest, TakesAFormatThatOlderNodesRefuseForAnyOtherPolicy) {
  table.policy = {.ranked = true, .shared = true, .timed = true, .idle_timeout = 5min};
  EXPECT_EQ(written()["format"], 2);
  EXPECT_EQ(read(written()).policy, table.policy);
}

TEST_F(HeaderTest, KeepsAReservationWhileLiveAndLeavesItOutOfTheArchive) {
  table.reservation = core::Reservation{90s, R"({"match":12})", SeatSet::only(1)};
  Json live = Json::parse(core::live_header(table, {}).text);
  EXPECT_EQ(live["format"], 3);
  const core::TableState again = read(live);
  EXPECT_EQ(again.reservation->start_within, 90s);
  EXPECT_EQ(again.reservation->metadata, R"({"match":12})");
  EXPECT_EQ(again.absentees(), SeatSet::only(0));
  EXPECT_FALSE(written().contains("reservation"));

  live["reservation"]["came"] = {2};
  EXPECT_THROW(read(live), games::BadRecord);
}

TEST_F(HeaderTest, RefusesANewerFormat) {
  Json header = written();
  header["format"] = 5;
  EXPECT_THAT([&] { read(header); }, testing::ThrowsMessage<games::BadRecord>(HasSubstr("newer release")));
}

}  // namespace
}  // namespace weiqian::test
