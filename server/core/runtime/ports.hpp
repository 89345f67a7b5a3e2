#pragma once

// Everything that the core does to the world. No port calls back into the core before it has returned.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "games/kit/ending.hpp"
#include "protocol/refusal.hpp"
#include "server/core/storage/stores.hpp"

namespace weiqian::core {

/// Never used twice in a process.
using ConnectionId = std::uint64_t;

/// Both calls ignore a connection that has gone.
class Network {
 public:
  virtual ~Network() = default;
  virtual void send(ConnectionId connection, std::string_view message) = 0;
  /// Closes after what was sent. The core has forgotten the connection, and ignores later input from it.
  virtual void close(ConnectionId connection, CloseCode code, std::string_view reason) = 0;
};

/// Each lane has its own thread and queue, so that a leaderboard never delays a write.
enum class Lane : std::uint8_t { journal, players, reads, cluster, passwords, search, jwks, admin, tournaments };

constexpr auto names_of(Lane /*tag*/) {
  return std::to_array<std::string_view>(
      {"journal", "players", "reads", "cluster", "passwords", "search", "jwks", "admin", "tournaments"});
}

class Workers {
 public:
  virtual ~Workers() = default;
  /// Runs `work` off the loop, then has `done` passed to Server::completed() exactly once. `succeeded` is false if the
  /// lane was full, or `work` threw or was given up on. Outside the journal lane, that takes a few seconds at most.
  /// One owner's jobs run in order, and owners take turns. An owner is an address, or empty for the server itself.
  virtual void submit(Lane lane, std::string_view owner, std::function<void(Stores&)> work,
                      std::function<void(bool succeeded)> done) = 0;
};

/// Safe to call from any thread.
class Secrets {
 public:
  virtual ~Secrets() = default;
  virtual void fill_random(std::span<std::uint8_t> bytes) = 0;
  /// These two are slow.
  virtual std::string hash_password(const std::string& password) = 0;
  virtual bool check_password(const std::string& hash, const std::string& password) = 0;
};

/// What a JWT says, once its signature and its terms have been checked.
struct JwtClaims {
  std::string subject;
  std::string name;  // As given, so perhaps empty or not fit for use.
  Instant expires_at{};
};

/// Checks the JWTs of the operator's site. Safe to call from any thread.
class JwtVerifier {
 public:
  virtual ~JwtVerifier() = default;
  /// Quick. Nothing if its key is not among those that have been fetched. Throws a `bad_token` Refusal.
  virtual std::optional<JwtClaims> verify(const std::string& jwt, Instant now) = 0;
  /// Slow. Fetches the keys, unless that has been tried too often lately. Returns whether the last try succeeded.
  virtual bool fetch_keys() = 0;
};

struct LogEntry {
  enum class Level : std::uint8_t { debug, info, warning, error };

  Level level = Level::info;
  std::string_view message;
  std::string_view table;
  std::string_view player;
  std::string_view address;
  std::string_view name;
};

/// In these two, what is not known stays empty.
struct LimitReached {
  std::string_view setting;
  std::string_view address;
  std::string_view name;    // The player's.
  std::string_view advice;  // For the operator, where raising the setting is not the cure.
};

/// Someone gave a secret that does not let them in.
struct Denial {
  enum class Cause : std::uint8_t { wrong_password, unknown_username, banned, unknown_token, wrong_code, bad_jwt };

  Cause cause = Cause::wrong_password;
  std::string_view address;
  std::string_view name;  // Never an unknown username, which may be a password typed in the wrong field.
};

/// Logs and metrics.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void log(const LogEntry& entry) = 0;
  virtual void moved(std::string_view game) = 0;
  virtual void ended(std::string_view game, games::Ending ending) = 0;
  virtual void forfeited(std::string_view game, LeaveReason reason) = 0;
  virtual void refused(ErrorCode code) = 0;
  virtual void waited(std::string_view game, Duration wait) = 0;
  /// These two are logged, with a throttle.
  virtual void limited(const LimitReached& limit) = 0;
  virtual void denied(const Denial& denial) = 0;
};

struct Ports {
  Network& network;
  Workers& workers;
  Secrets& secrets;
  Observer& observer;
  JwtVerifier* jwts = nullptr;  // Null if the server takes none.
};

}  // namespace weiqian::core
