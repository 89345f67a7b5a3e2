#pragma once

// A table as plain data. Safe on any thread.

#include "games/kit/playthrough.hpp"
#include "server/core/runtime/ports.hpp"
#include "server/core/tables/state/game_lookup.hpp"
#include "server/core/tables/state/policy.hpp"
#include "server/core/tables/state/seating.hpp"

namespace weiqian::core {

/// What a table with others knows of the game that it follows.
struct Rematch {
  struct Invitee {
    PlayerId player;
    std::string name;
    bool opens = false;  // They led that game.
  };

  TableId finished;
  std::vector<Invitee> expected;  // Those who have not come yet, while seating is open.
};

/// Of a table that was opened for its players by somebody else, who waits for its result.
struct Reservation {
  Duration start_within{};
  std::string metadata;  // The text of a JSON object, or empty. Players never see it.
  SeatSet came;
};

/// What a tournament's table knows of the tournament. It has a Reservation too.
struct TournamentTable {
  TournamentId id;
  std::size_t round = 0;
  std::size_t entrants = 0;     // It takes so many more spectators than another table.
  bool plays_for_idle = false;  // Whoever does not come or move is put on auto, and does not forfeit.
  SeatSet vacant;               // Their players could not be seated here, since they sat elsewhere.
};

/// All that is stored of a table besides its moves.
struct TableRecord {
  TableId id;
  RulesPtr rules;
  int engine = 1;
  Mode mode = Mode::online;
  TablePolicy policy;
  std::string options;
  std::string script;
  Secret secret{};
  std::optional<std::string> code;
  Seating seats;
  std::optional<Rematch> rematch;
  std::optional<Reservation> reservation;
  std::optional<TournamentTable> tournament;
  /// Of a solo or local game that has been left alone, in wall time.
  std::optional<Instant> idle_since;

  const games::Game& game() const { return rules->game(); }
  games::SeatRange seat_range() const { return game().seats(mode).value(); }
  games::Setup setup() const { return {rules, mode, seats.size(), options, script, seats.opener(), engine}; }
  std::optional<Seat> host() const { return policy.hosted ? seats.host() : std::nullopt; }
  bool is_full() const { return seats.size() >= seat_range().most; }
  bool follows(const TableId& finished) const { return rematch && rematch->finished == finished; }
  SeatSet vacant() const { return tournament ? tournament->vacant : SeatSet(); }
  bool plays_for_idle() const { return tournament && tournament->plays_for_idle; }
  bool expects(const PlayerId& player) const;
  /// For a rematch.
  RematchOffer offer() const;

  void add_person(const Profile& person, bool connected);
  void close_seating(std::size_t more_bots);
  /// Leaves the player's seat vacant, at a tournament's table that has not opened yet.
  void go_without(const PlayerId& player);
};

/// A table with no seats and no code yet, its id and secret drawn.
TableRecord draft_table(Secrets& secrets, const RulesPtr& rules, Mode mode);

struct TableState : TableRecord {
  games::Playthrough play{setup(), secret};
  Epoch epoch = 1;
  Duration usual_move_time{};  // The server's idle timeout, for snapshots to tell.

  bool over() const { return play.result().has_value(); }
  /// People's seats that were not given up.
  SeatSet stayers() const { return seats.people() - play.leavers(); }
  /// Reserved seats whose players have neither attended, got ready nor left. At a tournament, attending is not enough.
  SeatSet absentees() const {
    return reservation ? (stayers() & seats.unready()) - (tournament ? SeatSet() : reservation->came) : SeatSet();
  }
  /// Whether a game that is over leaves any trace. One with no result must have been reserved, forfeited or begun; and
  /// where leaving costs nothing, a person must have moved in it.
  bool worth_keeping() const;
  bool has_room() const { return !over() && seats.open() && !is_full(); }

  // These throw a Refusal.
  void check_room() const;
  /// That seating is open, and the player its host.
  void check_host(const PlayerId& player) const;
  /// That the seat is somebody else's than the host's, and has that name.
  void check_kick(Seat seat, const std::optional<std::string>& name) const;
  /// That seating may close with so many bots added.
  void check_startable(std::size_t more_bots) const;
  /// That the server may play for a person, or advise them.
  void check_assistance(std::string_view request) const;
  /// That these seats may come off auto.
  void check_not_stalled(SeatSet own) const;
};

}  // namespace weiqian::core
