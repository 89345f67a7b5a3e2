#include "server/core/tables/parts/durability.hpp"

#include "server/core/tables/state/header.hpp"

namespace weiqian::core {

Urgency Durability::changed(Change change, Instant now) {
  if (all_saved()) unsaved_since_ = now;
  ++version_;
  if (change == Change::header || change == Change::unseen_header) header_version_ = version_;
  const bool may_run_ahead = change == Change::repeatable_move && now - unsaved_since_ <= Journal::max_unsaved_play;
  return may_run_ahead || change == Change::unseen_header ? Urgency::behind : Urgency::awaited;
}

PendingWrite Durability::next_write(const std::function<TableHeader()>& live_header, const Results& results,
                                    Instant now) const {
  TableWrite write{.id = table_.id, .epoch = table_.epoch, .moves_from = saved_.move_bytes};
  Progress progress{version_, table_.play.moves().size(), results.unsaved().size(), now};
  if (table_.over() && in_store_) {
    write.kind = table_.worth_keeping() ? TableWrite::Kind::archive : TableWrite::Kind::discard;
    write.header = archive_header(table_);
    write.moves_from = 0;
    write.result = results.whole();
  } else {
    write.kind = in_store_ ? TableWrite::Kind::update : TableWrite::Kind::create;
    // Only a stored table can be archived, so one that ended this soon takes a second write.
    if (table_.over()) --progress.version;
    if (header_version_ > saved_.version) write.header = live_header();
    write.summons = !in_store_ && table_.reservation;
    write.receipt = receipt_;
  }
  write.moves = table_.play.moves().substr(write.moves_from);
  write.results = results.unsaved();
  return {std::move(write), progress};
}

void Durability::saved(const Progress& progress) {
  saved_ = progress;
  in_store_ = true;
  receipt_.reset();
  unsaved_since_ = progress.taken_at;
}

}  // namespace weiqian::core
