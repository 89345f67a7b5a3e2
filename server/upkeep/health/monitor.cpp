#include "server/upkeep/health/monitor.hpp"

#include <algorithm>

#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/upkeep/node_reports.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::upkeep {
namespace {

constexpr Duration members_report_period = std::chrono::seconds(1);
/// Only `doctor` reads these, and a new warning is stored at once.
constexpr Duration single_servers_report_period = std::chrono::minutes(1);

}  // namespace

/// The database read its clock at some time during the call, so a slow answer does not pass for a difference.
Duration clock_ahead_of(store::Database& database) {
  const core::Instant before = store::wall_clock();
  const core::Instant theirs = store::database_clock(database);
  return std::clamp(theirs, before, std::max(before, store::wall_clock())) - theirs;
}

std::vector<NodeReport> reports_of_installation(store::Database& database, bool clustered) {
  std::vector<NodeReport> reports;
  for (const store::StoredReport& stored : store::read_node_reports(database)) {
    std::optional<NodeReport> report = read_stored_report(stored.text);
    if (!report || stored.node.empty() == clustered) continue;
    report->up = stored.age < report_life + (clustered ? Duration() : single_servers_report_period);
    reports.push_back(std::move(*report));
  }
  return reports;
}

void measure_host(NodeReport& report, const Options& options, const store::Options& storage) {
  report.memory = memory_room();
  if (storage.public_url.empty()) report.disk = disk_room(storage.data_directory);
  const std::filesystem::path& backups = options.backup_directory;
  std::error_code unknown;
  if (options.backup_interval > Duration::zero() || std::filesystem::exists(backups, unknown)) {
    report.backup_disk = disk_room(backups);
  }
}

void Monitor::update(NodeReport from_loop) {
  const std::lock_guard lock(mutex_);
  from_loop_ = std::move(from_loop);
}

NodeReport Monitor::own() const {
  const std::lock_guard lock(mutex_);
  NodeReport report = from_loop_.value_or(NodeReport());
  report.name = storage_.public_url.empty() ? host_.name : storage_.public_url;
  report.resident_bytes = host_.resident_bytes;
  report.memory = host_.memory;
  report.disk = host_.disk;
  report.backup_disk = host_.backup_disk;
  std::ranges::move(room_warnings(report), std::back_inserter(report.warnings));
  if (const auto warning = clock_warning(clock_ahead_)) report.warnings.push_back(*warning);
  return report;
}

std::vector<NodeReport> Monitor::others() const {
  const std::lock_guard lock(mutex_);
  std::vector<NodeReport> reports = others_;
  for (NodeReport& report : reports) report.up = report.up && Steady::now() - others_read_at_ < report_life;
  return reports;
}

void Monitor::measure() {
  NodeReport host{.name = host_name(), .resident_bytes = resident_bytes()};
  measure_host(host, options_.get(), storage_);
  const std::lock_guard lock(mutex_);
  host_ = std::move(host);
}

void Monitor::exchange(store::Database& database) {
  const std::string& url = storage_.public_url;
  const NodeReport report = own();
  if (report.version.empty()) return;  // The loop has yet to run.
  const bool has_news = !std::ranges::equal(report.warnings, warnings_stored_, {}, &Warning::code, &Warning::code);
  if (!has_news && Steady::now() < next_exchange_) return;

  const Duration ahead = clock_ahead_of(database);
  std::vector<NodeReport> others = reports_of_installation(database, !url.empty());
  std::erase_if(others, [&](const NodeReport& other) { return url.empty() || other.name == url; });
  {
    const std::lock_guard lock(mutex_);
    clock_ahead_ = ahead;
    others_ = std::move(others);
    others_read_at_ = Steady::now();
  }
  store::store_node_report(database, url, stored_form(report));
  warnings_stored_ = report.warnings;
  next_exchange_ = Steady::now() + (url.empty() ? single_servers_report_period : members_report_period);
}

}  // namespace weiqian::upkeep
