#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>

namespace weiqian::app {

/// Wakes the loop. It is only ever brought forward: most inputs push a deadline back, and waking early costs less than
/// a system call for each of them.
class Alarm {
 public:
  Alarm(boost::asio::io_context& io, std::function<void()> ring) : timer_(io), ring_(std::move(ring)) {}

  void ring_by(std::chrono::steady_clock::time_point due) {
    if (set_ && timer_.expiry() <= due) return;
    set_ = true;
    timer_.expires_at(due);
    timer_.async_wait([this](boost::system::error_code cancelled) {
      if (cancelled) return;
      set_ = false;
      ring_();
    });
  }

 private:
  boost::asio::steady_timer timer_;
  std::function<void()> ring_;
  bool set_ = false;
};

}  // namespace weiqian::app
