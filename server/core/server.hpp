#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/runtime/ports.hpp"
#include "server/core/runtime/settings.hpp"
#include "server/core/storage/control_event.hpp"
#include "server/core/tournaments/tournament_gauges.hpp"

namespace weiqian::games {
class Registry;
}

namespace weiqian::core {

struct Services;

struct Gauges {
  std::map<std::pair<std::string, Mode>, std::size_t> tables;  // In play, by game and mode.
  std::map<std::string, std::size_t> queued;                   // By game.
  std::size_t players = 0;
  std::size_t unsaved_tables = 0;
  std::size_t dormant_tables = 0;
  std::size_t waiting_requests = 0;  // For a turn at the loop.
  std::size_t tables_set_aside = 0;
  TournamentGauges tournaments;
};

/// The whole server with the world left out: inputs come in with the time, and effects go out through the ports.
/// Deadlines that are due fire before each input, so a move and its timeout never both apply. One thread uses it.
class Server {
 public:
  /// How long stop() waits for the store. It leaves the process time to close its sockets within five seconds.
  static constexpr Duration stop_deadline = std::chrono::milliseconds(3500);

  /// `tables` are from TableStore::reopen_tables(). One whose record does not replay is logged and set aside.
  Server(Settings settings, const games::Registry& registry, Ports ports, std::vector<StoredTable> tables, Instant now);
  ~Server();

  /// `address` is what per-address limits count by.
  void opened(Instant now, ConnectionId connection, std::string_view address);
  void received(Instant now, ConnectionId connection, std::string_view message);
  void closed(Instant now, ConnectionId connection);
  void completed(Instant now, const std::function<void(bool)>& done, bool succeeded);
  void announced(Instant now, const ControlEvent& event);
  void advance(Instant now);
  /// The process did not run for this long, which must not count against players. Call it before the next input.
  void stalled(Duration gap);
  /// The system's clock has been set, and is this far ahead of the time that comes with inputs. No deadline moves.
  void set_wall_offset(Duration offset);
  /// `public_url` and the games must be as before. Tables keep their rules, and their time for a move.
  void reload(Instant now, Settings settings, const games::Registry& registry);

  /// They last as long as the server.
  Services services();

  /// Stores or hands over every table and closes every connection with 1001. Then stopped() turns true.
  void stop(Instant now);
  bool stopped() const;
  /// Whether the stop has stored every table. If it ends without, they resume as after a crash.
  bool stored_everything() const;

  /// When advance() may next have work. Any input may bring it forward.
  std::optional<Instant> next_deadline() const;
  /// False while stopping, full, unable to store, or without a lease.
  bool takes_players() const;
  Gauges gauges() const;
  /// Throws std::logic_error if the core's own books disagree. For tests: it walks everything.
  void check_invariants() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace weiqian::core
