#include <fmt/format.h>
#include <sys/timex.h>
#include <unistd.h>

#include "server/app/commands/command.hpp"
#include "server/app/commands/upkeep/check_config.hpp"
#include "server/app/commands/upkeep/local_server.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/net/io/open_files.hpp"
#include "server/store/admin/checkup.hpp"
#include "server/store/backups/postgres_dump.hpp"
#include "server/store/repositories/upkeep/backup_status.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/monitor.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::app {
namespace {

std::string shown_room(const upkeep::Room& room) {
  return fmt::format("{} of {} free", upkeep::rounded_size(room.free_bytes), upkeep::rounded_size(room.total_bytes));
}

/// Each check prints its faults, or else one line on what it found.
class Doctor {
 public:
  explicit Doctor(const Invocation& call) : call_(call), config_(call.config), admin_(admin_for(call)) {}

  /// Returns how many faults it found.
  std::size_t examine() {
    check("settings", &Doctor::settings);
    check("database", &Doctor::database);
    check("server", &Doctor::server);
    check("disk", &Doctor::disk);
    check("memory", &Doctor::memory);
    check("clock", &Doctor::clock);
    check("files", &Doctor::open_files);
    check("proxy", &Doctor::proxy);
    check("backups", &Doctor::backups);
    if (clustered()) check("cluster", &Doctor::cluster);
    return faults_;
  }

 private:
  /// Nothing if it could not be checked.
  using Finding = std::optional<std::string>;

  void check(std::string_view topic, Finding (Doctor::*look)()) {
    topic_ = topic;
    const std::size_t before = faults_;
    try {
      const Finding found = (this->*look)();
      if (faults_ == before) print(found ? "ok" : "-", found.value_or("not checked, for the faults above"));
    } catch (const std::exception& error) {
      fault(error.what());
    }
  }

  void print(std::string_view verdict, std::string_view text) const {
    fmt::print("{:<6} {:<9} {}\n", verdict, topic_, printable(text));
  }

  void fault(std::string_view advice) {
    ++faults_;
    print("FAULT", advice);
  }

  void faults_among(const std::vector<upkeep::Warning>& warnings, std::initializer_list<std::string_view> codes) {
    for (const upkeep::Warning& warning : warnings) {
      if (std::ranges::count(codes, warning.code) > 0) fault(warning.advice);
    }
  }

  bool clustered() const { return !config_.play.public_url.empty(); }

  Finding settings() {
    for (const std::string& warning : unknown_variables(call_.environment)) fault(warning);
    for (const std::string& warning : check_named_files(call_)) print("note", warning);
    return "they can be read, and so can the rulesets and the secrets";
  }

  Finding database() {
    database_ = &admin_.main();
    reports_ = upkeep::reports_of_installation(*database_, clustered());
    store::check_database(admin_);
    if (!admin_.on_postgres()) return "SQLite in " + config_.storage.data_directory.string() + " is sound";
    if (!store::survives_power_cuts(*database_)) print("note", "fsync is off, so a power cut can lose results");
    return "PostgreSQL at " + store::without_password(config_.storage.database) + " takes writes";
  }

  Finding server() {
    const upkeep::NodeReport* own = nullptr;
    for (const upkeep::NodeReport& report : reports_) {
      if (report.up && (!clustered() || report.name == config_.play.public_url)) own = &report;
    }
    // First, since nothing answers if it is the port that was changed.
    if (own != nullptr) faults_among(own->warnings, {"reload_refused", "restart_needed"});
    const LocalAnswer answer = ask_local_server(config_.network, "/readyz");
    if (answer.status != 200) fault(answer.text.substr(0, 200) + "; see the server's log");
    running_ = own;
    if (running_ == nullptr) {
      if (database_ == nullptr) return "it takes new players";
      throw std::runtime_error(
          "it answers, but has not reported to this database; give this command the server's settings, or restart a "
          "server that is an older release");
    }
    faults_among(running_->warnings, {"nearly_full", "results_refused", "tables_set_aside"});
    return fmt::format("version {} takes new players", running_->version);
  }

  Finding disk() {
    upkeep::NodeReport host;
    upkeep::measure_host(host, config_.upkeep, admin_.options());
    faults_among(upkeep::room_warnings(host), {"disk_low", "backup_disk_low"});
    std::vector<std::string> found;
    if (host.disk) found.push_back(shown_room(*host.disk) + " for data");
    if (host.backup_disk) found.push_back(shown_room(*host.backup_disk) + " for backups");
    if (admin_.on_postgres()) found.emplace_back("PostgreSQL's own disk cannot be seen from here");
    return fmt::format("{}", fmt::join(found, "; "));
  }

  /// This and the open files go by the running server, whose limits need not be this command's.
  Finding memory() {
    const upkeep::NodeReport report =
        running_ != nullptr ? *running_ : upkeep::NodeReport{.memory = upkeep::memory_room()};
    faults_among(upkeep::room_warnings(report), {"memory_low"});
    return report.memory ? shown_room(*report.memory) : "the system does not tell how much is free";
  }

