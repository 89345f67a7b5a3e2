#include "server/store/spool/spool_queue.hpp"

#include "server/store/repositories/results/outbox.hpp"

namespace weiqian::store {
namespace {

/// A leaver's result may be delivered long before the game ends, so their name is kept until the replay can carry it.
void carry_leavers(Database& spool, ResultBatch& batch) {
  if (!batch.replay) {
    Batch leavers("table_id text, player text, name text");
    for (const core::SeatResult& result : batch.results) leavers.add(batch.table, result.player, result.name);
    spool.insert("leavers", leavers, "ON CONFLICT DO NOTHING");
    return;
  }
  for (const auto& [player, name] :
       spool.query<Text, Text>("SELECT player, name FROM leavers WHERE table_id = $1", {batch.table})) {
    batch.replay->leavers.emplace_back(player, name);
  }
  if (!batch.replay->leavers.empty()) spool.run("DELETE FROM leavers WHERE table_id = $1", {batch.table});
}

}  // namespace

SpoolQueue::SpoolQueue(Database& spool, std::size_t max_bytes, Announce announce, LogSink log)
    : max_bytes_(max_bytes),
      announce_(std::move(announce)),
      log_(std::move(log)),
      forwarder_(no_node, announce_, log_) {
  change(spool, "UPDATE outbox SET rejected = 0 WHERE rejected = 1");
  std::tie(size_.entries, size_.bytes) =
      spool.query<std::size_t, std::size_t>("SELECT count(*), coalesce(sum(length(parcel)), 0) FROM outbox").at(0);
  check_full();
}

void SpoolQueue::add(Database& spool, Transaction& transaction, std::vector<ResultBatch> batches) {
  for (ResultBatch& batch : batches) carry_leavers(spool, batch);
  const std::size_t count = batches.size();
  const std::size_t bytes = add_to_outbox(spool, std::move(batches));
  // Counted first, since the forwarder may take them, and subtract them, the moment that they are committed.
  std::unique_lock lock(mutex_);
  size_.entries += count;
  size_.bytes += bytes;
  lock.unlock();
  try {
    transaction.commit();
  } catch (const core::StoreError&) {
    lock.lock();
    size_.entries -= count;
    size_.bytes -= bytes;
    throw;
  }
  lock.lock();
  check_full();
}

bool SpoolQueue::deliver(Database& spool, Database& postgres) {
  if (size().entries == 0) return false;
  const Forwarder::Progress progress = forwarder_.deliver_new(spool, postgres);
  const std::scoped_lock lock(mutex_);
  size_.entries -= progress.delivered + progress.rejected;
  size_.rejected += progress.rejected;
  size_.bytes -= progress.bytes_delivered;
  check_full();
  return progress.more;
}

bool SpoolQueue::retry(Database& spool, Database& postgres) {
  if (size().rejected == 0) return false;
  const Forwarder::Progress progress = forwarder_.retry_rejected(spool, postgres);
  const std::scoped_lock lock(mutex_);
  size_.rejected -= progress.delivered;
  size_.bytes -= progress.bytes_delivered;
  check_full();
  return progress.more;
}

SpoolQueue::Size SpoolQueue::size() const {
  const std::scoped_lock lock(mutex_);
  return size_;
}

void SpoolQueue::set_limit(std::size_t max_bytes) {
  const std::scoped_lock lock(mutex_);
  max_bytes_ = max_bytes;
  check_full();
}

void SpoolQueue::check_full() {
  const bool full = size_.bytes > (full_ ? max_bytes_ - max_bytes_ / 10 : max_bytes_);
  if (full == full_) return;
  full_ = full;
  log_({.level = full ? Level::error : Level::info,
        .message = full ? "the spool is full: no table will open until PostgreSQL takes what waits there"
                        : "the spool has room again"});
  announce_(core::control::SpoolFull{full});
}

}  // namespace weiqian::store
