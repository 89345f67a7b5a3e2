#pragma once

#include "server/store/sql/database.hpp"

namespace weiqian::store {

struct Webhook {
  std::string id;
  std::int64_t result = 0;  // Its number in the result log. A tournament has that of the last entry before its end.
  core::Instant queued_at{};
  std::optional<core::Instant> due_at;  // Nothing once it has been given up.
  int failures = 0;
  std::string last_error;

  /// Nothing if it tells of a game.
  std::optional<core::TournamentId> tournament() const;
};

struct WebhookBacklog {
  std::size_t pending = 0;
  std::size_t given_up = 0;
  std::optional<core::Instant> oldest_pending;
};

/// The webhooks that the receiver has not accepted. Their outbox is the result log, which is written in each result's
/// own transaction; this follows it with a stored cursor. Any number of nodes may share one queue.
class WebhookQueue {
 public:
  explicit WebhookQueue(Database& database) : database_(database) {}

  /// Queues up to `most` new entries of the log, and after them the tournaments that have ended. The first call ever
  /// skips whatever ended before `since`.
  void follow_log(core::Instant since, core::Instant now, int most);
  /// Takes up to `most` that are due, and keeps them from other nodes until then.
  std::vector<Webhook> claim(core::Instant now, core::Instant until, int most);
  /// Forgets the `accepted`, and stores when the others are next due, and how they have failed.
  void update(const std::vector<std::string>& accepted, const std::vector<Webhook>& others);
  WebhookBacklog backlog();

  /// Those that have failed at least once, oldest first.
  std::vector<Webhook> failed();
  /// Starts the retries of one that has failed afresh, or of all. Returns how many.
  std::size_t resend(const std::optional<std::string>& id, core::Instant now);

 private:
  Database& database_;
};

}  // namespace weiqian::store
