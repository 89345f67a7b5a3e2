#include "server/workers/lane_worker.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <unistd.h>

#include <tuple>

#include "server/store/sql/errors.hpp"

namespace weiqian::workers {

/// A piece of an export takes milliseconds. At the loop's own priority, Linux often lets it finish first when the two
/// meet on one core, and every table waits. This still leaves it a tenth of a core that the loop fills.
constexpr int niceness_of_reads = 10;

LaneWorker::LaneWorker(core::Lane lane, core::Stores stores, LaneLimits limits, std::function<void(Completion)> post,
                       Timed timed, store::LogSink log)
    : lane_(lane),
      stores_(stores),
      limits_(limits),
      post_(std::move(post)),
      timed_(std::move(timed)),
      faults_(log),
      overflows_(std::move(log)),
      thread_([this] { serve(); }) {}

void LaneWorker::set_depth(std::size_t depth) {
  const std::scoped_lock lock(mutex_);
  limits_.depth = depth;
}

void LaneWorker::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_one();
}

void LaneWorker::submit(std::string_view owner, std::function<void(core::Stores&)> work,
                        std::function<void(bool)> done) {
  std::unique_lock lock(mutex_);
  if (status_.backlog >= limits_.depth) {
    ++status_.failed;
    ++status_.turned_away;
    lock.unlock();
    overflows_.error(fmt::format("limit reached: max-store-backlog, in the {} lane", name_of(lane_)));
    post_(Completion{std::move(done), false});
    return;
  }
  ++status_.backlog;
  jobs_.push(owner, {std::move(work), std::move(done), std::chrono::steady_clock::now()});
  lock.unlock();
  wake_.notify_one();
}

LaneStatus LaneWorker::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void LaneWorker::serve() {
  pthread_setname_np(pthread_self(), std::string(name_of(lane_)).c_str());
  if (lane_ == core::Lane::reads) std::ignore = nice(niceness_of_reads);  // On Linux, of this thread alone.
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    Job job = jobs_.pop();
    lock.unlock();

    const bool succeeded = attempt(job);
    job.work = nullptr;  // Whatever it shares with `done` is then the loop's alone.
    if (timed_) timed_(lane_, std::chrono::steady_clock::now() - job.submitted);
    lock.lock();
    --status_.backlog;
    ++(succeeded ? status_.succeeded : status_.failed);
    lock.unlock();
    post_(Completion{std::move(job.done), succeeded});
  }
}

bool LaneWorker::attempt(const Job& job) {
  if (lane_ != core::Lane::journal && std::chrono::steady_clock::now() - job.submitted > limits_.patience) {
    faults_.error(
        fmt::format("the {} lane is behind, and drops jobs that have waited too long; if this lasts, the "
                    "server needs more CPU or a faster database",
                    name_of(lane_)));
    return false;
  }
  try {
    job.work(stores_);
    return true;
  } catch (const store::Unreachable&) {
    // The link logs each outage once.
  } catch (const std::exception& error) {
    faults_.error(fmt::format("a job in the {} lane failed: {}", name_of(lane_), error.what()));
  }
  return false;
}

}  // namespace weiqian::workers
