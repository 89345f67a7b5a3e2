#pragma once

#include <set>

#include "loadtest/tournament/hall.hpp"
#include "loadtest/users/guest.hpp"

namespace weiqian::load {

/// A guest who enters by the code, plays at each table that it is given, and otherwise watches the final.
class Entrant final : public Guest {
 public:
  Entrant(RunContext& context, std::size_t number, Hall& hall)
      : Guest(context, number), hall_(hall), witness_(hall.entrants.at(number)) {}

  /// Does whatever its table calls for now.
  void act();
  void finish() override { mark_finished(); }

 private:
  enum class State : std::uint8_t { idle, asking, following, leaving };

  void welcomed(const Json& welcome) override;
  void read(std::string_view type, std::string_view message) override;
  void disconnected() override { state_ = State::idle; }

  void take_news(std::string_view news);
  void refused(const Json& refusal);
  void ask_for_table();
  bool is_spectator() const { return table_->id == final_; }

  void take_snapshot(const Json& snapshot);
  void take_up(std::int64_t live_from);
  void take_event(std::string_view type, std::string_view event);
  void forfeited(bool by_choice);
  void game_over(const Json& result);
  void leave_table();
  void note_end_of_round();

  Hall& hall_;
  Witness& witness_;
  State state_ = State::idle;
  std::set<std::string, std::less<>> done_with_;
  std::string final_;  // If it is to watch that.
  bool counted_at_final_ = false;
  int rounds_begun_ = 0;  // The last in which it saw its game under way.
  std::int64_t round_heard_over_ = 0;
  int rounds_over_ = 0;
};

}  // namespace weiqian::load
