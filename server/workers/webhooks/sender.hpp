#pragma once

#include <memory>
#include <string>

#include "server/store/log.hpp"

namespace weiqian::store {
class SqlStore;
}

namespace weiqian::workers {

struct WebhookOptions {
  std::string url;
  std::string key;
  Duration timeout = std::chrono::seconds(15);
};

struct WebhookStatus {
  /// These two count this process's tries, and the rest are the whole installation's.
  std::uint64_t accepted = 0;
  std::uint64_t failed = 0;
  std::size_t pending = 0;
  std::size_t given_up = 0;
  Duration longest_wait{};
};

/// Posts each game's and tournament's result to the operator's site until it is accepted. It has a thread and a
/// connection to the database to itself, so no game ever waits for the receiver.
class WebhookSender {
 public:
  WebhookSender(WebhookOptions options, std::unique_ptr<store::SqlStore> store, const store::LogSink& log);
  ~WebhookSender();

  /// Safe from any thread.
  WebhookStatus status() const;

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace weiqian::workers
