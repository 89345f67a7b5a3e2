#include "server/app/loop.hpp"

#include <fmt/format.h>
#include <systemd/sd-daemon.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <mutex>

#include "server/admin/facilities.hpp"
#include "server/admin/stuck_watch.hpp"
#include "server/app/alarm.hpp"
#include "server/app/clock.hpp"
#include "server/app/config/quantities.hpp"
#include "server/app/config/site_secrets.hpp"
#include "server/app/reloader.hpp"
#include "server/app/routes.hpp"
#include "server/app/secrets.hpp"
#include "server/app/stop_signals.hpp"
#include "server/app/telemetry/announcements.hpp"
#include "server/app/telemetry/metrics.hpp"
#include "server/app/telemetry/metrics_server.hpp"
#include "server/app/telemetry/vitals.hpp"
#include "server/net/http/server.hpp"
#include "server/net/io/open_files.hpp"
#include "server/upkeep/upkeep.hpp"

namespace weiqian::app {
namespace {

using Steady = Clock::Steady;

constexpr Duration heartbeat{100};
constexpr Duration stall_threshold{500};
constexpr Duration sample_interval{500};
/// After a stop signal: for clients to take their close once the core has stopped, and for everything.
constexpr Duration time_to_part{500};
constexpr Duration time_to_exit{4600};

/// The one thread that joins the parts: it hands the core each input with the time, and then sends what came of it.
class Loop final : public net::NetworkEvents {
 public:
  Loop(const Config& config, const std::function<Config()>& read_config, const games::Registry& registry,
       const FiledRulesets& filed, store::Options storage, Log& log, StopSignals& signals)
      : config_(config),
        log_(log),
        signals_(signals),
        registry_(filed.registry),
        refusals_([&log](const core::LogEntry& entry) { log.write(entry); }, config.log_addresses),
        metrics_(log, refusals_, vitals_.refusals, registry),
        gateway_(io_, network_options(config), *this),
        http_(io_, network_options(config),
              public_routes(
                  gateway_, *this, registry_, api_, config.frame_ancestors, [this] { return why_not_ready(); },
                  [this] { return core_->services().context.live_settings.pinned_notice; }, vitals_.proxies),
              *this) {
    if (config.metrics_port) {
      const std::string& bind = config.metrics_bind.empty() ? config.network.bind : config.metrics_bind;
      metrics_server_.emplace(bind, *config.metrics_port, [this] { return metrics_.page(); });
    }
    storage.log = [&log](const core::LogEntry& entry) { log.write(entry); };
    storage.give_up = [this](const std::string& cause) { boost::asio::post(io_, [this, cause] { give_up(cause); }); };
    upkeep_.emplace(config.upkeep, storage, filed.registry,
                    [this] { boost::asio::post(io_, [this] { follow_rulesets(); }); });
    open_admin(storage);
    const auto webhooks = webhook_options(config);
    if (const auto jwt = jwt_options(config)) jwts_ = workers::make_jwt_verifier(*jwt, storage.log);
    workers_.emplace(
        storage, config.lanes, [this](workers::Report report) { post(std::move(report)); },
        [this](core::Lane lane, Metrics::Seconds latency) { metrics_.stored(lane, latency); });
    if (webhooks) workers_->send_webhooks(*webhooks, storage.log);
    auto tables = workers_->reopen_tables();
    const std::shared_ptr<store::Database> database = workers_->connect();
    upkeep_->begin(*database);
    take_rulesets();
    log_skipped_files(log, filed);
    start_core(std::move(tables));
    const core::Services services = core_->services();
    stuck_watch_.emplace(services.context, services.tables, *admin_, config_.stuck_after);
    sample();
    workers_->repeat(
        "upkeep", [this, database] { return step_upkeep(*database); }, storage.log);
    signals_.on_stop([this] { boost::asio::post(io_, [this] { stop(); }); });
    Reloader::Actions actions{
        read_config, [this](const Reloader::Reload& next) { boost::asio::post(io_, [this, next] { reload(next); }); },
        [this](const std::string& fault) {
          metrics_.reloaded(false);
          boost::asio::post(io_, [this] { vitals_.reload_refused = true; });
          log_.write(LogLevel::error, "reload refused, so the settings and rulesets stay as they were: " + fault);
        }};
    reloader_.emplace(config, registry, std::move(actions));
  }

