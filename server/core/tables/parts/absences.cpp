#include "server/core/tables/parts/absences.hpp"

#include <algorithm>

namespace weiqian::core {

Absences::Absences(Context& context, const TableState& table, std::function<void(Seat)> pass_hosting)
    : context_(context), table_(table), timer_(context.timeline, [this, pass_hosting = std::move(pass_hosting)] {
        if (!context_.stopping && !table_.over()) pass_hosting(*first_present());
      }) {}

void Absences::update() {
  timer_.cancel();
  if (!table_.seats.open()) return away_.clear();
  std::erase_if(away_, [this](const Away& away) {
    const SeatSet own = table_.seats.of(away.player);
    return own.empty() || table_.seats[own.front()].connected;
  });
  for (const Occupant& seat : table_.seats) {
    if (!seat.player || seat.connected || std::ranges::count(away_, *seat.player, &Away::player) != 0) continue;
    away_.push_back({*seat.player, context_.timeline.now() + context_.settings.idle_timeout});
  }
  if (!first_present()) return;
  const auto host = std::ranges::find(away_, *table_.seats[*table_.host()].player, &Away::player);
  if (host != away_.end()) timer_.arm_at(host->absent_from);
}

std::optional<Seat> Absences::yielding() const {
  if (table_.over() || away_.empty() || away_.front().absent_from > context_.timeline.now()) return std::nullopt;
  return table_.seats.of(away_.front().player).front();
}

std::optional<Seat> Absences::first_present() const {
  for (const Seat seat : table_.seats.people()) {
    if (table_.seats[seat].connected) return seat;
  }
  return std::nullopt;
}

}  // namespace weiqian::core
