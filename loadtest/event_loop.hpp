#pragma once

#include "loadtest/run.hpp"
#include "loadtest/users/simulated_client.hpp"

namespace weiqian::load {

/// Gives a run's clients their messages and alarms, and takes a sample each second. SIGINT or SIGTERM cuts it short.
class EventLoop {
 public:
  EventLoop(const Scenario& scenario, const ShowProgress& show_progress);
  ~EventLoop();

  /// Its number must be the next, from 0. It connects at its place on the ramp.
  void add(std::unique_ptr<SimulatedClient> client);
  /// Returns whether it was `done`, and not out of time or cut short.
  bool go_until(Time end, std::string_view phase, const std::function<bool()>& done);

  void start_measuring();
  void stop_measuring();
  /// Lets the clients make their last checks, even after a signal.
  RunResult finish();

  RunContext context;

 private:
  class Waker;

  Sample read() const;
  void turn(Time latest);

  const ShowProgress& show_progress_;
  const Time start_ = context.now;
  std::unique_ptr<Waker> waker_;
  std::vector<std::unique_ptr<SimulatedClient>> clients_;
  std::optional<Sample> before_;  // When the clients were made, and none had connected.
  std::vector<Sample> samples_;
};

}  // namespace weiqian::load