  ~Loop() override {
    api_.end();
    admin_->interrupt();
    signals_.on_stop([] {});
  }

  /// Returns whether the stop was asked for, and stored everything.
  bool run() {
    last_seen_ = last_beat_ = Steady::now();
    announce();
    while (!finished()) {
      set_alarm();
      io_.run_one();
      gateway_.flush();
      if (const auto began = std::exchange(turn_began_, std::nullopt)) metrics_.turn_ended(Steady::now() - *began);
    }
    refusals_.flush();
    if (!core_->stored_everything()) {
      log_.write(LogLevel::error, "stopped with changes unstored; tables will resume from what was last stored");
      return false;
    }
    signals_.all_is_stored();
    log_.write(LogLevel::info, "stopped");
    return !gave_up_;
  }

  void opened(core::ConnectionId connection, std::string_view address) override {
    metrics_.connected();
    core_->opened(now(), connection, address);
  }
  void received(core::ConnectionId connection, std::string_view message) override {
    core_->received(now(), connection, message);
  }
  void closed(core::ConnectionId connection) override { core_->closed(now(), connection); }
  void limited(const core::LimitReached& limit) override { metrics_.limited(limit); }
  void unavailable(std::string_view cause, std::string_view address) override { refusals_.unavailable(cause, address); }

 private:
  void start_core(std::vector<core::StoredTable> tables) {
    const Steady::time_point began = Steady::now();
    core_.emplace(config_.play, registry_, core::Ports{gateway_, *workers_, secrets_, metrics_, jwts_.get()},
                  std::move(tables), clock_.instant_at(began));
    // The time that rebuilding the tables took is not their players' to lose.
    core_->stalled(std::chrono::floor<Duration>(Steady::now() - began));
    api_.start(*core_, [this] { core_->advance(now()); });
  }

  void open_admin(const store::Options& storage) {
    admin_.emplace(storage, store::Admin::Host::server);
    if (!config_.admin_port) return;
    facilities_.emplace(admin::Facilities{*admin_, *upkeep_, [this] { return glance(); }});
    admin_http_.emplace(io_, admin_network_options(config_), admin_routes(registry_, api_, *facilities_), *this);
  }

  /// On the upkeep's thread. The first step stores the report that `doctor` goes by, so the start ends with it. It ends
  /// even if the step fails, since a server may start while its database is away.
  Duration step_upkeep(store::Database& database) try {
    const Duration rest = upkeep_->step(database);
    tell_systemd_once();
    return rest;
  } catch (const std::exception&) {
    tell_systemd_once();
    throw;
  }

  /// By way of the loop, which is then answering. Outside a unit of Type=notify, sd_notify does nothing.
  void tell_systemd_once() {
    std::call_once(started_, [this] { boost::asio::post(io_, [] { sd_notify(0, "READY=1"); }); });
  }

  bool full() const { return gateway_.websockets() >= connection_capacity(config_); }
  bool ready() const { return core_->takes_players() && workers_->takes_guests() && !full(); }

  /// Empty if it is. The texts are fixed, since anybody may read them.
  std::string_view why_not_ready() const {
    if (ready()) return {};
    if (give_up_at_) return "the server is stopping";
    const store::BackendStatus backend = workers_->status().backend;
    if (!backend.database_up) return "the database is away, or takes no writes";
    if (!workers_->takes_guests()) return "new guests cannot be stored";
    if (gateway_.websockets() >= config_.network.max_connections) return "max-connections is reached";
    if (full()) return "the limit on open files is reached";
    std::size_t tables = 0;
    for (const auto& [kind, count] : core_->gauges().tables) tables += count;
    if (tables >= config_.play.max_tables) return "max-tables is reached";
    if (backend.spool_bytes > config_.storage.max_spool_bytes) return "max-spool-size is reached";
    return "new tables cannot be stored";
  }

