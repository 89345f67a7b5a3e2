#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/core/storage/records/players.hpp"

namespace weiqian::core {

/// What a player who was deleted is called in others' games.
inline constexpr const char* deleted_name = "(deleted)";
inline constexpr int slow_moves_to_stall = 5;

struct Occupant {
  std::optional<PlayerId> player;  // Nothing for a bot.
  std::string name;
  std::optional<std::string> entropy;  // Set once a person is ready.
  bool automatic = false;
  bool opens = false;      // It led the game that this one is a rematch of.
  bool connected = false;  // Not stored.
  bool deleted = false;    // Known only when a game is read from the archive.
  std::optional<std::string> username;
  int slow_moves = 0;

  /// It is on auto for the rest of the game.
  bool stalled() const { return slow_moves >= slow_moves_to_stall; }
};

/// Who has each seat of a table. In a local game, one player has them all.
class Seating {
 public:
  Seating() = default;
  explicit Seating(bool open) : open_(open) {}

  bool open() const { return open_; }
  std::size_t size() const { return seats_.size(); }
  const Occupant& operator[](Seat seat) const { return seats_[seat]; }
  auto begin() const { return seats_.begin(); }
  auto end() const { return seats_.end(); }

  SeatSet all() const { return SeatSet::first(size()); }
  SeatSet of(std::string_view player) const;
  SeatSet people() const;
  /// Bots, and people on auto.
  SeatSet automatic() const;
  SeatSet unready() const;
  std::optional<Seat> opener() const;
  /// The first person, unless hosting has passed to another who is still here.
  std::optional<Seat> host() const;

  void add(Occupant occupant) { seats_.push_back(std::move(occupant)); }
  void add_bots(std::size_t count);
  /// Later seats move up.
  void remove(Seat seat);
  void pass_hosting(Seat to) { host_ = to; }
  void close() { open_ = false; }

  /// Gives the player's seat their present name and username. False if that changed nothing.
  bool name_after(const Profile& player);
  /// Sets one field of some seats. False if that changed nothing.
  template <typename Field>
  bool set(SeatSet seats, Field Occupant::*field, const std::type_identity_t<Field>& value) {
    bool changed = false;
    for (const Seat seat : seats) changed |= std::exchange(seats_[seat].*field, value) != value;
    return changed;
  }

 private:
  template <typename Predicate>
  SeatSet where(Predicate predicate) const;

  std::vector<Occupant> seats_;
  std::optional<Seat> host_;
  bool open_ = false;
};

}  // namespace weiqian::core
