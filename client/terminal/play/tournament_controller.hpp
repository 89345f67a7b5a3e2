#pragma once

#include "client/terminal/play/request_queue.hpp"
#include "client/terminal/play/scene.hpp"

namespace weiqian::terminal {

/// The Controller's part in a tournament: it tells what has changed, and takes the player to each of their tables.
class TournamentController {
 public:
  TournamentController(Scene& scene, RequestQueue& requests) : scene_(scene), requests_(requests) {}

  /// A `tournament` message.
  void hear(const JsonValue& news, Time now);
  /// Says in lines what the player has not been told yet. It waits while a game is being told.
  void narrate(Time now);
  /// Sends the request that is due with no command, and returns whether there was one.
  bool advance();
  void watch();

 private:
  Scene& scene_;
  RequestQueue& requests_;
  std::string introduced_;  // These three are what was last told.
  std::string told_progress_;
  std::string told_stage_;
  std::string watched_;
  int came_back_in_round_ = 0;
};

}  // namespace weiqian::terminal
