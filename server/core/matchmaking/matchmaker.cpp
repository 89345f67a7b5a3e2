#include "server/core/matchmaking/matchmaker.hpp"

#include <algorithm>

#include "protocol/json/object_text.hpp"

namespace weiqian::core {

Matchmaker::Matchmaker(Context& context, TableRegistry& tables)
    : context_(context), tables_(tables), announcement_(context.timeline, [this] { announce(waiting_by_game_); }) {}

void Matchmaker::add(const PlayerPtr& player, const ReplyTo& to, const request::Queue& request) {
  const Profile& profile = player->profile;
  const games::Game& game = game_named(*context_.registry, request.game);
  const std::size_t size = request.seats.value_or(game.seats(Mode::online).value_or(games::SeatRange{}).most);
  check_seat_count(game, Mode::online, size, "seats");
  const Instant now = context_.timeline.wall();
  const Cooldown cooldown = credible(profile.cooldown, context_.settings.forfeit_cooldown, now);
  if (const Duration wait = cooldown.until - now; wait > Duration::zero()) {
    throw Refusal(ErrorCode::cooldown, "you forfeited a ranked game, and must wait before the next", wait);
  }
  tables_.check_room();

  entries_[profile.id] = {.ticket = {profile.id, profile.name, std::string(game.id()), size},
                          .player = player,
                          .since = context_.timeline.now(),
                          .arrival = ++arrivals_,
                          .unanswered = to};
  tickets_changed();
}

Task<> Matchmaker::cancel(const Player& player) {
  if (tables_.seat_of(player) != nullptr) throw already_seated();
  if (!contains(player.id())) throw Refusal(reasons::not_in_queue, "you are not in the queue");
  co_await withdraw(player);
}

void Matchmaker::drop(const PlayerId& player) {
  if (entries_.erase(player) != 0) tickets_changed();
}

void Matchmaker::displace(std::span<const PlayerPtr> players) {
  const std::size_t before = entries_.size();
  for (const PlayerPtr& player : players) {
    if (contains(player->id())) answer(player->id(), 1);
    entries_.erase(player->id());
  }
  if (entries_.size() != before) tickets_changed();
}

std::map<std::string, std::size_t> Matchmaker::count_by_game() const {
  std::map<std::string, std::size_t> counts;
  for (const auto& [player, entry] : entries_) ++counts[entry.ticket.game];
  return counts;
}

std::vector<Ticket> Matchmaker::tickets() {
  std::vector<Entry*> in_order;
  in_order.reserve(entries_.size());
  for (auto& [player, entry] : entries_) in_order.push_back(&entry);
  std::ranges::sort(in_order, {}, &Entry::arrival);

  std::vector<Ticket> tickets;
  tickets.reserve(in_order.size());
  for (Entry* entry : in_order) {
    entry->ticket.waited = context_.timeline.now() - entry->since;
    tickets.push_back(entry->ticket);
  }
  return tickets;
}

void Matchmaker::announce(std::map<std::string, std::size_t> waiting_by_game) {
  constexpr Duration least_gap = std::chrono::seconds(1);
  waiting_by_game_ = std::move(waiting_by_game);
  for (auto& [player, entry] : entries_) {
    const std::size_t waiting = std::max<std::size_t>(1, waiting_by_game_[entry.ticket.game]);
    if (entry.told_waiting == 0 || waiting == entry.told_waiting) continue;
    const Instant due = entry.told_at + least_gap;
    due > context_.timeline.now() ? announcement_.arm_by(due) : tell(entry, waiting);
  }
}

void Matchmaker::answer(const PlayerId& player, std::size_t waiting) {
  if (Entry& entry = entries_.at(player); entry.unanswered) tell(entry, std::max<std::size_t>(1, waiting));
}

void Matchmaker::tell(Entry& entry, std::size_t waiting) {
  const Instant now = context_.timeline.now();
  const Duration left = std::max(Duration::zero(), entry.since + context_.settings.queue_window - now);
  const ReplyTo to = std::exchange(entry.unanswered, std::nullopt).value_or(ReplyTo{*entry.player->connection});
  ObjectText fields;
  fields.add("game", entry.ticket.game).add("waiting", waiting).add("starts_in_ms", left);
  reply(context_, to, "queued", fields.take());
  entry.told_waiting = waiting;
  entry.told_at = now;
}

Player& Matchmaker::take(const PlayerId& player) {
  const Entry entry = std::move(entries_.extract(player).mapped());
  context_.observer.waited(entry.ticket.game, context_.timeline.now() - entry.since);
  return *entry.player;
}

void Matchmaker::take_unmatched(const PlayerId& player) {
  const std::string fields = ObjectText().add("game", entries_.at(player).ticket.game).take();
  reply(context_, {*take(player).connection}, "no_match", fields);
}

}  // namespace weiqian::core
