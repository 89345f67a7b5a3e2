#pragma once

#include "server/core/storage/records/tables.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// Why a table will get nowhere by itself.
struct Stuck {
  /// A table's server finds out the first two, and stores them.
  enum class Cause : std::uint8_t { not_started, no_move, no_server, unplayable };

  Cause cause = Cause::not_started;
  std::optional<core::Instant> since;
  SeatSet awaited;

  bool operator==(const Stuck&) const = default;
};

constexpr auto names_of(Stuck::Cause /*tag*/) {
  return std::to_array<std::string_view>({"not_started", "no_move", "no_server", "unplayable"});
}

struct LiveTable {
  core::TableId id;
  std::string game;
  std::string mode;
  std::optional<std::string> code;
  std::vector<core::PlayerId> seated;
  std::string node;  // The owner's URL in a cluster, else empty.
  core::Instant opened_at{};
  std::optional<Stuck> stuck;
  /// Why no server could play it, if it is set aside. Its players are then free to sit elsewhere.
  std::optional<std::string> set_aside;
};

enum class TableFate : std::uint8_t { live, set_aside, ended, finished };

/// Oldest first.
std::vector<LiveTable> live_tables(Admin& admin);
/// Those that have not been ended.
std::vector<LiveTable> set_aside_tables(Admin& admin);
/// One of either, by its id or its code. Throws if there is none.
LiveTable find_live_table(Admin& admin, const std::string& id_or_code);
/// Of those that are still live or set aside.
std::map<core::TableId, std::string> headers_of(Admin& admin, const std::vector<core::TableId>& tables);
/// Its epoch and its moves may be behind.
std::optional<core::StoredTable> stored_table(Admin& admin, const core::TableId& table);

/// Has the table's server start it, if one is running.
void order_start(Admin& admin, const LiveTable& table, std::size_t bots);
/// Has the table's server end it with no result: now, or when it next runs. One that is set aside is never tried again.
void order_end(Admin& admin, const LiveTable& table);
/// For a table that order_end() has taken. It is `finished` if it came to a result first.
TableFate fate_of(Admin& admin, const core::TableId& table);

struct StuckReport {
  core::TableId table;
  core::Epoch epoch = 0;
  std::optional<Stuck> stuck;  // Nothing if it no longer is.

  bool operator==(const StuckReport&) const = default;
};

void report_stuck(Admin& admin, const std::vector<StuckReport>& reports);

}  // namespace weiqian::store
