// What of a table is stored, and what waits for that.

#include <algorithm>

#include "server/core/table.hpp"

namespace weiqian::core {

void Table::changed(Change change) {
  const Instant now = context().timeline.now();
  if (saved_.version == version_) unsaved_since_ = now;
  ++version_;
  if (change == Change::header || change == Change::unseen_header) header_version_ = version_;

  const bool may_run_ahead = change == Change::repeatable_move && now - unsaved_since_ <= Journal::max_unsaved_play;
  if (may_run_ahead || change == Change::unseen_header) return services_.journal.write_behind(*this);
  outbox_.hold_for(version_);
  services_.journal.write_soon(*this);
}

void Table::confirm_ownership() {
  if (over()) return;
  changed(Change::move);
  outbox_.declare_outage();
}

bool Table::held_up() const {
  // The wait for an ordinary write must not stop the clock, or a player could stop it by causing writes.
  constexpr Duration ordinary_write = std::chrono::milliseconds(500);
  return outbox_.held_for() > std::min(ordinary_write, context().settings.idle_timeout / 10);
}

std::optional<std::pair<TableWrite, Progress>> Table::unsaved() const {
  if (dissolved_ || saved_.version == version_) return std::nullopt;
  TableWrite write{.id = id(), .epoch = epoch_, .moves_from = saved_.move_bytes};
  Progress progress{version_, play_.moves().size(), results_.size(), context().timeline.now()};

  if (over() && in_store_) {
    write.kind = worth_keeping() ? TableWrite::Kind::archive : TableWrite::Kind::discard;
    write.header = archive_header(record_);
    write.moves_from = 0;
  } else {
    write.kind = in_store_ ? TableWrite::Kind::update : TableWrite::Kind::create;
    // Only a stored table can be archived, so one that ended this soon takes a second write.
    if (over()) --progress.version;
    if (header_version_ > saved_.version) {
      std::vector<const Person*> seated;
      for (const auto& player : people_) {
        if (player->table == this) seated.push_back(player.get());
      }
      write.header = live_header(record_, seated);
    }
  }
  write.moves = play_.moves().substr(write.moves_from);
  write.results.assign(results_.begin() + static_cast<std::ptrdiff_t>(saved_.results), results_.end());
  return std::pair(std::move(write), progress);
}

void Table::saved(const Progress& progress, bool results_delivered) {
  if (dissolved_) return;
  const bool was_held_up = held_up();
  const auto stored_results = std::span(results_).subspan(saved_.results, progress.results - saved_.results);
  saved_ = progress;
  in_store_ = true;
  unsaved_since_ = progress.taken_at;
  outbox_.release(progress.version);

  for (const SeatResult& result : stored_results) {
    const Client* client = player_at(result.seat).client;
    if (results_delivered && client != nullptr) tell(client->id, recorded_message(id()));
  }
  if (was_held_up) restart_clock();
  if (over() && saved_.version != version_) services_.journal.write_soon(*this);
  retire_if_unwanted();
}

void Table::retire_if_unwanted() {
  if (!over() || saved_.version != version_) return;
  if (std::ranges::none_of(people_, [this](const auto& player) { return player->last_table == this; })) {
    life_.arm_in(Duration::zero());
  }
}

void Table::fenced() {
  if (!dissolved_) services_.owner.lost(*this);
}

std::vector<ConnectionId> Table::dissolve() {
  dissolved_ = true;
  clock_.cancel();
  bot_pace_.cancel();
  life_.cancel();

  std::vector<ConnectionId> hearers = outbox_.discard();
  for (const Feed::Viewer& viewer : feed_.viewers()) hearers.push_back(viewer.connection);
  feed_.remove_all();
  for (const auto& player : people_) {
    if (player->table == this) player->table = nullptr;
    if (player->last_table == this) player->last_table = nullptr;
  }
  std::ranges::sort(hearers);
  hearers.erase(std::unique(hearers.begin(), hearers.end()), hearers.end());
  return hearers;
}

}  // namespace weiqian::core
