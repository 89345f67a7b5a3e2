#include "server/workers/webhooks/sender.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "server/store/periodic_task.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/sql_store.hpp"
#include "server/store/wall_clock.hpp"
#include "server/workers/outgoing_request.hpp"
#include "server/workers/webhooks/standard_webhooks.hpp"

namespace weiqian::workers {
namespace {

using Steady = std::chrono::steady_clock;

/// The database is visited once a round, which bounds what the sender takes from the games' own writes.
constexpr Duration sending_round{100};
constexpr int most_in_flight = 64;
constexpr int most_queued_in_a_round = 500;
/// A claim is renewed while its request is out, so one that a dead node leaves is soon taken up.
constexpr Duration claim_life = std::chrono::seconds(4);
constexpr Duration backlog_count_period = std::chrono::seconds(1);

/// Marks where webhooks begin before any game is played, since a later process would take that game for an old one.
core::Instant start_following(store::SqlStore& store) {
  const core::Instant now = store::wall_clock();
  try {
    store.webhooks().follow_log(now, now, most_queued_in_a_round);
  } catch (const core::StoreError&) {
    // Each round tries again, and logs the cause.
  }
  return now;
}

}  // namespace

class WebhookSender::Worker {
 public:
  Worker(WebhookOptions options, std::unique_ptr<store::SqlStore> store, const store::LogSink& log)
      : options_(std::move(options)),
        store_(std::move(store)),
        faults_(log),
        task_(
            "webhook-sender", [this] { return step(); }, log) {}

  WebhookStatus status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

 private:
  struct Try {
    Try(store::Webhook claimed, const WebhookOptions& options)
        : webhook(std::move(claimed)), request(options.url, options.timeout) {}

    store::Webhook webhook;
    OutgoingRequest request;
  };

  /// Requests come first, so that they go on while the database is away.
  Duration step() {
    transfer_until(Steady::now() + sending_round);
    store::WebhookQueue queue = store_->webhooks();
    const core::Instant now = store::wall_clock();
    queue.update(accepted_, failed_);
    accepted_.clear();
    failed_.clear();
    renew_claims(queue, now);
    queue.follow_log(started_at_, now, most_queued_in_a_round);
    if (const int room = most_in_flight - static_cast<int>(tries_.size()); room > 0) {
      for (store::Webhook& webhook : queue.claim(now, now + claim_life, room)) begin(std::move(webhook), now);
    }
    if (Steady::now() >= next_count_) count_backlog(queue, now);
    return {};
  }

  void begin(store::Webhook webhook, core::Instant now) {
    // After an outage, a claim may have lapsed while its request was still out.
    if (std::ranges::any_of(tries_, [&](const auto& other) { return other.second->webhook.id == webhook.id; })) return;
    const std::optional<core::TournamentId> tournament = webhook.tournament();
    const std::string body = tournament ? tournament_finished_body(store_->tournaments(), *tournament)
                                        : game_finished_body(store_->results(webhook.result - 1, 1).at(0).result);
    auto attempt = std::make_unique<Try>(std::move(webhook), options_);
    attempt->request.send(body, webhook_headers(options_.key, attempt->webhook.id, now, body));
    CURL* const handle = attempt->request.handle();
    curl_multi_add_handle(transfers_.get(), handle);
    tries_.emplace(handle, std::move(attempt));
  }

  void transfer_until(Steady::time_point end) {
    for (int count = 0; Steady::now() < end;) {
      curl_multi_perform(transfers_.get(), &count);
      while (const CURLMsg* const done = curl_multi_info_read(transfers_.get(), &count)) {
        finish(done->easy_handle, done->data.result);
      }
      const Duration left = std::max(std::chrono::ceil<Duration>(end - Steady::now()), Duration());
      curl_multi_poll(transfers_.get(), nullptr, 0, static_cast<int>(left.count()), nullptr);
    }
  }

  void finish(CURL* handle, CURLcode outcome) {
    curl_multi_remove_handle(transfers_.get(), handle);
    const std::unique_ptr<Try> attempt = std::move(tries_.extract(handle).mapped());
    store::Webhook& webhook = attempt->webhook;
    const std::optional<std::string> failure = attempt->request.failure(outcome);
    if (failure) {
      const std::optional<Duration> delay = webhook_retry_delay(++webhook.failures);
      webhook.due_at = delay ? std::optional(store::wall_clock() + *delay) : std::nullopt;
      webhook.last_error = *failure;
      failed_.push_back(webhook);
      faults_.error("a webhook was not accepted: " + *failure + "; `admin webhooks` lists those that have failed");
    } else {
      accepted_.push_back(webhook.id);
    }
    const std::scoped_lock lock(mutex_);
    ++(failure ? status_.failed : status_.accepted);
  }

  void renew_claims(store::WebhookQueue& queue, core::Instant now) {
    std::vector<store::Webhook> renewed;
    for (const auto& [handle, attempt] : tries_) {
      if (attempt->webhook.due_at > now + claim_life / 2) continue;
      attempt->webhook.due_at = now + claim_life;
      renewed.push_back(attempt->webhook);
    }
    queue.update({}, renewed);
  }

  void count_backlog(store::WebhookQueue& queue, core::Instant now) {
    const Steady::time_point began = Steady::now();
    const store::WebhookBacklog backlog = queue.backlog();
    // Counting reads every row, so a long backlog is counted less often.
    next_count_ = began + std::max<Steady::duration>(backlog_count_period, (Steady::now() - began) * 100);
    const std::scoped_lock lock(mutex_);
    status_.pending = backlog.pending;
    status_.given_up = backlog.given_up;
    status_.longest_wait = std::max(now - backlog.oldest_pending.value_or(now), Duration());
  }

  WebhookOptions options_;
  std::unique_ptr<store::SqlStore> store_;
  store::ThrottledLog faults_;
  core::Instant started_at_ = start_following(*store_);
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> transfers_{curl_multi_init(), curl_multi_cleanup};
  std::map<CURL*, std::unique_ptr<Try>> tries_;
  /// Outcomes that are not stored yet.
  std::vector<std::string> accepted_;
  std::vector<store::Webhook> failed_;
  Steady::time_point next_count_;
  mutable std::mutex mutex_;  // For the next member.
  WebhookStatus status_;
  store::PeriodicTask task_;
};

WebhookSender::WebhookSender(WebhookOptions options, std::unique_ptr<store::SqlStore> store, const store::LogSink& log)
    : worker_(std::make_unique<Worker>(std::move(options), std::move(store), log)) {}

WebhookSender::~WebhookSender() = default;

WebhookStatus WebhookSender::status() const { return worker_->status(); }

}  // namespace weiqian::workers