  /// The time for the next input. The heartbeat asks too, so a long gap means that the process did not run.
  core::Instant now() {
    const Steady::time_point time = Steady::now();
    const auto gap = std::chrono::floor<Duration>(time - std::exchange(last_seen_, time)) - heartbeat;
    if (gap > stall_threshold) {
      core_->stalled(gap);
      metrics_.stalled();
      log_.write(LogLevel::warning, fmt::format("stalled for {}; players' clocks stood still", show_duration(gap)));
    }
    if (!turn_began_) turn_began_ = time;
    return clock_.instant_at(time);
  }

  void post(workers::Report report) {
    boost::asio::post(io_, [this, report = std::move(report)] {
      if (const auto* const job = std::get_if<workers::Completion>(&report)) {
        core_->completed(now(), job->done, job->succeeded);
      } else {
        core_->announced(now(), std::get<core::ControlEvent>(report));
      }
    });
  }

  void set_alarm() {
    Steady::time_point due = last_beat_ + heartbeat;
    if (const auto deadline = core_->next_deadline(); deadline && *deadline < clock_.instant_at(due)) {
      due = clock_.steady_at(*deadline);
    }
    alarm_.ring_by(due);
  }

  void woken() {
    core_->advance(now());
    if (last_seen_ >= last_beat_ + heartbeat) beat();
  }

  void beat() {
    const auto elapsed = last_seen_ - std::exchange(last_beat_, last_seen_);
    metrics_.lagged(elapsed - heartbeat);
    const Duration counted = std::min(std::chrono::round<Duration>(elapsed), stall_threshold);
    gateway_.tick(counted);
    http_.tick(counted);
    if (admin_http_) admin_http_->tick(counted);
    refusals_.tick(counted);
    follow_system_clock();
    if (last_seen_ >= last_sample_ + sample_interval) sample();
  }

  void follow_system_clock() {
    const std::optional<Duration> step = clock_.follow_system();
    if (!step) return;
    core_->set_wall_offset(clock_.wall_offset());
    log_.write(LogLevel::warning,
               fmt::format("the system clock was set {} by {}; stored times follow it, and no game's clock does",
                           *step > Duration::zero() ? "forward" : "back",
                           show_duration(std::chrono::round<std::chrono::seconds>(std::chrono::abs(*step)))));
  }

  void take_rulesets() {
    offer_ = upkeep_->rulesets.offer();
    registry_ = offer_->registry();
  }

  void follow_rulesets() {
    if (offer_ == upkeep_->rulesets.offer()) return;
    take_rulesets();
    core_->reload(now(), config_.play, registry_);
    log_rulesets(log_, *offer_);
  }

  void reload(const Reloader::Reload& next) {
    if (next.config.network.trusted_proxies != config_.network.trusted_proxies) vitals_.proxies.forget();
    vitals_.reload_refused = false;
    vitals_.need_restart = next.changes.need_restart;
    config_ = next.config;
    upkeep_->options.set(config_.upkeep);
    upkeep_->rulesets.set_filed(next.rulesets.registry);
    take_rulesets();
    core_->reload(now(), config_.play, registry_);
    gateway_.reconfigure(network_options(config_));
    http_.reconfigure(network_options(config_));
    if (admin_http_) admin_http_->reconfigure(admin_network_options(config_));
    workers_->set_limits(config_.lanes.depth, config_.storage.max_spool_bytes);
    metrics_.reloaded(true);
    log_reload(log_, next, *offer_);
  }

  void sample() {
    last_sample_ = last_seen_;
    Sample sample{.backups = upkeep_->chores.backup_status(),
                  .backup_interval = config_.upkeep.backup_interval,
                  .gauges = core_->gauges(),
                  .workers = workers_->status()};
    upkeep_->monitor.update(vitals_.report(config_, sample, gateway_.websockets(), ready()));
    sample.node = upkeep_->monitor.own();
    if (config_.metrics_port) metrics_.record(sample);
  }

