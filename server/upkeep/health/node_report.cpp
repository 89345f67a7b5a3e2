#include "server/upkeep/health/node_report.hpp"

#include <nlohmann/json.hpp>

#include "server/core/sessions/messages.hpp"

namespace weiqian::upkeep {
namespace {

constexpr int report_format = 1;

Json room_json(const std::optional<Room>& room) {
  return room ? Json{{"free_bytes", room->free_bytes}, {"total_bytes", room->total_bytes}} : Json();
}

std::optional<Room> room_in(const Json& room) {
  if (room.is_null()) return std::nullopt;
  return Room{room.at("free_bytes").get<std::uint64_t>(), room.at("total_bytes").get<std::uint64_t>()};
}

core::Instant instant_in(const Json& milliseconds) { return core::Instant(Duration(milliseconds.get<std::int64_t>())); }

/// What the two forms share.
Json figures_json(const NodeReport& report) {
  return {{"name", report.name},
          {"version", report.version},
          {"ready", report.ready},
          {"connections", report.connections},
          {"max_connections", report.max_connections},
          {"tables", report.tables},
          {"queued", report.queued},
          {"memory", room_json(report.memory)},
          {"disk", room_json(report.disk)},
          {"backup_disk", room_json(report.backup_disk)},
          {"warnings", Json::array()}};
}

}  // namespace

Json node_json(const NodeReport& report) {
  Json node = figures_json(report);
  node["up"] = report.up;
  node["started_at"] = core::format_time(report.started_at);
  node["reported_at"] = core::format_time(report.reported_at);
  for (const Warning& warning : report.warnings) node["warnings"].push_back(warning.code);
  return node;
}

std::string stored_form(const NodeReport& report) {
  Json stored = figures_json(report);
  stored["format"] = report_format;
  stored["started_at"] = report.started_at.time_since_epoch().count();
  stored["reported_at"] = report.reported_at.time_since_epoch().count();
  for (const auto& [code, advice] : report.warnings) stored["warnings"].push_back({{"code", code}, {"advice", advice}});
  stored["refusals"] = Json::array();
  for (const auto& [kind, cause, count, last_at] : report.refusals) {
    stored["refusals"].push_back(
        {{"kind", kind}, {"cause", cause}, {"count", count}, {"last_at", last_at.time_since_epoch().count()}});
  }
  return core::to_text(stored);
}

std::optional<NodeReport> read_stored_report(const std::string& text) try {
  const Json stored = Json::parse(text);
  if (stored.at("format") != report_format) return std::nullopt;
  NodeReport report{.name = stored.at("name").get<std::string>(),
                    .version = stored.at("version").get<std::string>(),
                    .started_at = instant_in(stored.at("started_at")),
                    .reported_at = instant_in(stored.at("reported_at")),
                    .ready = stored.at("ready").get<bool>(),
                    .connections = stored.at("connections").get<std::size_t>(),
                    .max_connections = stored.at("max_connections").get<std::size_t>(),
                    .tables = stored.at("tables").get<std::size_t>(),
                    .queued = stored.at("queued").get<std::size_t>(),
                    .memory = room_in(stored.at("memory")),
                    .disk = room_in(stored.at("disk")),
                    .backup_disk = room_in(stored.at("backup_disk"))};
  for (const Json& warning : stored.at("warnings")) {
    report.warnings.push_back({warning.at("code").get<std::string>(), warning.at("advice").get<std::string>()});
  }
  for (const Json& refusal : stored.at("refusals")) {
    report.refusals.push_back({refusal.at("kind").get<std::string>(), refusal.at("cause").get<std::string>(),
                               refusal.at("count").get<std::uint64_t>(), instant_in(refusal.at("last_at"))});
  }
  return report;
} catch (const Json::exception&) {
  return std::nullopt;
}

}  // namespace weiqian::upkeep
