#pragma once

#include "loadtest/users/run_context.hpp"

namespace weiqian::load {

/// One simulated person with a connection, whatever protocol it speaks. It paces its moves and times them.
class SimulatedClient : public WebSocketClient::Handler {
 public:
  SimulatedClient(RunContext& context, std::size_t number);

  /// It has one alarm, so this replaces any earlier one. The first is its cue to connect.
  void wake_at(Time due);
  void ring(Time due);
  void polled(const net::Poller::Ready& ready);
  /// Reports a move that the server has sat on.
  void check_patience();
  /// The run is ending.
  virtual void finish() = 0;

 protected:
  /// The alarm rang while it had no connection.
  virtual void connect() = 0;
  virtual void woken() { make_move(); }
  virtual void send_move(std::int64_t step) = 0;

  void sit(const std::string& table, Seat seat);
  void look_on(const std::string& table);
  void stand();
  /// Makes its move for this step when that is due, and only once.
  void plan_move(std::int64_t step);
  void cancel_move() { planned_.reset(); }
  void make_move();
  void heard_move(Seat mover, std::int64_t step);

  void mark_playing();
  void mark_cut_off();
  void mark_finished();
  bool finished() const { return finished_; }
  void error(const std::string& what) { ++context_.stats.errors[what]; }

  RunContext& context_;
  const std::size_t number_;
  WebSocketClient socket_;
  /// These two are set while it hears a table.
  std::shared_ptr<TableTracker> tracker_;
  Seat seat_ = 0;

 private:
  struct Planned {
    std::int64_t step;
    Time due;
  };

  std::optional<Time> alarm_;
  std::optional<Planned> planned_;
  std::optional<std::int64_t> moved_step_;
  std::optional<Time> unanswered_since_;
  bool looks_on_ = false;
  bool arriving_ = true;
  bool cut_off_ = false;
  bool finished_ = false;
};

}  // namespace weiqian::load
