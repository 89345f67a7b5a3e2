#pragma once

#include "loadtest/users/guest.hpp"

namespace weiqian::load {

/// A guest who queues, plays and queues again, and at the end compares its `stats` with the results that it saw.
/// One who forfeits does that at once, and a new guest takes its place.
class VirtualUser final : public Guest {
 public:
  using Guest::Guest;

  void finish() override;

 private:
  enum class State : std::uint8_t { connecting, queueing, resuming, playing, leaving, auditing };

  void welcomed(const Json& welcome) override;
  void read(std::string_view type, std::string_view message) override;
  void disconnected() override { state_ = State::connecting; }
  void woken() override;

  void refused(const Json& refusal);
  void go_on();
  void ask_for_stats();
  void audit(const Json& stats);

  void take_snapshot(const Json& snapshot);
  void take_up(std::int64_t live_from);
  void take_event(std::string_view type, std::string_view event);
  void act();
  void forfeited(bool was_kicked);
  void game_over(const Json& result);
  void leave_table();

  State state_ = State::connecting;
  int games_ = 0;
  int wins_ = 0;
  bool retiring_ = false;
  Time audit_deadline_;
};

}  // namespace weiqian::load
