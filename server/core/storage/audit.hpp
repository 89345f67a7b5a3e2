#pragma once

// The audit log: what the operator, and whoever holds a key, has done.

#include <string>

#include "server/core/runtime/time.hpp"

namespace weiqian::core {

struct Actor {
  enum class Via : std::uint8_t { command, admin_key, backend_key };

  std::string name;  // The key's, or the system's user who ran the command.
  Via via = Via::command;
};

constexpr auto names_of(Actor::Via /*tag*/) {
  return std::to_array<std::string_view>({"command", "admin_key", "backend_key"});
}

/// No part of it may hold a password or a key.
struct Action {
  std::string name;            // One of `AuditAction` in protocol/admin/audit.json.
  std::string target;          // The id of the player, table or tournament, if there is one.
  std::string target_name;     // As it was then. Erasing a player erases this and `details` where they are the target.
  std::string details = "{}";  // The text of a JSON object.
  bool failed = false;         // It was ordered, and did not come about. What is refused is not logged at all.
};

struct AuditEntry {
  Actor actor;
  Action action;
  Instant at{};
};

}  // namespace weiqian::core
