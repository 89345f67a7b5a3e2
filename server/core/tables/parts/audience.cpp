#include "server/core/tables/parts/audience.hpp"

#include <algorithm>

#include "protocol/json/object_text.hpp"
#include "protocol/limits.hpp"

namespace weiqian::core {
namespace {

// A returning player's own `seats` event must not push out one that they missed.
constexpr std::size_t events_in_ring = limits::events_kept + 1;
constexpr std::size_t usual_event_bytes = 255;

}  // namespace

void Audience::publish(EventPtr event, std::optional<Duration> timeout) {
  ++seq_;
  const bool personal = event->is_personal();
  std::string message;
  message.reserve(usual_event_bytes);
  SeatSet encoded_for;
  for (const Viewer& viewer : viewers_) {
    // Spectators all see the same, and a final may have thousands.
    if (message.empty() || (personal && viewer.seats != encoded_for)) {
      encoded_for = viewer.seats;
      message.clear();
      games::append_message(message, *event, table_.id, seq_, {viewer.seats, timeout});
    }
    gate_.send(viewer.connection, message);
  }

  if (const auto leaver = event->leaver()) {
    const auto gone = std::ranges::find_if(viewers_, [&](const Viewer& each) { return each.seats.contains(*leaver); });
    if (gone != viewers_.end()) remove(*gone->player);
  }

  kept_.reserve(events_in_ring);
  if (kept_.size() < events_in_ring) return kept_.push_back({std::move(event), timeout});
  kept_[oldest_] = {std::move(event), timeout};
  oldest_ = (oldest_ + 1) % events_in_ring;
}

void Audience::send_snapshot(const ReplyTo& to, const games::View& view) {
  gate_.send(to.connection, compose("table", to, snapshot_text(table_, seq_, view)));
}

void Audience::admit(const Player& player, const ReplyTo& to, const games::View& view,
                     const std::optional<request::Position>& after) {
  if (after && after->epoch == table_.epoch && after->seq >= resumable_from_ && after->seq <= seq_ &&
      seq_ - after->seq <= kept_.size()) {
    ObjectText fields;
    fields.add("seq", seq_).add("table", table_.id).add("timeout_ms", view.timeout);
    gate_.send(to.connection, compose("resumed", to, fields.take()));
    for (std::uint64_t seq = after->seq; seq < seq_; ++seq) {
      const Kept& kept = kept_[(oldest_ + kept_.size() - (seq_ - seq)) % kept_.size()];
      std::string message;
      games::append_message(message, *kept.event, table_.id, seq + 1, {view.seats, kept.timeout});
      gate_.send(to.connection, message);
    }
  } else {
    send_snapshot(to, view);
  }
  viewers_.push_back({&player, to.connection, view.seats});
  tracker_.view(player, handle_);
}

SeatSet Audience::remove(const Player& player) {
  const auto viewer = std::ranges::find(viewers_, &player, &Viewer::player);
  if (viewer == viewers_.end()) return {};
  const SeatSet seats = viewer->seats;
  viewers_.erase(viewer);
  tracker_.view(player, TableHandle::none);
  return seats;
}

void Audience::renumber(std::optional<Duration> timeout) {
  forget_events();
  resumable_from_ = seq_ + 1;
  for (Viewer& viewer : viewers_) {
    if (!viewer.seats.empty()) viewer.seats = table_.seats.of(viewer.player->id());
    send_snapshot({viewer.connection}, {viewer.seats, timeout});
  }
}

void Audience::dismiss() {
  for (const Viewer& viewer : std::exchange(viewers_, {})) tracker_.view(*viewer.player, TableHandle::none);
  forget_events();
}

std::size_t Audience::spectators() const {
  return static_cast<std::size_t>(std::ranges::count(viewers_, SeatSet(), &Viewer::seats));
}

void Audience::forget_events() {
  kept_ = std::vector<Kept>();
  oldest_ = 0;
}

}  // namespace weiqian::core