  admin::Glance glance() {
    sample();
    const workers::PoolStatus status = workers_->status();
    return {.on_postgres = !config_.storage.database.empty(),
            .database_up = status.backend.database_up,
            .sends_webhooks = !config_.webhooks.url.empty(),
            .failing_webhooks = status.webhooks.given_up > 0 || status.webhooks.longest_wait > std::chrono::minutes(10),
            .players_url = config_.players_url,
            .players_port = http_.port(),
            .loopback_only = boost::asio::ip::make_address(config_.network.bind).is_loopback()};
  }

  void announce() {
    log_start(log_, config_, *offer_, gateway_.batching());
    if (metrics_server_) log_.write(LogLevel::info, "metrics on " + metrics_server_->url());
    if (admin_http_) log_.write(LogLevel::info, "console on " + admin_http_->url());
    log_.write(LogLevel::info, "listening on " + http_.url());
  }

  void give_up(const std::string& cause) {
    if (std::exchange(gave_up_, true)) return;
    log_.write(LogLevel::error, cause);
    stop();
  }

  void stop() {
    log_.write(LogLevel::info, "stopping");
    http_.stop();
    if (admin_http_) admin_http_->stop();
    gateway_.stop();
    core_->stop(now());
    give_up_at_ = last_seen_ + core::Server::stop_deadline;
  }

  bool finished() {
    if (!give_up_at_) return false;
    if (core_->stopped()) give_up_at_ = std::min(*give_up_at_, last_seen_ + time_to_part);
    const bool answered = http_.drained() && (!admin_http_ || admin_http_->drained());
    return last_seen_ >= *give_up_at_ || (core_->stopped() && gateway_.websockets() == 0 && answered);
  }

  Config config_;
  Log& log_;
  StopSignals& signals_;
  games::Registry registry_;
  std::shared_ptr<const upkeep::RulesetOffer> offer_;  // Which `registry_` is from.
  RefusalLog refusals_;
  Vitals vitals_;
  Metrics metrics_;
  std::optional<MetricsServer> metrics_server_;
  SodiumSecrets secrets_;
  std::unique_ptr<core::JwtVerifier> jwts_;
  Clock clock_;
  std::once_flag started_;

  /// Sockets belong to this thread alone and need no locks; the workers only post.
  boost::asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  Alarm alarm_{io_, [this] { woken(); }};
  net::Gateway gateway_;
  api::Api api_;
  net::HttpServer http_;
  std::optional<upkeep::Upkeep> upkeep_;
  std::optional<store::Admin> admin_;
  std::optional<admin::Facilities> facilities_;
  std::optional<net::HttpServer> admin_http_;
  std::optional<core::Server> core_;
  std::optional<admin::StuckWatch> stuck_watch_;
  std::optional<workers::WorkerPool> workers_;  // Goes first, since its jobs may point into the core.
  std::optional<Reloader> reloader_;
  bool gave_up_ = false;

  Steady::time_point last_seen_;
  Steady::time_point last_beat_;
  Steady::time_point last_sample_;
  std::optional<Steady::time_point> turn_began_;
  std::optional<Steady::time_point> give_up_at_;
};

}  // namespace

int serve(const std::function<Config()>& read_config, const Environment& environment, const games::Registry& registry) {
  Reloader::hold_signal();
  const Config config = read_config();
  store::Options storage = storage_options(config);
  net::raise_open_file_limit();
  StopSignals signals(time_to_exit);
  Log log(config.log_level, config.log_format);
  for (const std::string& warning : unknown_variables(environment)) log.write(LogLevel::warning, warning);
  try {
    Loop loop(config, read_config, registry, read_rulesets(registry, config.rulesets), std::move(storage), log,
              signals);
    return loop.run() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& failure) {
    log.write(LogLevel::error, failure.what());
    return EXIT_FAILURE;
  }
}

}  // namespace weiqian::app