  Finding open_files() {
    if (running_ != nullptr) {
      faults_among(running_->warnings, {"few_open_files"});
      return fmt::format("the server can take {} connections", running_->max_connections);
    }
    net::raise_open_file_limit();
    const std::size_t descriptors = net::descriptors_for_sockets();
    if (const auto warning = upkeep::open_files_warning(descriptors, config_.network.max_connections))
      fault(warning->advice);
    return fmt::format("a server started from here could open {} sockets", descriptors);
  }

  Finding clock() {
    if (database_ == nullptr) return std::nullopt;
    if (const auto warning = upkeep::clock_warning(upkeep::clock_ahead_of(*database_))) fault(warning->advice);
    if (const Duration ahead = store::latest_stored_time(*database_) - store::wall_clock();
        ahead > std::chrono::hours(1)) {
      fault(fmt::format("the database has times {} ahead of this machine's clock; check `date`, {}",
                        upkeep::rounded_span(ahead), upkeep::time_service_advice));
    }
    if (timex state{}; ntp_adjtime(&state) == TIME_ERROR) {
      print("note", fmt::format("no time service keeps it right; on the host, {}", upkeep::time_service_advice));
    }
    return "it agrees with the database";
  }

  Finding proxy() {
    if (running_ == nullptr) return std::nullopt;
    faults_among(running_->warnings, {"untrusted_proxy", "one_address"});
    return "the latest connections show no proxy that hides the players' addresses";
  }

  Finding backups() {
    check_writable(config_.upkeep.backup_directory);
    if (database_ == nullptr) return std::nullopt;
    if (admin_.on_postgres()) store::check_dump_program(*database_);
    const core::BackupStatus status = store::read_backup_status(*database_);
    const std::string cure = config_.upkeep.backup_interval > Duration::zero()
                                 ? "see the server's log, and run `weiqian-server backup`"
                                 : "run `weiqian-server backup`, and set backup-interval to 24h";
    const auto age = [&] {
      return upkeep::rounded_span(std::max(store::wall_clock() - status.last_good->taken_at, Duration()));
    };
    switch (upkeep::backup_state(status, config_.upkeep.backup_interval, store::wall_clock())) {
      case upkeep::BackupState::none:
        if (awaits_first_backup()) return "the server has just started, and is about to take the first";
        throw std::runtime_error("there has been no backup; " + cure);
      case upkeep::BackupState::old:
        throw std::runtime_error(fmt::format("the last good backup is {} old; {}", age(), cure));
      case upkeep::BackupState::failed:
        throw std::runtime_error("the latest backup failed: " + status.last_failure->detail);
      case upkeep::BackupState::good: break;
    }
    return fmt::format("{} is {} old; keep a copy on another machine", status.last_good->name, age());
  }

  bool awaits_first_backup() const {
    return config_.upkeep.backup_interval > Duration::zero() && running_ != nullptr &&
           store::wall_clock() - running_->started_at < std::chrono::minutes(1);
  }

  /// Or that it can be created.
  void check_writable(const std::filesystem::path& folder) {
    if (folder.empty()) return;
    std::filesystem::path place = std::filesystem::absolute(folder);
    // With the dot, a plain file is refused as one, and not for its mode.
    while (access((place / ".").c_str(), W_OK | X_OK) != 0) {
      if (errno != ENOENT) {
        return fault(fmt::format("cannot write in {}: {}; give backup-dir a folder of the server's user",
                                 folder.string(), std::generic_category().message(errno)));
      }
      place = place.parent_path();
    }
  }

  Finding cluster() {
    if (database_ == nullptr) return std::nullopt;
    for (const upkeep::NodeReport& node : reports_) {
      if (node.name == config_.play.public_url) continue;
      if (node.up) {
        for (const upkeep::Warning& warning : node.warnings) fault(fmt::format("on {}, {}", node.name, warning.advice));
      } else {
        fault(node.name + " has not reported lately; start it. One that is retired is forgotten after a day");
      }
    }
    return fmt::format("{} nodes are up", std::ranges::count(reports_, true, &upkeep::NodeReport::up));
  }

  const Invocation& call_;
  const Config& config_;
  store::Admin admin_;
  store::Database* database_ = nullptr;  // Once it has been reached.
  std::vector<upkeep::NodeReport> reports_;
  const upkeep::NodeReport* running_ = nullptr;  // The local server's, if it runs.
  std::string_view topic_;
  std::size_t faults_ = 0;
};

void run_doctor(const Invocation& call) {
  const std::size_t faults = Doctor(call).examine();
  if (faults == 0) return fmt::print("no faults\n");
  std::fflush(stdout);
  throw std::runtime_error("found " + counted(faults, "fault"));
}

}  // namespace

Command doctor_command() {
  return {"doctor", run_doctor, "Check this installation, and say what to do about each fault"};
}

}  // namespace weiqian::app
