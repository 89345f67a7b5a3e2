#include "tests/store/contract/contract.hpp"

namespace weiqian::store::testing {
namespace {

core::TableWrite seating_ann(const core::TableId& table) {
  core::TableWrite write = opened(table, "1");
  write.header->seated = {"ann"};
  write.header->code = "CODE";
  return write;
}

core::SyncRequest waiting(const core::PlayerId& player, bool fresh) {
  const auto pair_up = [](const std::vector<core::Ticket>& tickets) {
    if (tickets.size() < 2) return core::QueuePlan();
    core::TableHeader header = *opened("matched").header;
    header.seated = {tickets[0].player, tickets[1].player};
    return core::QueuePlan{.tables = {{"matched", header}}};
  };
  return {.tickets = {{{player, player, "weiqian", 2}, fresh}}, .plan = pair_up};
}

TEST_P(ClusterContract, APlayerHasOneSeatAndACodeOneTable) {
  node(0).cluster->sync({});
  ASSERT_EQ(node(0).cluster->claim_seat("ann", "t", "CODE"), core::Claim::granted);
  ASSERT_THAT(node(0).tables.write({seating_ann("t")}, noon).fenced, IsEmpty());
  EXPECT_EQ(node(1).cluster->claim_seat("ann", "other", std::nullopt), core::Claim::already_playing);
  EXPECT_EQ(node(1).cluster->claim_seat("bob", "other", "CODE"), core::Claim::code_taken);
  EXPECT_EQ(node(1).cluster->find_code("CODE").value().url, "ws://0");
  EXPECT_EQ(std::get<core::TableLocation>(node(1).tables.find_table("t")).url, "ws://0");

  node(0).tables.write({ann_beats_bob("t")}, noon);
  EXPECT_EQ(node(1).cluster->claim_seat("ann", "other", "CODE"), core::Claim::granted);
}

TEST_P(ClusterContract, ATableComesWithItsPlayersAndOnlyItsNodeSetsItAside) {
  node(0).cluster->sync({});
  node(1).cluster->sync({});
  node(0).cluster->claim_seat("ann", "t", "CODE");
  EXPECT_FALSE(node(1).cluster->find_seat("ann"));
  node(0).tables.write({seating_ann("t")}, noon);
  EXPECT_EQ(node(1).cluster->find_rules("t").value().source, *seating_ann("t").header->rules.source);
  node(0).cluster->hand_over();
  EXPECT_EQ(node(1).cluster->sync({}).assigned.at(0).people.at(0).name, "Guest ann");

  node(0).tables.set_aside("t", 2, "damaged");
  node(1).tables.set_aside("t", 1, "damaged");
  EXPECT_EQ(node(0).cluster->find_seat("ann").value().url, "ws://1");
  node(1).tables.set_aside("t", 2, "damaged");
  EXPECT_THAT(node(1).cluster->sync({}).assigned, IsEmpty());
  EXPECT_EQ(node(1).cluster->claim_seat("ann", "other", "CODE"), core::Claim::granted);
}

TEST_P(ClusterContract, EachSignInHasAHigherNumberAndFindsTheSeat) {
  node(0).cluster->sync({});
  node(0).cluster->claim_seat("ann", "t", std::nullopt);
  const core::SignIn claimed = node(1).players.sign_in({"hash-ann"}, noon).at(0).value();
  node(0).tables.write({seating_ann("t")}, noon);
  const core::SignIn seated = node(1).players.sign_in({"hash-ann"}, noon).at(0).value();
  EXPECT_LT(claimed.number, seated.number);
  EXPECT_TRUE(claimed.seat_is_claim);
  EXPECT_FALSE(seated.seat_is_claim);
  EXPECT_THAT((Texts{claimed.seat.value().url, seated.seat.value().url}), ::testing::Each("ws://0"));
}

TEST_P(ClusterContract, ATableThatIsHandedOverTakesWritesFromItsNewNodeAlone) {
  node(0).cluster->sync({});
  node(1).cluster->sync({});
  node(0).tables.write({opened("t", "12")}, noon);
  EXPECT_EQ(node(0).cluster->hand_over().at(0).url, "ws://1");
  EXPECT_THAT(node(0).tables.write({ann_beats_bob("t")}, noon).fenced, ElementsAre("t"));
  EXPECT_THAT(logged_tables(queries()), IsEmpty());

  const core::StoredTable table = node(1).cluster->sync({}).assigned.at(0);
  EXPECT_EQ(table.epoch, 2);
  EXPECT_EQ(table.moves, "12");
  EXPECT_THAT(node(1).tables.write({moved("t", 2, "3", 2)}, noon).fenced, IsEmpty());
  EXPECT_THAT(node(1).cluster->sync({}).assigned, IsEmpty());
}

TEST_P(ClusterContract, EveryKindOfUpdateReachesTheNextNodeAndIsThenFenced) {
  node(0).cluster->sync({});
  node(1).cluster->sync({});
  node(0).tables.write({opened("t", "1")}, noon);
  core::TableWrite header = opened("t", "3");
  header.kind = Kind::update;
  header.moves_from = 2;
  header.header->text = "a later header";
  for (const core::TableWrite& write : {moved("t", 1, "2"), header, moved("t", 3, "4")}) {
    EXPECT_THAT(node(0).tables.write({write}, noon).fenced, IsEmpty());
  }
  EXPECT_THAT(node(0).tables.write({moved("t", 4, "x", 2)}, noon).fenced, ElementsAre("t"));
  node(0).cluster->hand_over();

  header.header->text = "too late";
  for (const core::TableWrite& late : {moved("t", 4, "5"), header}) {
    EXPECT_THAT(node(0).tables.write({late}, noon).fenced, ElementsAre("t"));
  }
  const core::StoredTable table = node(1).cluster->sync({}).assigned.at(0);
  EXPECT_EQ(table.header, "a later header");
  EXPECT_EQ(table.moves, "1234");
}

TEST_P(ClusterContract, AHeaderThatSeatsOthersChangesTheSeats) {
  node(0).cluster->sync({});
  node(0).tables.write({opened("t")}, noon);
  node(0).cluster->claim_seat("ann", "t", std::nullopt);
  core::TableWrite write = seating_ann("t");
  write.kind = Kind::update;
  node(0).tables.write({write}, noon);
  EXPECT_TRUE(node(1).cluster->find_seat("ann"));
  write.header->seated.clear();
  node(0).tables.write({write}, noon);
  EXPECT_FALSE(node(1).cluster->find_seat("ann"));
}

TEST_P(ClusterContract, ANewcomerWhoSitsElsewhereByNowFencesTheWrite) {
  node(0).cluster->sync({});
  node(0).tables.write({opened("slow")}, noon);
  node(0).cluster->claim_seat("ann", "slow", std::nullopt);
  node(0).cluster->claim_seat("ann", "quick", std::nullopt);
  ASSERT_THAT(node(0).tables.write({seating_ann("quick")}, noon).fenced, IsEmpty());
  core::TableWrite late = seating_ann("slow");
  late.kind = Kind::update;
  EXPECT_THAT(node(0).tables.write({late}, noon).fenced, ElementsAre("slow"));
  EXPECT_EQ(node(0).cluster->sync({}).assigned.at(0).id, "slow");
}

TEST_P(ClusterContract, OnlyItsOwnNodeWakesATable) {
  node(0).tables.write({opened("t")}, noon);
  EXPECT_THAT(node(1).tables.wake_tables({{"t", 1}}), IsEmpty());
}

TEST_P(ClusterContract, AClaimThatIsReleasedHoldsNobody) {
  node(0).cluster->claim_seat("ann", "t", std::nullopt);
  node(1).cluster->release_claim("ann", "other");
  EXPECT_EQ(node(1).cluster->claim_seat("ann", "other", std::nullopt), core::Claim::already_playing);
  node(1).cluster->release_claim("ann", "t");
  EXPECT_EQ(node(1).cluster->claim_seat("ann", "other", std::nullopt), core::Claim::granted);
}

TEST_P(ClusterContract, AGameHasOneRematchAtATimeAndOtherNodesSeeItsOffer) {
  const core::SyncRequest look{.wants_offers = true};
  node(0).cluster->sync({});
  node(0).cluster->claim_seat("ann", "t", std::nullopt);
  node(1).cluster->claim_seat("bob", "rival", std::nullopt);
  EXPECT_FALSE(node(0).cluster->claim_rematch("old", "t"));
  EXPECT_EQ(node(1).cluster->claim_rematch("old", "rival").value().url, "ws://0");

  const core::RematchOffer offer{"old", "t", "Ann", {"bob", "cy"}};
  core::TableWrite write = seating_ann("t");
  write.header->rematch = offer;
  node(0).tables.write({write}, noon);
  EXPECT_THAT(node(1).cluster->sync(look).offers.value(), ElementsAre(offer));
  EXPECT_THAT(node(0).cluster->sync(look).offers.value(), IsEmpty());

  write.kind = Kind::discard;
  node(0).tables.write({write}, noon);
  EXPECT_THAT(node(1).cluster->sync(look).offers.value(), IsEmpty());
  EXPECT_FALSE(node(1).cluster->claim_rematch("old", "rival"));
}

TEST_P(ClusterContract, ARematchThatNeverOpensGivesWay) {
  node(0).cluster->claim_seat("ann", "t", std::nullopt);
  node(0).cluster->claim_rematch("old", "t");
  node(0).cluster->claim_seat("ann", "second", std::nullopt);
  EXPECT_FALSE(node(0).cluster->claim_rematch("old", "second"));
  EXPECT_EQ(node(1).cluster->claim_rematch("old", "third").value().table, "second");
}

TEST_P(ClusterContract, TicketsOfTwoNodesMeetInOneQueue) {
  EXPECT_THAT(node(0).cluster->sync(waiting("ann", true)).waiting_by_game, ElementsAre(std::pair("weiqian", 1U)));
  const core::SyncReply second = node(1).cluster->sync(waiting("bob", true));
  const core::SyncReply first = node(0).cluster->sync(waiting("ann", false));
  EXPECT_EQ(first.seated.at("ann").table, "matched");
  EXPECT_EQ(first.seated.at("ann").url, second.seated.at("bob").url);
  EXPECT_EQ(first.assigned.size() + second.assigned.size(), 1U);
  EXPECT_THAT(first.waiting_by_game, IsEmpty());
}

/// Ann waits at node 0, which has 70 tables, and Bob then comes to node 1.
std::string where_they_meet(const std::function<core::Stores(std::size_t)>& node, std::size_t load_of_node_1) {
  core::SyncRequest ann = waiting("ann", true);
  core::SyncRequest bob = waiting("bob", true);
  ann.load = 70;
  bob.load = load_of_node_1;
  node(0).cluster->sync(ann);
  return node(1).cluster->sync(bob).seated.at("bob").url;
}

TEST_P(ClusterContract, AMatchStaysWhereItIsMadeIfThatNodeIsLittleBusier) {
  EXPECT_EQ(where_they_meet([this](std::size_t number) { return node(number); }, 80), "ws://1");
}

TEST_P(ClusterContract, AMatchLeavesANodeThatIsMuchBusier) {
  EXPECT_EQ(where_they_meet([this](std::size_t number) { return node(number); }, 81), "ws://0");
}

}  // namespace
}  // namespace weiqian::store::testing
