#pragma once

// A PostgreSQL database serves one single server or one cluster. A single server keeps its seats to itself, so beside
// any other server a player could hold two. This is the decision; occupancy.hpp carries it out in SQL.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/vocabulary.hpp"

namespace weiqian::store {

/// A server that has a claim or a lease on the database, and may have died since.
struct Occupant {
  enum class Kind : std::uint8_t { single_server, node };

  Kind kind = Kind::single_server;
  std::string id;
  std::string place;       // For the operator.
  std::int64_t pulse = 0;  // Changes with each heartbeat or renewal.
  bool leased = false;     // A node's lease has not run out.
};

/// One attempt to be let in. It is told who occupies the database, and answers what to do before the next look.
///
/// It counts its waits and reads no clock. So the time in which the database answers nobody is not held against an
/// occupant, who could show no pulse then.
class OccupancyCheck {
 public:
  static constexpr Duration beat_period = std::chrono::seconds(1);
  static constexpr Duration claim_lapses_after = 5 * beat_period;
  static constexpr Duration between_looks{100};

  /// A single server must take or renew its claim in one statement, and look again if another was quicker.
  struct Enter {};
  /// For `between_looks`.
  struct Wait {};
  /// Only if its pulse is still the same.
  struct Evict {
    Occupant dead;
  };
  struct Refuse {
    std::string cause;
  };
  using Action = std::variant<Enter, Wait, Evict, Refuse>;

  /// `lease` is that of a cluster's nodes. A claim with the same `id` is the server's own, from before a restart.
  static OccupancyCheck of_single_server(std::string id, Duration lease) { return {std::move(id), lease}; }
  static OccupancyCheck of_node() { return {std::nullopt, std::nullopt}; }
  /// For one that needs every server to be stopped.
  static OccupancyCheck of_command(Duration lease) { return {std::nullopt, lease}; }

  Action next(std::vector<Occupant> occupants);

 private:
  OccupancyCheck(std::optional<std::string> own_claim, std::optional<Duration> lease)
      : own_claim_(std::move(own_claim)), lease_(lease) {}

  std::optional<std::string> own_claim_;
  std::optional<Duration> lease_;  // None if nodes are not in the way.
  std::optional<std::vector<Occupant>> last_seen_;
  Duration waited_{};
};

}  // namespace weiqian::store
