#include "loadtest/users/simulated_client.hpp"

#include <utility>

namespace weiqian::load {

SimulatedClient::SimulatedClient(RunContext& context, std::size_t number)
    : context_(context), number_(number), socket_(context.poller, number, *this) {
  context_.stats.arrival.join(context_.now);
}

void SimulatedClient::wake_at(Time due) {
  alarm_ = due;
  context_.alarms.push({due, number_});
}

void SimulatedClient::ring(Time due) {
  if (alarm_ != due || finished_) return;
  alarm_.reset();
  socket_.is_open() ? woken() : connect();
}

void SimulatedClient::polled(const net::Poller::Ready& ready) {
  socket_.polled(ready);
  context_.ever_connected |= socket_.is_open();
}

void SimulatedClient::check_patience() {
  if (!unanswered_since_ || context_.now - *unanswered_since_ < context_.scenario.patience) return;
  unanswered_since_.reset();
  error("a move went unanswered");
}

void SimulatedClient::sit(const std::string& table, Seat seat) {
  auto tracker = context_.tracker(table);
  stand();
  tracker_ = std::move(tracker);
  tracker_->attend(seat_ = seat);
}

void SimulatedClient::look_on(const std::string& table) {
  auto tracker = context_.tracker(table);
  stand();
  tracker_ = std::move(tracker);
  tracker_->watch(number_);
  looks_on_ = true;
}

void SimulatedClient::stand() {
  if (tracker_) looks_on_ ? tracker_->unwatch(number_) : tracker_->absent(seat_);
  tracker_.reset();
  looks_on_ = false;
  planned_.reset();
  moved_step_.reset();
  unanswered_since_.reset();
}

void SimulatedClient::plan_move(std::int64_t step) {
  if (moved_step_ == step || (planned_ && planned_->step == step)) return;
  const Duration think = context_.scenario.think;
  // A random start keeps tables that began together from moving together.
  const Time due =
      think == Duration::zero() ? context_.now : tracker_->due(step, think, context_.now + context_.random_part(think));
  planned_ = {step, due};
  due <= context_.now ? make_move() : wake_at(due);
}

void SimulatedClient::make_move() {
  if (!planned_) return;
  const Planned move = *std::exchange(planned_, std::nullopt);
  moved_step_ = move.step;
  unanswered_since_ = context_.now;
  tracker_->moved(seat_, move.step, move.due);
  send_move(move.step);
}

void SimulatedClient::heard_move(Seat mover, std::int64_t step) {
  if (looks_on_) return tracker_->spectator_heard(number_, mover, step, context_.now);
  tracker_->heard(seat_, mover, step, context_.now);
  if (mover != seat_) return;
  unanswered_since_.reset();
  if (context_.stats.measuring) ++context_.stats.moves;
}

void SimulatedClient::mark_playing() {
  if (std::exchange(arriving_, false)) context_.stats.arrival.leave(context_.now);
  if (std::exchange(cut_off_, false)) context_.stats.recovery.leave(context_.now);
}

void SimulatedClient::mark_cut_off() {
  if (arriving_ || std::exchange(cut_off_, true)) return;
  ++context_.stats.reconnects;
  context_.stats.recovery.join(context_.now);
}

void SimulatedClient::mark_finished() {
  stand();
  socket_.close();
  if (!std::exchange(finished_, true)) ++context_.finished;
}

}  // namespace weiqian::load
