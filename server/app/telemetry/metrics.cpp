#include "server/app/telemetry/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/summary.h>
#include <prometheus/text_serializer.h>

#include "games/kit/registry.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {
namespace {

using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

constexpr auto limit_names = std::to_array({"allowed-origin",
                                            "binary-message",
                                            "close-timeout",
                                            "code-guess-rate",
                                            "download-rate",
                                            "emote-rate",
                                            "guest-rate",
                                            "handshake-timeout",
                                            "hello-timeout",
                                            "http-rate",
                                            "login-rate",
                                            "max-connections",
                                            "max-connections-per-address",
                                            "max-dormant-tables",
                                            "max-message-depth",
                                            "max-message-size",
                                            "max-send-queue",
                                            "max-send-queue-per-address",
                                            "max-spectators",
                                            "max-spool-size",
                                            "max-store-backlog",
                                            "max-tables",
                                            "message-rate",
                                            "open-files",
                                            "ping-timeout",
                                            "rename-rate",
                                            "request-size",
                                            "solo-life",
                                            "storage-rate",
                                            "table-life",
                                            "work-rate"});

Histogram::BucketBoundaries latency_buckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5};
}

Histogram::BucketBoundaries wait_buckets() { return {0.1, 0.5, 1, 2, 5, 10, 15, 20, 30, 45, 60, 120}; }

template <typename Enum>
prometheus::Labels by_game_and(const char* label, std::string_view game, Enum value) {
  return {{"game", std::string(game)}, {label, std::string(name_of(value))}};
}

template <typename Enum, typename Visit>
void for_each_value(Visit visit) {
  for (std::size_t index = 0; index < names_of(Enum{}).size(); ++index) visit(static_cast<Enum>(index));
}

/// For totals that are counted elsewhere.
void raise_to(Counter& counter, std::uint64_t total) {
  counter.Increment(static_cast<double>(total) - counter.Value());
}

void set_count(Gauge& gauge, std::size_t count) { gauge.Set(static_cast<double>(count)); }

template <typename Counts>
std::size_t count_in(const Counts& counts, const typename Counts::key_type& key) {
  const auto found = counts.find(key);
  return found == counts.end() ? 0 : found->second;
}

}  // namespace

struct Metrics::Parts {
  using Counters = prometheus::Family<Counter>;
  using GaugeFamily = prometheus::Family<Gauge>;
  using Histograms = prometheus::Family<Histogram>;

  Parts(Log& destination, const games::Registry& served) : log(destination), games(served.games()) {}

  Counters& counters(const std::string& name, const std::string& help) const {
    return prometheus::BuildCounter().Name("weiqian_" + name).Help(help).Register(*registry);
  }
  GaugeFamily& gauges(const std::string& name, const std::string& help) const {
    return prometheus::BuildGauge().Name("weiqian_" + name).Help(help).Register(*registry);
  }
  Histograms& histograms(const std::string& name, const std::string& help) const {
    return prometheus::BuildHistogram().Name("weiqian_" + name).Help(help).Register(*registry);
  }

  Log& log;
  std::span<const games::Game* const> games;
  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();

