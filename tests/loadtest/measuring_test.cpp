// The arithmetic behind the generator's figures. tests/e2e/load/test_loadtest.py runs the program.

#include <gtest/gtest.h>

#include "loadtest/metrics/table_tracker.hpp"
#include "loadtest/wire/json_scanner.hpp"

namespace weiqian::load {
namespace {

using namespace std::chrono_literals;

TEST(Histogram, AQuantileIsNeverLowAndAtMostOnePercentHigh) {
  Histogram latencies;
  EXPECT_EQ(latencies.quantile(0.5), 0us);
  for (int value = 1; value <= 100'000; ++value) latencies.add(value * 1us);
  for (const double share : {0.001, 0.5, 0.99, 0.999, 1.0}) {
    const auto found = static_cast<double>(latencies.quantile(share).count());
    EXPECT_GE(found, share * 100'000);
    EXPECT_LE(found, share * 101'000);
  }
}

TEST(TableTracker, LatencyRunsFromWhenAMoveWasDueToItsLastHearer) {
  RunStats stats{.measuring = true};
  TableTracker table(stats);
  for (const Seat seat : SeatSet::first(3)) table.attend(seat);
  const Time due{1s};
  table.moved(0, 7, due);
  table.heard(0, 0, 7, due + 10us);
  table.heard(1, 0, 6, due + 20us);
  table.absent(2);
  EXPECT_EQ(stats.latencies.count(), 0U);
  table.heard(1, 0, 7, due + 90us);
  EXPECT_EQ(stats.latencies.quantile(1), 90us);
}

TEST(TableTracker, AWatchedMoveRunsToTheLastSpectatorWhoWasThereAndStayed) {
  RunStats stats{.measuring = true};
  TableTracker table(stats);
  table.attend(0);
  const Time due{1s};
  table.moved(0, 6, due);
  table.heard(0, 0, 6, due + 200us);
  table.watch(5);
  table.watch(1999);
  table.moved(0, 7, due);
  table.watch(8);
  table.heard(0, 0, 7, due + 10us);
  table.spectator_heard(8, 0, 7, due + 20us);
  table.unwatch(5);
  EXPECT_EQ(stats.watched_latencies.count(), 0U);
  table.spectator_heard(1999, 0, 7, due + 90us);
  EXPECT_EQ(stats.watched_latencies.quantile(1), 90us);
  EXPECT_EQ(stats.latencies.count(), 2U);
}

TEST(TableTracker, ASlowAnswerDoesNotPutOffTheNextMove) {
  RunStats stats;
  TableTracker table(stats);
  EXPECT_EQ(table.due(1, 1s, Time{10s}), Time{10s});
  EXPECT_EQ(table.due(2, 1s, Time{15s}), Time{11s});
  table.break_timetable();
  EXPECT_EQ(table.due(3, 1s, Time{20s}), Time{20s});
}

TEST(JsonScanner, SkipsNestedKeysAndValuesThatLookLikeKeys) {
  const JsonScanner fields(R"({"next":{"seat":1},"type":"seat","myseat":2,"seat":3})");
  EXPECT_EQ(fields.at("seat").number(), 3);
  EXPECT_EQ(fields.at("next").at("seat").number(), 1);
  EXPECT_THROW(fields.at("turn"), std::runtime_error);
}

}  // namespace
}  // namespace weiqian::load
