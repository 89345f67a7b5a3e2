#include "server/core/tables/state/header.hpp"

#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

struct HeaderTest : PartTest {
  Json written() const { return Json::parse(core::archive_header(table).text); }
  core::TableState read(const Json& header) const {
    const auto source = std::make_shared<std::string>(table.rules->source());
    return core::read_archived({{table.id, 1, header.dump(), source}}, registry.rulesets());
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

TEST_F(HeaderTest, ReadsBackNamesThatNeedEscaping) {
  const std::string name = "阿\"明\\ \x01 😀";
  table.seats.set(SeatSet::only(1), &core::Occupant::name, name);
  EXPECT_EQ(core::read_outline(core::live_header(table, {}).text).seats[1].name, name);
}

TEST_F(HeaderTest, NamesADamagedFieldAndDoesNotQuoteIt) {
  const auto fault_with = [&](const char* field, const Json& value) -> std::string {
    Json header = written();
    header[Json::json_pointer(field)] = value;
    try {
      read(header);
    } catch (const games::BadRecord& error) {
      return error.what();
    }
    return "none";
  };
  const std::string damaged = "its header is damaged: ";
  EXPECT_EQ(fault_with("", 7), damaged + "`header` is not an object");
  EXPECT_EQ(fault_with("/secret", 1234), damaged + "`secret` is not a string");
  EXPECT_EQ(fault_with("/seats", "two"), damaged + "`seats` is not a list");
  EXPECT_EQ(fault_with("/seats/0/name", nullptr), damaged + "`seats` lacks `name`");
  EXPECT_EQ(fault_with("/seats/0/auto", 1), damaged + "`auto` is not true or false");
  EXPECT_EQ(fault_with("/engine", 1.5), damaged + "`engine` is not a whole number");
  EXPECT_EQ(fault_with("/host", -1), damaged + "`host` is out of range");
}

TEST_F(HeaderTest, RefusesANewerFormat) {
  Json header = written();
  header["format"] = 5;
  EXPECT_THAT([&] { read(header); }, testing::ThrowsMessage<games::BadRecord>(HasSubstr("newer release")));
}

}  // namespace
}  // namespace weiqian::test
