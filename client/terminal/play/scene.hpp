#pragma once

#include "client/terminal/game/catalog.hpp"
#include "client/terminal/game/table_model.hpp"
#include "client/terminal/play/tournament_words.hpp"

namespace weiqian::terminal {

using sdk::default_server;
using sdk::Time;

enum class Activity : std::uint8_t {
  entering,    // Connecting, or asking for a queue or a table.
  unfinished,  // The player already sits somewhere: resume, or leave?
  queued,
  unmatched,  // Wait again, or play bots?
  too_late,   // The table has no seat to give. Watch it?
  entered,    // In a tournament, with no table to show.
  at_table,
};

/// What covers the usual bindings until it is answered.
enum class Dialog : std::uint8_t { none, leaving, emotes, kicking };

struct RematchOffer {
  std::string table;  // The finished one.
  std::string host;
};

/// All that there is to show. The full screen and the plain prompts are both functions of this.
struct Scene {
  Language say;
  bool full_screen = false;
  std::string server;
  std::string player;
  Catalog catalog;
  std::string game;
  Duration usual_move_time{};

  Activity activity = Activity::entering;
  Dialog dialog = Dialog::none;
  bool in_step = false;  // Signed in, and with no events still to catch up on.
  bool automatic = false;
  std::optional<Time> deadline;  // Of the queue, or of the table's clock.
  int waiting = 0;
  int bots_to_add = 0;
  std::vector<RematchOffer> offers;  // Those that stand, the newest last.
  std::string departure;             // The reason for which this player lost their seat, if they did.

  std::optional<TournamentState> tournament;  // The latest news, even while the player does something else.
  std::optional<Time> next_round_at;
  bool follows_tournament = false;
  bool queue_put_off = false;  // The player asked for the queue, and was taken back to their tournament instead.

  std::unique_ptr<TableModel> table;
  Lines log;
  Lines epilogue;   // What is learnt after the result: the verdict and the totals.
  Line outage;      // Why the link is down.
  Line notice;      // The one that the operator has pinned.
  Line alert;       // The last refusal, until the next command.
  Lines unprinted;  // All that has happened since it was last taken. The log leaves out what a panel shows.
  bool found_cheating = false;

  /// These add to `unprinted`, and to the log, the alert and the epilogue.
  void tell(const Line& line);
  void warn(const std::string& text) { unprinted.push_back(alert = {text, Style::red}); }
  void conclude(const Line& line) { unprinted.push_back(epilogue.emplace_back(line)); }
  void set_deadline(const JsonValue& milliseconds, Time now) {
    deadline = milliseconds.duration() ? std::optional(now + *milliseconds.duration()) : std::nullopt;
  }

  bool at_table() const { return activity == Activity::at_table; }
  std::string game_name() const { return catalog.name(say, game); }
  /// At a table: whether a move is due that the server will not make for this player.
  bool awaits_move() const { return table->me() != nullptr && !table->is_done() && table->view->awaits_move(); }
  /// Whether the player must make a move that nothing will make for them.
  bool move_is_due() const { return at_table() && awaits_move() && !automatic; }
  bool hosts_open_table() const {
    return at_table() && table->seating_open && table->me() != nullptr && table->me()->host && !table->is_done();
  }
  bool shows(const std::string& table_id) const { return at_table() && table->id == table_id; }
  /// Whether the player has a seat in a game that goes on.
  bool is_playing() const { return at_table() && table->me() != nullptr && !table->is_done(); }
  /// Whether the screen is about the tournament, and not about some other game.
  bool in_tournament() const {
    const bool elsewhere = at_table() ? is_playing() && table->tournament.empty() : activity != Activity::entered;
    return follows_tournament && tournament && !elsewhere;
  }
  /// In a tournament, with no game to play or to watch.
  bool between_games() const { return in_tournament() && (!at_table() || table->is_done()); }
  bool may_watch() const {
    return in_tournament() && !is_playing() && !tournament->is_done() && tournament->you.table.empty() &&
           !tournament->to_watch.empty() && !shows(tournament->to_watch);
  }
  /// Whether the player waits for nothing, and so could take up an offer.
  bool is_free() const {
    if (in_tournament()) return false;
    return activity == Activity::unmatched || activity == Activity::too_late || (at_table() && table->is_done());
  }
};

/// One sentence on what is awaited.
Line status_line(const Scene& scene, Time now);
/// Where the player stands in their tournament, and what its next round waits for.
Line tournament_status(const Scene& scene, Time now);
/// Why the player no longer has their seat.
Line departure_line(const Scene& scene);
Line offer_line(const RematchOffer& offer, Language say);

}  // namespace weiqian::terminal
