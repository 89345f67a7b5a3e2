#include "server/store/occupancy_check.hpp"

#include <gtest/gtest.h>

namespace weiqian::store {
namespace {

constexpr Duration usual_lease = std::chrono::seconds(3);

Occupant single_at(std::int64_t pulse, const std::string& id = "other") {
  return {Occupant::Kind::single_server, id, "/srv/" + id, pulse};
}

Occupant node_at(std::int64_t pulse, bool leased, const std::string& id = "1") {
  return {Occupant::Kind::node, id, "ws://node" + id, pulse, leased};
}

OccupancyCheck own_check() { return OccupancyCheck::of_single_server("own", usual_lease); }

std::string told(const OccupancyCheck::Action& action) {
  if (const auto* refusal = std::get_if<OccupancyCheck::Refuse>(&action)) return refusal->cause;
  if (const auto* eviction = std::get_if<OccupancyCheck::Evict>(&action)) return "evict " + eviction->dead.id;
  return std::holds_alternative<OccupancyCheck::Enter>(action) ? "enter" : "wait";
}

/// Shows it the same until it stops waiting. Returns what it then does, and after how long.
std::string outwait(OccupancyCheck& check, const std::vector<Occupant>& occupants) {
  for (Duration waited{}; waited < std::chrono::minutes(1); waited += OccupancyCheck::between_looks) {
    const std::string action = told(check.next(occupants));
    if (action != "wait") return std::to_string(waited.count()) + " ms: " + action;
  }
  return "never";
}

TEST(OccupancyCheck, NobodyWaitsForAVacantDatabase) {
  for (OccupancyCheck check : {own_check(), OccupancyCheck::of_node(), OccupancyCheck::of_command(usual_lease)}) {
    EXPECT_EQ(told(check.next({})), "enter");
  }
}

TEST(OccupancyCheck, ARestartInheritsItsClaim) { EXPECT_EQ(told(own_check().next({single_at(7, "own")})), "enter"); }

TEST(OccupancyCheck, ANodeJoinsOtherNodes) {
  EXPECT_EQ(told(OccupancyCheck::of_node().next({node_at(7, true)})), "enter");
}

TEST(OccupancyCheck, AHeartbeatRefusesEverybodyAndNamesItsServer) {
  for (OccupancyCheck check : {own_check(), OccupancyCheck::of_node(), OccupancyCheck::of_command(usual_lease)}) {
    EXPECT_EQ(told(check.next({single_at(7)})), "wait");
    EXPECT_TRUE(
        told(check.next({single_at(8)})).starts_with("a single server is using this database, from /srv/other;"));
  }
}

TEST(OccupancyCheck, ADeadServerIsEvictedAfterFiveBeats) {
  for (OccupancyCheck check : {own_check(), OccupancyCheck::of_node(), OccupancyCheck::of_command(usual_lease)}) {
    EXPECT_EQ(outwait(check, {single_at(7)}), "5000 ms: evict other");
    EXPECT_EQ(told(check.next({})), "enter");
  }
}

TEST(OccupancyCheck, AServerThatBeatsJustBeforeItsEvictionStays) {
  OccupancyCheck check = own_check();
  EXPECT_EQ(outwait(check, {single_at(7)}), "5000 ms: evict other");
  EXPECT_TRUE(told(check.next({single_at(8)})).starts_with("a single server is using"));
}

TEST(OccupancyCheck, AServerThatStopsEndsTheWait) {
  OccupancyCheck check = own_check();
  EXPECT_EQ(told(check.next({single_at(7)})), "wait");
  EXPECT_EQ(told(check.next({})), "enter");
}

TEST(OccupancyCheck, OfTwoThatEnterAtOnceTheSlowerIsRefused) {
  OccupancyCheck check = own_check();
  EXPECT_EQ(told(check.next({})), "enter");
  EXPECT_TRUE(told(check.next({single_at(0)})).starts_with("a single server is using"));
}

TEST(OccupancyCheck, AClusterWhoseLeasesRanOutInAnOutageHasTimeToRenewThem) {
  OccupancyCheck check = own_check();
  EXPECT_EQ(told(check.next({node_at(7, false), node_at(7, false, "2")})), "wait");
  EXPECT_TRUE(told(check.next({node_at(7, false), node_at(9, true, "2")}))
                  .starts_with("a cluster is using this database (one node is ws://node2);"));
}

TEST(OccupancyCheck, ADeadClusterIsEvictedAfterOneLease) {
  OccupancyCheck check = own_check();
  EXPECT_EQ(outwait(check, {node_at(7, false), node_at(7, false, "2")}), "3000 ms: evict 1");
  EXPECT_EQ(told(check.next({node_at(7, false, "2")})), "evict 2");
}

TEST(OccupancyCheck, ANodeIsNeverEvictedWithinItsLease) {
  OccupancyCheck check = OccupancyCheck::of_command(usual_lease);
  EXPECT_TRUE(outwait(check, {node_at(7, true)}).starts_with("3000 ms: a cluster is using"));
}

}  // namespace
}  // namespace weiqian::store
