#include "server/store/backends/forwarder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/repositories/results/results.hpp"
#include "server/store/repositories/tables/rulesets.hpp"

namespace weiqian::store {
namespace {

constexpr std::size_t batches_per_delivery = 200;
/// Each may cost a transaction that fails.
constexpr std::size_t batches_per_retry = 20;

}  // namespace

struct Forwarder::Entry {
  std::int64_t id = 0;
  std::size_t bytes = 0;
  core::control::Delivered news;
  std::optional<ResultBatch> batch;  // Nothing if it cannot be read.
  std::optional<std::string> fault;
};

Forwarder::Progress Forwarder::deliver_new(Database& outbox, Database& destination) {
  std::vector<Entry> entries = read(outbox, false, 0, batches_per_delivery);
  store(outbox, destination, entries);
  Progress progress = settle(outbox, entries);
  progress.more = entries.size() == batches_per_delivery;
  for (const Entry& entry : entries) {
    if (!entry.fault) continue;
    log_({.level = Level::error,
          .message = "a result was refused, and is kept until it can be stored: " + *entry.fault,
          .table = entry.news.table});
  }
  return progress;
}

Forwarder::Progress Forwarder::retry_rejected(Database& outbox, Database& destination) {
  std::vector<Entry> entries = read(outbox, true, retried_up_to_, batches_per_retry);
  retried_up_to_ = entries.size() == batches_per_retry ? entries.back().id : 0;
  store(outbox, destination, entries);
  const auto refused = std::ranges::find_if(entries, [](const Entry& entry) { return entry.fault.has_value(); });
  if (refused != entries.end()) reminders_.error("results that are kept are still refused: " + *refused->fault);
  std::erase_if(entries, [](const Entry& entry) { return entry.fault.has_value(); });
  Progress progress = settle(outbox, entries);
  progress.more = !entries.empty();
  for (const Entry& entry : entries)
    log_({.message = "a result that was refused is stored", .table = entry.news.table});
  return progress;
}

std::vector<Forwarder::Entry> Forwarder::read(Database& outbox, bool rejected, std::int64_t after, std::size_t limit) {
  std::vector<Entry> entries;
  for (const auto& [id, table, packed] : outbox.query<std::int64_t, Text, Text>(
           "SELECT id, table_id, parcel FROM outbox WHERE rejected = $1 AND id > $2 ORDER BY id LIMIT $3",
           {rejected, after, limit})) {
    Entry& entry = entries.emplace_back(Entry{id, packed.size(), {table}});
    try {
      entry.batch = unpack_batch(packed);
    } catch (const BadData& error) {
      entry.fault = error.what();
    }
  }
  return entries;
}

/// Gives each entry its fault, or else the players whose results are stored.
void Forwarder::store(Database& outbox, Database& destination, std::span<Entry> entries) try {
  std::vector<ResultBatch> batches;
  RulesByHash rules;
  for (const Entry& entry : entries) {
    if (!entry.batch) continue;
    const auto& replay = batches.emplace_back(*entry.batch).replay;
    if (!replay || rules.contains(replay->rules_hash)) continue;
    rules[replay->rules_hash] = std::make_shared<std::string>(rules_source(outbox, replay->rules_hash));
  }
  if (batches.empty()) return;
  Transaction transaction(destination);
  keep_rules(destination, std::move(rules));
  const std::vector<core::PlayerId> deleted = store_results(destination, batches);
  transaction.commit();
  for (Entry& entry : entries) {
    if (!entry.batch) continue;
    for (const core::SeatResult& result : entry.batch->results) {
      if (std::ranges::count(deleted, result.player) == 0) entry.news.players.push_back(result.player);
    }
  }
} catch (const Refused& error) {
  if (entries.size() == 1) {
    entries.front().fault = error.what();
    return;
  }
  for (Entry& entry : entries) store(outbox, destination, {&entry, 1});
}

Forwarder::Progress Forwarder::settle(Database& outbox, const std::vector<Entry>& entries) {
  Progress progress;
  if (entries.empty()) return progress;
  std::vector<core::control::Delivered> news;
  std::vector<std::string> for_other_nodes;
  Transaction transaction(outbox);
  for (const Entry& entry : entries) {
    if (entry.fault) {
      outbox.run("UPDATE outbox SET rejected = 1 WHERE id = $1", {entry.id});
      ++progress.rejected;
      continue;
    }
    ++progress.delivered;
    progress.bytes_delivered += entry.bytes;
    const bool first = !outbox.run("DELETE FROM outbox WHERE id = $1 RETURNING 1", {entry.id}).empty();
    if (!first || entry.news.players.empty()) continue;
    news.push_back(entry.news);
    if (node_ == no_node) continue;
    for_other_nodes.push_back(
        fmt::format("{} {} {}", notify::delivered, entry.news.table, join_ids(entry.news.players)));
  }
  notify::send(outbox, node_, for_other_nodes);
  transaction.commit();
  for (const core::control::Delivered& delivered : news) announce_(delivered);
  return progress;
}

}  // namespace weiqian::store
