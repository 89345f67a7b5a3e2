#pragma once

#include <memory>

#include "server/app/telemetry/log.hpp"
#include "server/app/telemetry/refusal_log.hpp"
#include "server/core/server.hpp"
#include "server/core/storage/records/backups.hpp"
#include "server/upkeep/health/node_report.hpp"
#include "server/workers/worker_pool.hpp"

namespace weiqian::app {

/// What is read off the server now and then, as against counted when it happens.
struct Sample {
  upkeep::NodeReport node;
  core::BackupStatus backups;
  Duration backup_interval{};
  core::Gauges gauges;
  workers::PoolStatus workers;
};

/// Every `weiqian_*` metric.
class Metrics final : public core::Observer {
 public:
  using Seconds = std::chrono::duration<double>;

  Metrics(Log& log, RefusalLog& refusals, upkeep::RecentRefusals& recent, const games::Registry& registry);
  ~Metrics() override;

  /// In Prometheus's text format. Safe from any thread.
  std::string page();

  void log(const core::LogEntry& entry) override;
  void moved(std::string_view game) override;
  void ended(std::string_view game, games::Ending ending) override;
  void forfeited(std::string_view game, LeaveReason reason) override;
  void refused(ErrorCode code) override;
  void waited(std::string_view game, Duration wait) override;
  void limited(const core::LimitReached& limit) override;
  void denied(const core::Denial& denial) override;

  void connected();
  /// The moves counted since the last call took this long to go out.
  void turn_ended(Seconds length);
  void lagged(Seconds lag);
  void stalled();
  void reloaded(bool succeeded);
  /// Safe from any thread.
  void stored(core::Lane lane, Seconds latency);
  void record(const Sample& sample);

 private:
  struct Parts;

  void record_upkeep(const Sample& sample);
  void record_tournaments(const core::TournamentGauges& gauges);

  RefusalLog& refusals_;
  upkeep::RecentRefusals& recent_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace weiqian::app
