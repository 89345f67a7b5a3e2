#pragma once

#include <functional>
#include <map>

#include "server/core/tournaments/director.hpp"
#include "tests/core/support/core_test.hpp"

namespace weiqian::test {

/// The organiser works on the store, as a command does.
struct TournamentTest : testing::Test {
  core::Director director() { return {rig.store, rig.now}; }
  core::ViewPtr latest() { return director().find(id); }
  core::TournamentSettings settings_of(Json order) const {
    order.update({{"name", "中秋"}, {"ruleset", order.contains("game") ? Json() : Json("short")}});
    return core::read_tournament_settings(order, rig.registry, rig.settings.idle_timeout);
  }

  void create(const Json& order, std::size_t entrants) {
    id = director().create(settings_of(order), secrets, std::nullopt)->tournament.id;
    rig.settle();
    while (peers.size() < entrants) enter();
  }
  Json entry() { return {{"type", "enter_tournament"}, {"code", latest()->tournament.code}}; }
  Peer& enter() {
    Peer& peer = rig.guest("Entrant " + std::to_string(peers.size()));
    EXPECT_EQ(peer.outcome(entry()), "tournament");
    return *(peers[peer.id] = &peer);
  }
  void start() {
    director().start(latest(), secrets, std::nullopt, std::nullopt);
    rig.pass(100ms);
  }
  Peer& reconnect(const Peer& peer) { return *(peers.at(peer.id) = &rig.again(peer)); }

  tournament::Round round() { return latest()->tournament.rounds.back(); }
  Peer& at(std::size_t table, Seat seat) { return *peers.at(round().tables.at(table).players.at(seat)); }
  /// The first seat of each table stays, and so wins.
  void play_round() {
    for (const tournament::Table& table : round().tables) {
      for (Seat seat = 1; seat < table.players.size(); ++seat) peers.at(table.players[seat])->send(bare("leave"));
    }
    rig.pass(2s);
  }
  static Json you(const Peer& peer) { return peer.last("tournament").at("you"); }
  static std::string reason_for(const std::function<void()>& action) {
    try {
      action();
    } catch (const Refusal& refusal) {
      return std::string(refusal.reason());
    }
    return "none";
  }

  Rig rig;
  SeededSecrets secrets{99};
  core::TournamentId id;
  std::map<core::PlayerId, Peer*> peers;
};

}  // namespace weiqian::test
