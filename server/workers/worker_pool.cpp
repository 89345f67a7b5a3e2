#include "server/workers/worker_pool.hpp"

#include "server/store/sql_store.hpp"

namespace weiqian::workers {

WorkerPool::WorkerPool(const store::Options& storage, LaneLimits limits, const Post& post, const Timed& timed)
    : backend_(store::open_backend(storage, post)) {
  for (std::size_t index = 0; index < names_of(core::Lane{}).size(); ++index) {
    const auto lane = static_cast<core::Lane>(index);
    stores_.push_back(backend_->make_store(lane));
    lanes_.emplace_back(lane, stores_.back()->stores(), limits, post, timed, storage.log);
  }
  const auto failures = [this] { return lanes_[static_cast<std::size_t>(core::Lane::players)].status().failed; };
  probe_.emplace(backend_->make_store(core::Lane::players), failures, storage.log);
}

WorkerPool::~WorkerPool() {
  for (LaneWorker& lane : lanes_) lane.stop();
  backend_->interrupt();
}

std::vector<core::StoredTable> WorkerPool::reopen_tables() {
  return stores_.at(static_cast<std::size_t>(core::Lane::journal))->reopen_tables();
}

void WorkerPool::send_webhooks(const WebhookOptions& options, const store::LogSink& log) {
  webhooks_.emplace(options, backend_->make_store(core::Lane::reads), log);
}

std::unique_ptr<store::Database> WorkerPool::connect() { return backend_->connect(); }

void WorkerPool::repeat(std::string name, std::function<Duration()> step, store::LogSink log) {
  repeated_.emplace_back(std::move(name), std::move(step), std::move(log));
}

void WorkerPool::submit(core::Lane lane, std::string_view owner, std::function<void(core::Stores&)> work,
                        std::function<void(bool)> done) {
  lanes_.at(static_cast<std::size_t>(lane)).submit(owner, std::move(work), std::move(done));
}

void WorkerPool::set_limits(std::size_t lane_depth, std::size_t max_spool_bytes) {
  for (LaneWorker& lane : lanes_) lane.set_depth(lane_depth);
  backend_->set_max_spool_bytes(max_spool_bytes);
}

PoolStatus WorkerPool::status() const {
  PoolStatus status{.backend = backend_->status()};
  for (std::size_t index = 0; index < lanes_.size(); ++index) status.lanes.at(index) = lanes_[index].status();
  if (webhooks_) status.webhooks = webhooks_->status();
  return status;
}

}  // namespace weiqian::workers
