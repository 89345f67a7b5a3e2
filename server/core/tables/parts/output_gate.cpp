#include "server/core/tables/parts/output_gate.hpp"

#include <algorithm>

namespace weiqian::core {

void OutputGate::send(ConnectionId connection, std::string_view message) {
  if (!holding()) return context_.network.send(connection, message);
  held_.push_back({awaited_, connection, std::string(message)});
}

Future<> OutputGate::passage() {
  if (holding()) return passages_.emplace_back(awaited_, Future<>()).second;
  Future<> open;
  open.resolve();
  return open;
}

void OutputGate::hold_for(Version version) {
  if (!holding()) held_since_ = context_.timeline.now();
  awaited_ = version;
}

void OutputGate::release(Version stored) {
  stored_ = stored;
  held_since_ = context_.timeline.now();
  const auto still_held = std::ranges::find_if(held_, [&](const Held& held) { return held.version > stored; });
  std::for_each(held_.begin(), still_held,
                [&](const Held& held) { context_.network.send(held.connection, held.message); });
  held_.erase(held_.begin(), still_held);
  held_.shrink_to_fit();
  for (const auto& [version, passage] : std::exchange(passages_, {})) {
    if (version > stored) passages_.emplace_back(version, passage);
    if (version <= stored) passage.resolve();
  }
}

std::vector<ConnectionId> OutputGate::discard() {
  std::vector<ConnectionId> connections;
  for (const Held& held : std::exchange(held_, {})) connections.push_back(held.connection);
  for (const auto& [version, passage] : std::exchange(passages_, {})) {
    passage.refuse(unavailable(reasons::table_moving, "this node lost the table before it was stored"));
  }
  return connections;
}

bool OutputGate::held_up() const {
  // The wait for an ordinary write must not stop the clock, or a player could stop it by causing writes.
  constexpr Duration ordinary_write = std::chrono::milliseconds(500);
  return holding() &&
         context_.timeline.now() - held_since_ > std::min(ordinary_write, context_.settings.idle_timeout / 10);
}

void OutputGate::check_responsive() const {
  constexpr std::size_t max_held_messages = 1024;
  if (held_.size() > max_held_messages && held_up())
    throw unavailable(reasons::database_away, "the table is waiting for its storage");
}

}  // namespace weiqian::core
