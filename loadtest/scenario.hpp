#pragma once

#include <string>
#include <vector>

#include "loadtest/users/game_driver.hpp"
#include "protocol/vocabulary.hpp"
#include "sdk/cpp/address.hpp"

namespace weiqian::load {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

struct TournamentPlan {
  std::string format;
  std::string key;
  std::string ruleset;
  int rounds = 3;
  int advance = 1;
};

/// What to run. main.cpp describes each field.
struct Scenario {
  std::vector<sdk::Address> servers;
  std::string protocol = "weiqian";
  const GameModule* module = bundled_modules().front();
  std::size_t players = 100;
  std::size_t seats = 4;
  std::size_t spectators = 0;
  std::optional<TournamentPlan> tournament;

  Duration think{};
  Duration ramp{};
  Duration warmup = std::chrono::seconds(1);
  Duration duration = std::chrono::seconds(10);
  Duration patience = std::chrono::seconds(30);

  double quit_share = 0;
  double idle_share = 0;
  double drop_share = 0;
  bool allow_restarts = false;

  int server_pid = 0;
  int database_pid = 0;

  std::size_t connections() const { return players + spectators; }
};

}  // namespace weiqian::load
