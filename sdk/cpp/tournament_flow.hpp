#pragma once

// A tournament, from entering it to its end: one GameFlow after another. It has no socket and no clock.

#include "sdk/cpp/game_flow.hpp"
#include "sdk/cpp/tournament_state.hpp"

namespace weiqian::sdk {

/// How a tournament finished for this player.
struct TournamentOutcome {
  TournamentState tournament;
  std::vector<Outcome> games;  // Those that this run saw to their end, in order.

  bool won() const { return tournament.status == "over" && tournament.you.rank == 1; }
  bool cheated() const;
};

class TournamentFlow {
 public:
  using OnNews = std::function<void(const TournamentState&)>;

  /// `new_entropy` is called once a table.
  TournamentFlow(GameBinding& binding, std::string code, OnNews on_news, std::function<std::string()> new_entropy);

  /// These four are as GameFlow's.
  void hear(const ClientEvent& event, Time now);
  JsonValue next_request(Time now);
  Time wake_time(Time now) const;
  std::optional<TournamentOutcome> outcome() const;

 private:
  void on_message(const Received& received, Time now);
  void on_news(const Received& news);
  void on_refusal(const JsonValue& error, Time now);
  /// Makes ready for this table's snapshot, unless it is the one in play or has been played.
  void turn_to(const std::string& table);

  GameBinding& binding_;
  std::string code_;
  OnNews on_news_;
  std::function<std::string()> new_entropy_;

  std::optional<TournamentState> tournament_;  // Known once the entry is accepted.
  std::vector<Outcome> games_;
  std::string table_;  // The one that `game_` plays.
  std::string forgone_;
  std::optional<GameFlow> game_;
  bool online_ = false;
  bool asking_ = false;
  int came_back_in_round_ = 0;
  Time not_before_;
};

}  // namespace weiqian::sdk
