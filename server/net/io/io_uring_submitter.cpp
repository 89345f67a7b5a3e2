#include <liburing.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "server/net/io/submitter.hpp"

namespace weiqian::net {
namespace {

class IoUringSubmitter final : public Submitter {
 public:
  // The flag keeps one failed call from holding back the rest. Kernels before 5.18 refuse it.
  explicit IoUringSubmitter(std::size_t most_calls)
      : is_open_(io_uring_queue_init(static_cast<unsigned>(most_calls), &ring_, IORING_SETUP_SUBMIT_ALL) == 0) {
    const auto slots = static_cast<unsigned>(std::min(sysconf(_SC_OPEN_MAX), most_registered));
    if (is_open_ && io_uring_register_files_sparse(&ring_, slots) == 0) registered_.resize(slots);
  }
  ~IoUringSubmitter() override {
    if (is_open_) io_uring_queue_exit(&ring_);
  }

  // A registered socket is not looked up and counted for each call. Its slot has its descriptor's number.
  void retain(int descriptor) override { put(descriptor, descriptor); }
  void release(int descriptor) override { put(descriptor, none); }

  std::size_t submit(std::span<const SocketCall> calls, std::span<int> results) override {
    if (!is_open_) return 0;
    for (std::size_t index = 0; index < calls.size(); ++index) {
      const auto& [descriptor, to_send, to_fill] = calls[index];
      io_uring_sqe* const entry = io_uring_get_sqe(&ring_);
      if (calls[index].sends()) {
        io_uring_prep_send(entry, descriptor, to_send.data(), to_send.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      } else {
        io_uring_prep_recv(entry, descriptor, to_fill.data(), to_fill.size(), MSG_DONTWAIT);
      }
      if (is_registered(descriptor)) entry->flags |= IOSQE_FIXED_FILE;
      entry->user_data = index;
    }
    const auto submitted = static_cast<std::size_t>(std::max(io_uring_submit(&ring_), 0));
    for (std::size_t done = 0; done < submitted;) {
      io_uring_cqe* completion = nullptr;
      if (io_uring_wait_cqe(&ring_, &completion) != 0) continue;  // A signal came.
      results[completion->user_data] = completion->res;
      io_uring_cqe_seen(&ring_, completion);
      ++done;
    }
    return submitted;
  }

 private:
  /// Each slot costs the kernel eight bytes, used or not.
  static constexpr long most_registered = 65'536;
  static constexpr int none = -1;

  void put(int slot, int descriptor) {
    const auto index = static_cast<unsigned>(slot);
    if (index >= registered_.size()) return;
    registered_[index] = io_uring_register_files_update(&ring_, index, &descriptor, 1) == 1 && descriptor != none;
  }

  bool is_registered(int descriptor) const {
    const auto index = static_cast<std::size_t>(descriptor);
    return index < registered_.size() && registered_[index];
  }

  io_uring ring_{};
  bool is_open_;
  std::vector<bool> registered_;
};

}  // namespace

std::unique_ptr<Submitter> io_uring_submitter(std::size_t most_calls) {
  return std::make_unique<IoUringSubmitter>(most_calls);
}

}  // namespace weiqian::net
