#include "server/core/feed.hpp"

#include <algorithm>

#include "protocol/limits.hpp"

namespace weiqian::core {
namespace {

// A returning player's own `seats` event must not push out one that they missed.
constexpr std::size_t events_in_feed = limits::events_kept + 1;
constexpr std::size_t usual_event_bytes = 255;

}  // namespace

void Feed::publish(EventPtr event, std::optional<Duration> timeout) {
  ++seq_;
  const bool personal = event->is_personal();
  std::string message;
  message.reserve(usual_event_bytes);
  for (const Viewer& viewer : viewers_) {
    if (personal || message.empty()) {
      message.clear();
      games::append_message(message, *event, table_, seq_, {viewer.seats, timeout});
    }
    outbox_.send(viewer.connection, message);
  }

  if (const auto leaver = event->leaver()) {
    const auto gone =
        std::ranges::find_if(viewers_, [&](const Viewer& viewer) { return viewer.seats.contains(*leaver); });
    if (gone != viewers_.end()) remove(*gone->client);
  }

  kept_.reserve(events_in_feed);
  if (kept_.size() < events_in_feed) return kept_.push_back({std::move(event), timeout});
  kept_[oldest_] = {std::move(event), timeout};
  oldest_ = (oldest_ + 1) % events_in_feed;
}

void Feed::forget_events() {
  kept_ = std::vector<Kept>();
  oldest_ = 0;
}

void Feed::send_after(std::uint64_t seq, const Viewer& viewer) const {
  for (; seq < seq_; ++seq) {
    const Kept& kept = kept_[(oldest_ + kept_.size() - (seq_ - seq)) % kept_.size()];
    std::string message;
    games::append_message(message, *kept.event, table_, seq + 1, {viewer.seats, kept.timeout});
    outbox_.send(viewer.connection, message);
  }
}

void Feed::add(Client& client, Table& table, SeatSet seats) {
  viewers_.push_back({&client, seats});
  client.viewing = &table;
}

void Feed::remove(Client& client) {
  std::erase_if(viewers_, [&](const Viewer& viewer) { return viewer.client == &client; });
  client.viewing = nullptr;
}

void Feed::remove_all() {
  while (!viewers_.empty()) remove(*viewers_.back().client);
}

std::size_t Feed::spectators() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(viewers_, [](const Viewer& viewer) { return viewer.seats.empty(); }));
}

}  // namespace weiqian::core
