#pragma once

// The player's way from signing in to the last result. Messages, commands and the time go in; requests, lines of text
// and a Scene come out. It does no I/O, so the full screen, the plain lines and the tests all drive the same thing.

#include <functional>

#include "client/terminal/play/play_options.hpp"
#include "client/terminal/play/table_controller.hpp"
#include "client/terminal/play/tournament_controller.hpp"
#include "sdk/cpp/client.hpp"

namespace weiqian::terminal {

/// Finds the player a table or a tournament, and hands all that happens there to a controller of its own.
class Controller {
 public:
  /// `scene` gives the language, the server and whether it is shown full-screen. `new_entropy` is called once a table.
  Controller(PlayOptions options, Scene scene, std::function<std::string()> new_entropy);
  Controller(const Controller&) = delete;

  /// Throws a Failure when there is no way to go on.
  void hear(const sdk::ClientEvent& event, Time now);
  /// Does nothing unless the command is on offer.
  void obey(const Command& command);
  /// Does whatever needs no command: getting ready, automatic moves, retries.
  void advance(Time now);
  /// When advance() may next have something to do.
  Time wake_time() const;

  std::vector<JsonValue> take_requests() { return requests_.take(); }
  Lines take_lines() { return std::exchange(scene_.unprinted, {}); }

  const Scene& scene() const { return scene_; }
  /// Whether every request so far has had its effect, and no pause is due.
  bool may_send(Time now) const { return is_settled() && now >= not_before_; }
  /// Whether nothing more will happen without a command.
  bool awaits_command() const;
  bool has_quit() const { return has_quit_; }

 private:
  bool is_settled() const;
  void enter(const JsonValue& entry);
  void on_message(const sdk::Received& received, Time now);
  void on_welcome(const sdk::Received& received);
  void on_refusal(const sdk::Received& refusal, Time now);
  void on_entered();
  void follow_tournament(const std::string& id);
  void on_offer(const JsonValue& news);
  void offer_to_watch(const std::string& table, const std::string& cause);
  void sit_down();

  PlayOptions options_;
  Scene scene_;
  std::function<std::string()> new_entropy_;
  RequestQueue requests_;
  std::optional<TableController> table_;
  TournamentController tournament_{scene_, requests_};

  bool signed_in_before_ = false;
  JsonValue due_;  // The request that leads out of Activity::entering.
  std::string unfinished_table_;
  std::string missed_table_;  // That of Activity::too_late.
  Time not_before_;
  Time advanced_at_;
  bool has_quit_ = false;
};

}  // namespace weiqian::terminal