  GaugeFamily& build = gauges("build_info", "Always 1; its label has the server's version");
  Gauge& ready = gauges("ready", "1 while the server takes new players, and /readyz answers 200").Add({});
  Gauge& reloaded =
      gauges("config_last_reload_successful", "0 after a SIGHUP that met a faulty file, until one succeeds").Add({});
  Gauge& connections = gauges("connections", "Open WebSockets").Add({});
  Counter& opened = counters("connections_total", "WebSockets ever opened").Add({});
  Gauge& max_connections =
      gauges("max_connections", "The lesser of max-connections and what the open-file limit allows").Add({});
  Gauge& players = gauges("players", "Players in memory, with those whose solo or local game waits in storage").Add({});
  GaugeFamily& queue_length = gauges("queue_length", "Players in the queue");
  Histograms& queue_wait = histograms("queue_wait_seconds", "Time spent in the queue");
  GaugeFamily& tables = gauges("tables", "Tables in play");
  Gauge& dormant = gauges("dormant_tables", "Solo and local games that nobody is at, which wait in storage").Add({});
  Gauge& unsaved = gauges("unsaved_tables", "Tables with changes not yet stored").Add({});
  Gauge& set_aside =
      gauges("set_aside_tables", "Stored tables that could not be played, and that the operator has not ended").Add({});
  GaugeFamily& tournaments =
      gauges("tournaments", "Tournaments that have not ended. Every node of a cluster reports them all");
  Gauge& entrants = gauges("tournament_entrants", "Entrants who are still in the running in a tournament").Add({});
  Gauge& tournament_tables = gauges("tournament_tables", "Tournament tables whose results are not in yet").Add({});
  Gauge& longest_round =
      gauges("tournament_longest_round_seconds", "Age of the oldest tournament round in play, or 0").Add({});
  Counters& moves = counters("moves_total", "Moves made");
  Counters& endings = counters("endings_total", "Games ended");
  Counters& forfeits = counters("forfeits_total", "Seats given up");
  Counters& refusals = counters("refusals_total", "Requests refused");
  Counters& limits = counters("limits_reached_total", "Times that a limit was reached, by the name of its setting");
  Histogram& move_latency =
      histograms("move_latency_seconds",
                 "From taking up a move until what is ready has been sent, without any wait for storage")
          .Add({}, latency_buckets());
  Histogram& loop_lag =
      histograms("loop_lag_seconds", "How late the event loop's 100 ms heartbeat ran").Add({}, latency_buckets());
  Counter& stalls =
      counters("stalls_total", "Lags of over 500 ms, which were not counted against players' clocks").Add({});
  Histograms& store_latency =
      histograms("store_latency_seconds", "From giving a job to a worker thread (a lane) until its outcome");
  GaugeFamily& store_backlog = gauges("store_backlog", "Jobs waiting for a worker thread, or running on it");
  Counters& store_failures = counters("store_failures_total", "Jobs of a worker thread that failed");
  Gauge& database_up =
      gauges("database_up", "0 while the database is away, read-only, or without its synchronous standby").Add({});
  Gauge& spool_entries =
      gauges("spool_entries", "Batches of results that wait on this server's disk for PostgreSQL").Add({});
  Gauge& spool_bytes =
      gauges("spool_bytes", "Bytes of the results that wait for PostgreSQL, with those that it refused").Add({});
  Gauge& spool_rejected = gauges("spool_rejected", "Results that the database refused, and that are kept").Add({});
  Counters& webhook_tries =
      counters("webhook_attempts_total", "Webhooks that this server posted, and that were accepted or failed");
  Gauge& webhooks_pending =
      gauges("webhooks_pending", "Webhooks that are still being tried, in the whole cluster").Add({});
  Gauge& webhooks_given_up =
      gauges("webhooks_given_up", "Webhooks that wait for `admin resend-webhooks`, in the whole cluster").Add({});
  Gauge& webhook_wait = gauges("webhook_longest_wait_seconds", "Age of the oldest pending webhook").Add({});
  Gauge& resident = gauges("resident_memory_bytes", "Memory that this process holds").Add({});
  Gauge& memory_free =
      gauges("memory_free_bytes",
             "Left under the limit of the container or service, or on the machine if that is less; 0 if unknown")
          .Add({});
  Gauge& memory_size =
      gauges("memory_size_bytes", "The limit that weiqian_memory_free_bytes is measured against; 0 if unknown").Add({});
  GaugeFamily& disk_free =
      gauges("disk_free_bytes", "Left on the disk for data or for backups; 0 for a folder that is not in use");
  GaugeFamily& disk_size = gauges("disk_size_bytes", "The size of the disk for data or for backups");
  Gauge& backed_up =
      gauges("backup_last_success_timestamp_seconds", "When any node took the last good backup, or 0").Add({});
  Gauge& backup_failed = gauges("backup_failed", "1 if the latest backup failed, on whichever node").Add({});
  Gauge& backup_interval = gauges("backup_interval_seconds", "The setting backup-interval").Add({});
  Counter& dropped_lines =
      counters("log_lines_dropped_total", "Log lines that were dropped because nothing read them in time").Add({});

