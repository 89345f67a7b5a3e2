#pragma once

#include <set>

#include "loadtest/tournament/shared_state.hpp"
#include "loadtest/users/table_guest.hpp"

namespace weiqian::load {

/// A guest who enters by the code, plays at each table that it is given, and otherwise watches the final.
class Entrant final : public TableGuest {
 public:
  Entrant(RunContext& context, std::size_t number, SharedState& shared)
      : TableGuest(context, number), shared_(shared), log_(shared.entrants.at(number)) {}

  void act() override;
  void finish() override { mark_finished(); }

 private:
  void welcomed(const Json& welcome) override;
  void read(std::string_view type, std::string_view message) override;

  bool is_spectator() const override { return table_->id == final_; }
  void seated(const Json& snapshot) override;
  void took_up() override;
  void forfeited(bool by_choice) override;
  void placed(const Json& standing) override;
  void left_table(const std::string& table) override;

  void take_news(std::string_view news);
  void refused(const Json& refusal);
  void note_end_of_round();

  SharedState& shared_;
  EntrantLog& log_;
  std::set<std::string, std::less<>> done_with_;
  std::string final_;  // If it is to watch that.
  bool counted_at_final_ = false;
  int rounds_begun_ = 0;  // The last in which it saw its game under way.
  std::int64_t round_heard_over_ = 0;
  int rounds_over_ = 0;
};

}  // namespace weiqian::load
