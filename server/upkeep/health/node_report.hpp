#pragma once

#include "protocol/json.hpp"
#include "server/upkeep/health/host.hpp"
#include "server/upkeep/health/recent_refusals.hpp"

namespace weiqian::upkeep {

/// Something that needs the operator.
struct Warning {
  std::string code;    // A HealthWarning of the admin API.
  std::string advice;  // The cause and the cure.

  bool operator==(const Warning&) const = default;
};

/// What a server says of itself.
struct NodeReport {
  std::string name;
  std::string version;
  core::Instant started_at{};
  core::Instant reported_at{};
  bool up = true;  // Not stored: it goes by the report's age.
  bool ready = false;
  std::size_t connections = 0;
  std::size_t max_connections = 0;
  std::size_t tables = 0;
  std::size_t queued = 0;
  std::uint64_t resident_bytes = 0;  // Not stored: it is for the metrics.
  std::optional<Room> memory;
  std::optional<Room> disk;
  std::optional<Room> backup_disk;
  std::vector<Warning> warnings;
  std::vector<RefusalCount> refusals;
};

/// As the admin API shows it.
Json node_json(const NodeReport& report);

std::string stored_form(const NodeReport& report);
/// Nothing if it is damaged, or in a later release's format.
std::optional<NodeReport> read_stored_report(const std::string& text);

}  // namespace weiqian::upkeep
