#pragma once

#include "loadtest/users/guest.hpp"
#include "loadtest/users/table_follower.hpp"

namespace weiqian::load {

/// A guest who follows one table at a time, from its snapshot to its end. How it comes by a table is for its subclass.
class TableGuest : public Guest {
 public:
  using Guest::Guest;

 protected:
  enum class Stage : std::uint8_t { away, asking, following, leaving };

  virtual bool is_spectator() const { return false; }
  /// A snapshot shows its seat, though the game may be over.
  virtual void seated(const Json& /*snapshot*/) {}
  /// The table's events flow from now on.
  virtual void took_up() {}
  /// Does whatever the table calls for now.
  virtual void act() {}
  virtual void forfeited(bool /*by_choice*/) {}
  /// Its own line of the game's result.
  virtual void placed(const Json& /*standing*/) {}
  virtual void left_table(const std::string& table) = 0;

  void disconnected() override { stage_ = Stage::away; }
  void follow(const std::string& table) override;
  void ask_for_table();
  /// Whether it is a snapshot, `resumed` or an event.
  static bool is_from_table(std::string_view message);
  static bool table_is_gone(const Json& refusal);
  void take_from_table(std::string_view type, std::string_view message);
  /// Whether it has heard all that has happened at its table, and is staying.
  bool is_current() const { return stage_ == Stage::following && table_->seq >= table_->live_from; }
  /// Makes the move that is due, or the disruption.
  void play(Disruption disruption);
  void leave_table();

  Stage stage_ = Stage::away;
  std::optional<TableFollower> table_;

 private:
  void send_move(std::int64_t step) override;
  void take_snapshot(const Json& snapshot);
  void take_up(std::int64_t live_from);
  void take_event(std::string_view type, std::string_view event);
  void forfeit(bool by_choice);
  void game_over(const Json& result);
};

}  // namespace weiqian::load
