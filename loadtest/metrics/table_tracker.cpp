#include "loadtest/metrics/table_tracker.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace weiqian::load {

void TableTracker::Spectators::set(std::size_t spectator, bool is_in) {
  is_in_.resize(std::max(is_in_.size(), spectator + 1));
  if (is_in_[spectator] == is_in) return;
  is_in_[spectator] = is_in;
  is_in ? ++count_ : --count_;
}

void TableTracker::attend(Seat seat) {
  attending_.insert(seat);
  break_timetable();
}

void TableTracker::absent(Seat seat) {
  attending_.erase(seat);
  for (Move& move : moves_) move.unaware.erase(seat);
  std::erase_if(moves_, std::mem_fn(&Move::is_heard));
  break_timetable();
}

void TableTracker::watch(std::size_t spectator) { spectators_.set(spectator, true); }

void TableTracker::unwatch(std::size_t spectator) {
  spectators_.set(spectator, false);
  for (Move& move : moves_) move.unaware_spectators.set(spectator, false);
  std::erase_if(moves_, std::mem_fn(&Move::is_heard));
}

Time TableTracker::due(std::int64_t step, Duration think, Time fresh_start) {
  if (step_ != step) due_ = step_ == step - 1 ? due_ + think : fresh_start;
  step_ = step;
  return due_;
}

void TableTracker::moved(Seat mover, std::int64_t step, Time due) {
  moves_.push_back({mover, step, due, attending_, spectators_, !spectators_.empty()});
}

void TableTracker::heard(Seat hearer, Seat mover, std::int64_t step, Time now) {
  const auto move = find(mover, step);
  if (move == moves_.end()) return;
  move->unaware.erase(hearer);
  time_if_heard(move, now);
}

void TableTracker::spectator_heard(std::size_t spectator, Seat mover, std::int64_t step, Time now) {
  if (stats_.measuring) ++stats_.moves_watched;
  const auto move = find(mover, step);
  if (move == moves_.end()) return;
  move->unaware_spectators.set(spectator, false);
  time_if_heard(move, now);
}

std::vector<TableTracker::Move>::iterator TableTracker::find(Seat mover, std::int64_t step) {
  return std::ranges::find_if(moves_, [&](const Move& move) { return move.mover == mover && move.step == step; });
}

void TableTracker::time_if_heard(std::vector<Move>::iterator move, Time now) {
  if (!move->is_heard()) return;
  const auto latency = std::chrono::ceil<Histogram::Microseconds>(now - move->due);
  if (stats_.measuring) stats_.latencies.add(latency);
  if (stats_.measuring && move->was_watched) stats_.watched_latencies.add(latency);
  moves_.erase(move);
}

void TableTracker::ended() {
  if (!std::exchange(ended_, true) && stats_.measuring) ++stats_.games;
}

}  // namespace weiqian::load
