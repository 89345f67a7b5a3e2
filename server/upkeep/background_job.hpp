#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace weiqian::upkeep {

/// Long work of one kind, on a thread of its own and one piece at a time. Safe from any thread.
class BackgroundJob {
 public:
  bool running() const { return running_; }

  /// Does nothing while an earlier piece runs. `work` must not throw; its token is stopped when this is destroyed.
  void start(std::function<void(const std::stop_token&)> work) {
    const std::lock_guard lock(starting_);
    if (running_.exchange(true)) return;
    thread_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
      work(stop);
      running_ = false;
    });
  }

 private:
  std::mutex starting_;
  std::atomic<bool> running_ = false;
  std::jthread thread_;
};

}  // namespace weiqian::upkeep