  // Release 1.0.0 served these three, under prometheus-cpp's names.
  Counter& scrapes =
      prometheus::BuildCounter().Name("exposer_scrapes_total").Help("Scrapes served").Register(*registry).Add({});
  Counter& scraped_bytes = prometheus::BuildCounter()
                               .Name("exposer_transferred_bytes_total")
                               .Help("Bytes of scrapes")
                               .Register(*registry)
                               .Add({});
  prometheus::Summary& scrape_latency =
      prometheus::BuildSummary()
          .Name("exposer_request_latencies")
          .Help("Microseconds to serve a scrape")
          .Register(*registry)
          .Add({}, prometheus::Summary::Quantiles{{0.5, 0.05}, {0.9, 0.01}, {0.99, 0.001}});

  // Finding a series by its labels is too slow to do for every move.
  std::map<std::string_view, Counter*> moves_by_game;
  std::vector<Histogram*> latency_by_lane;
  std::size_t moves_this_turn = 0;
};

Metrics::Metrics(Log& log, RefusalLog& refusals, upkeep::RecentRefusals& recent, const games::Registry& registry)
    : refusals_(refusals), recent_(recent), parts_(std::make_unique<Parts>(log, registry)) {
  // Every series starts at zero, so that an alert on its rate sees the first occurrence.
  Parts& parts = *parts_;
  parts.build.Add({{"version", std::string(program_version())}}).Set(1);
  reloaded(true);
  for (const games::Game* const game : parts.games) {
    const std::string id(game->id());
    parts.moves_by_game[game->id()] = &parts.moves.Add({{"game", id}});
    parts.queue_wait.Add({{"game", id}}, wait_buckets());
    // Other games' endings too: those series were released.
    for (const games::Ending ending : registry.endings()) parts.endings.Add(by_game_and("reason", id, ending));
    for_each_value<LeaveReason>([&](LeaveReason reason) { parts.forfeits.Add(by_game_and("reason", id, reason)); });
  }
  for (const std::string_view code : names_of(ErrorCode{})) parts.refusals.Add({{"code", std::string(code)}});
  for (const char* const limit : limit_names) parts.limits.Add({{"limit", limit}});
  for (const std::string_view lane : names_of(core::Lane{})) {
    parts.latency_by_lane.push_back(&parts.store_latency.Add({{"lane", std::string(lane)}}, latency_buckets()));
  }
}

Metrics::~Metrics() = default;

