#include "server/store/repositories/webhooks.hpp"

namespace weiqian::store {
namespace {

constexpr std::string_view tournament_webhook_prefix = "tournament_";

std::vector<Webhook> read_webhooks(Database& database, const std::string& which, const Row& parameters) {
  std::vector<Webhook> webhooks;
  for (const auto& [id, result, queued_at, due_at, failures, last_error] :
       database.query<Text, std::int64_t, core::Instant, std::optional<core::Instant>, int, Text>(
           "SELECT id, result, queued_at, due_at, failures, coalesce(last_error, '') FROM webhooks " + which,
           parameters)) {
    webhooks.push_back({id, result, queued_at, due_at, failures, last_error});
  }
  return webhooks;
}

}  // namespace

std::optional<core::TournamentId> Webhook::tournament() const {
  if (!id.starts_with(tournament_webhook_prefix)) return std::nullopt;
  return id.substr(tournament_webhook_prefix.size());
}

void WebhookQueue::follow_log(core::Instant since, core::Instant now, int most) {
  const auto behind = database_.query<bool>(
      "SELECT EXISTS (SELECT 1 FROM game_results g WHERE g.number > c.number) "
      "OR EXISTS (SELECT 1 FROM tournaments WHERE webhook_due = 1) FROM webhook_cursor c");
  if (!behind.empty() && !behind.front()) return;

  Transaction transaction(database_);
  if (behind.empty()) {
    database_.run(
        "INSERT INTO webhook_cursor (id, number) VALUES (1, coalesce((SELECT number FROM game_results "
        "WHERE number IS NOT NULL AND ended_at < $1 ORDER BY number DESC LIMIT 1), 0)) ON CONFLICT DO NOTHING",
        {since});
    database_.run("UPDATE tournaments SET webhook_due = 0 WHERE webhook_due = 1 AND ended_at < $1", {since});
  }
  std::int64_t last =
      database_.query<std::int64_t>("SELECT number FROM webhook_cursor" + database_.locking_rows("id")).at(0);
  Batch webhooks("id text, result bigint, queued_at bigint, due_at bigint");
  for (const auto& [number, table] : database_.query<std::int64_t, Text>(
           "SELECT number, table_id FROM game_results WHERE number > $1 ORDER BY number LIMIT $2", {last, most})) {
    webhooks.add("game_" + table, number, now, now);
    last = number;
  }
  if (std::ssize(webhooks.rows()) < most) {
    for (const Text& id :
         database_.query<Text>("UPDATE tournaments SET webhook_due = 0 WHERE webhook_due = 1 RETURNING id")) {
      webhooks.add(Text(tournament_webhook_prefix) + id, last, now, now);
    }
  }
  database_.insert("webhooks", webhooks, "ON CONFLICT DO NOTHING");
  database_.run("UPDATE webhook_cursor SET number = $1", {last});
  transaction.commit();
}

std::vector<Webhook> WebhookQueue::claim(core::Instant now, core::Instant until, int most) {
  if (database_.run("SELECT 1 FROM webhooks WHERE due_at <= $1 LIMIT 1", {now}).empty()) return {};
  const std::string unclaimed = database_.dialect() == Dialect::postgresql ? " FOR UPDATE SKIP LOCKED" : "";
  Transaction transaction(database_);
  std::vector<Webhook> claimed =
      read_webhooks(database_, "WHERE due_at <= $1 ORDER BY due_at, result LIMIT $2" + unclaimed, {now, most});
  Batch ids("id text");
  for (Webhook& webhook : claimed) {
    ids.add(webhook.id);
    webhook.due_at = until;
  }
  database_.run(ids, "UPDATE webhooks SET due_at = $1 FROM batch WHERE webhooks.id = batch.id", {until});
  transaction.commit();
  return claimed;
}

void WebhookQueue::update(const std::vector<std::string>& accepted, const std::vector<Webhook>& others) {
  if (accepted.empty() && others.empty()) return;
  Batch changes("id text, due_at bigint, failures bigint, last_error text");
  for (const Webhook& webhook : others) changes.add(webhook.id, webhook.due_at, webhook.failures, webhook.last_error);
  Transaction transaction(database_);
  database_.run(batch_of_ids(accepted), "DELETE FROM webhooks WHERE id IN (SELECT id FROM batch)");
  database_.run(changes,
                "UPDATE webhooks SET due_at = batch.due_at, failures = batch.failures, last_error = batch.last_error "
                "FROM batch WHERE webhooks.id = batch.id");
  transaction.commit();
}

WebhookBacklog WebhookQueue::backlog() {
  const auto [all, pending, oldest] =
      database_
          .query<std::size_t, std::size_t, std::optional<core::Instant>>(
              "SELECT count(*), count(due_at), min(CASE WHEN due_at IS NOT NULL THEN queued_at END) FROM webhooks")
          .at(0);
  return {pending, all - pending, oldest};
}

std::vector<Webhook> WebhookQueue::failed() {
  return read_webhooks(database_, "WHERE failures > 0 ORDER BY result", {});
}

std::size_t WebhookQueue::resend(const std::optional<std::string>& id, core::Instant now) {
  return change(database_,
                "UPDATE webhooks SET due_at = $1, queued_at = $1, failures = 0 "
                "WHERE failures > 0 AND $2 IN ('', id) RETURNING 1",
                {now, id.value_or("")})
      .size();
}

}  // namespace weiqian::store
