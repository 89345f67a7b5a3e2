#pragma once

// How control events pass between processes. What must arrive is a row of `bulletins`; PostgreSQL's notifications only
// say when to look, or carry news that a node can do without.

#include "server/core/storage/control_event.hpp"
#include "server/store/repositories/tables/move_log.hpp"

namespace weiqian::store {

using Announce = std::function<void(core::ControlEvent)>;

enum class ControlKind : std::uint8_t {
  notice,
  renamed,
  removed,
  signed_out,
  roll_call,
  present,
  start_table,
  live_settings,
  tournament
};

constexpr auto names_of(ControlKind /*tag*/) {
  return std::to_array<std::string_view>({"notice", "renamed", "removed", "signed_out", "roll_call", "present",
                                          "start_table", "live_settings", "tournament"});
}

struct PostedEvent {
  ControlKind kind = ControlKind::notice;
  core::PlayerId player;  // Or the table.
  std::string body;
  NodeId origin = no_node;  // A member does not hear its own.
};

/// Posts in the caller's transaction, and returns the event's id.
std::int64_t post_control_event(Database& database, const PostedEvent& event, core::Instant now);

/// Reads each event once, in order.
class ControlReader {
 public:
  ControlReader(NodeId node, core::Instant started) : node_(node), started_(started) {}

  /// Announces those posted since the last call, or since the start. The first call adds those about players that no
  /// server has heard, since a stored table may still seat such a player and remember their tokens.
  /// It announces the LiveSettings at first too, and after each change; and at first each tournament that is under way.
  void read(Database& database, const Announce& announce);

 private:
  NodeId node_;
  core::Instant started_;
  std::optional<std::int64_t> last_read_;
  bool settings_outdated_ = true;
};

/// A notification's payload is its sender's id, one of these words, and perhaps more, separated by spaces.
namespace notify {
inline constexpr const char* channel = "weiqian";
inline constexpr const char* posted = "posted";
inline constexpr const char* changed = "changed";
inline constexpr const char* signed_in = "signed_in";  // Then the player and the number.
inline constexpr const char* seated = "seated";        // Then the table, its URL and its players.
inline constexpr const char* delivered = "delivered";  // Then the table and its players.

/// Sent when the caller's transaction commits. Does nothing on SQLite, which is polled.
void send(Database& database, NodeId sender, const std::vector<std::string>& messages);
}  // namespace notify

}  // namespace weiqian::store