std::string Metrics::page() {
  const auto began = std::chrono::steady_clock::now();
  std::string text = prometheus::TextSerializer().Serialize(parts_->registry->Collect());
  parts_->scrapes.Increment();
  parts_->scraped_bytes.Increment(static_cast<double>(text.size()));
  parts_->scrape_latency.Observe(
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
  return text;
}

void Metrics::log(const core::LogEntry& entry) { parts_->log.write(entry); }

void Metrics::moved(std::string_view game) {
  parts_->moves_by_game.at(game)->Increment();
  ++parts_->moves_this_turn;
}

void Metrics::ended(std::string_view game, games::Ending ending) {
  parts_->endings.Add(by_game_and("reason", game, ending)).Increment();
}

void Metrics::forfeited(std::string_view game, LeaveReason reason) {
  parts_->forfeits.Add(by_game_and("reason", game, reason)).Increment();
}

void Metrics::refused(ErrorCode code) { parts_->refusals.Add({{"code", std::string(name_of(code))}}).Increment(); }

void Metrics::waited(std::string_view game, Duration wait) {
  parts_->queue_wait.Add({{"game", std::string(game)}}, wait_buckets()).Observe(Seconds(wait).count());
}

void Metrics::limited(const core::LimitReached& limit) {
  parts_->limits.Add({{"limit", std::string(limit.setting)}}).Increment();
  refusals_.limited(limit);
  recent_.limited(limit, store::wall_clock());
}

void Metrics::denied(const core::Denial& denial) {
  refusals_.denied(denial);
  recent_.denied(denial, store::wall_clock());
}

void Metrics::connected() { parts_->opened.Increment(); }

void Metrics::turn_ended(Seconds length) {
  for (; parts_->moves_this_turn > 0; --parts_->moves_this_turn) parts_->move_latency.Observe(length.count());
}

void Metrics::lagged(Seconds lag) { parts_->loop_lag.Observe(lag.count()); }

void Metrics::stalled() { parts_->stalls.Increment(); }

void Metrics::reloaded(bool succeeded) { parts_->reloaded.Set(succeeded ? 1 : 0); }

void Metrics::stored(core::Lane lane, Seconds latency) {
  parts_->latency_by_lane.at(static_cast<std::size_t>(lane))->Observe(latency.count());
}

void Metrics::record_upkeep(const Sample& sample) {
  Parts& parts = *parts_;
  const upkeep::NodeReport& node = sample.node;
  set_count(parts.resident, node.resident_bytes);
  set_count(parts.memory_free, node.memory.value_or(upkeep::Room()).free_bytes);
  set_count(parts.memory_size, node.memory.value_or(upkeep::Room()).total_bytes);
  for (const auto& [folder, disk] : {std::pair("data", node.disk), std::pair("backups", node.backup_disk)}) {
    set_count(parts.disk_free.Add({{"folder", folder}}), disk.value_or(upkeep::Room()).free_bytes);
    set_count(parts.disk_size.Add({{"folder", folder}}), disk.value_or(upkeep::Room()).total_bytes);
  }
  parts.backed_up.Set(Seconds(sample.backups.last_good.value_or(core::Backup()).taken_at.time_since_epoch()).count());
  parts.backup_failed.Set(sample.backups.last_failure ? 1 : 0);
  parts.backup_interval.Set(Seconds(sample.backup_interval).count());
}

void Metrics::record_tournaments(const core::TournamentGauges& gauges) {
  Parts& parts = *parts_;
  set_count(parts.tournaments.Add({{"status", "open"}}), gauges.open);
  set_count(parts.tournaments.Add({{"status", "playing"}}), gauges.playing);
  set_count(parts.entrants, gauges.entrants);
  set_count(parts.tournament_tables, gauges.tables);
  parts.longest_round.Set(Seconds(gauges.longest_round).count());
}

void Metrics::record(const Sample& sample) {
  Parts& parts = *parts_;
  parts.ready.Set(sample.node.ready ? 1 : 0);
  set_count(parts.connections, sample.node.connections);
  set_count(parts.max_connections, sample.node.max_connections);
  raise_to(parts.dropped_lines, parts.log.dropped_lines());
  record_upkeep(sample);
  record_tournaments(sample.gauges.tournaments);

  const core::Gauges& gauges = sample.gauges;
  set_count(parts.players, gauges.players);
  set_count(parts.dormant, gauges.dormant_tables);
  set_count(parts.unsaved, gauges.unsaved_tables);
  set_count(parts.set_aside, gauges.tables_set_aside);
  for (const games::Game* const game : parts.games) {
    const std::string id(game->id());
    set_count(parts.queue_length.Add({{"game", id}}), count_in(gauges.queued, id));
    for_each_value<Mode>([&](Mode mode) {
      set_count(parts.tables.Add(by_game_and("mode", id, mode)), count_in(gauges.tables, {id, mode}));
    });
  }

  const workers::WebhookStatus& webhooks = sample.workers.webhooks;
  raise_to(parts.webhook_tries.Add({{"outcome", "accepted"}}), webhooks.accepted);
  raise_to(parts.webhook_tries.Add({{"outcome", "failed"}}), webhooks.failed);
  set_count(parts.webhooks_pending, webhooks.pending);
  set_count(parts.webhooks_given_up, webhooks.given_up);
  parts.webhook_wait.Set(Seconds(webhooks.longest_wait).count());

  const store::BackendStatus& storage = sample.workers.backend;
  parts.database_up.Set(storage.database_up ? 1 : 0);
  set_count(parts.spool_entries, storage.spool_entries);
  set_count(parts.spool_bytes, storage.spool_bytes);
  set_count(parts.spool_rejected, storage.spool_rejected);
  std::uint64_t turned_away = 0;
  for_each_value<core::Lane>([&](core::Lane lane) {
    const prometheus::Labels labels{{"lane", std::string(name_of(lane))}};
    const auto& figures = sample.workers.lanes.at(static_cast<std::size_t>(lane));
    set_count(parts.store_backlog.Add(labels), figures.backlog);
    raise_to(parts.store_failures.Add(labels), figures.failed);
    turned_away += figures.turned_away;
  });
  raise_to(parts.limits.Add({{"limit", "max-store-backlog"}}), turned_away);
}

}  // namespace weiqian::app
