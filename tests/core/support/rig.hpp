#pragma once

#include <deque>
#include <set>

#include "games/bundled.hpp"
#include "games/kit/registry.hpp"
#include "protocol/json/values.hpp"
#include "server/core/server.hpp"
#include "tests/core/support/fakes.hpp"
#include "tests/core/support/memory_store.hpp"

namespace weiqian::test {

class Rig;

/// A connection to the rig's server, and all that it has heard.
struct Peer {
  /// Sends a message, and lets the server and its workers finish with it.
  void send(const Json& message);
  void send_text(std::string_view text);
  /// Sends a request with an id, and returns its reply.
  Json ask(Json request);
  /// The error code that a request gets, or else its reply's type.
  std::string outcome(const Json& request);
  void drop();

  std::vector<Json> all(std::string_view type) const;
  /// Throws if there was none.
  Json last(std::string_view type) const;
  bool heard(std::string_view type) const { return !all(type).empty(); }

  Rig& rig;
  core::ConnectionId connection;
  std::vector<Json> inbox;
  std::optional<CloseCode> closed;
  std::string id;
  std::string token;
};

/// The real core on a simulated clock, with a store in memory and workers that a test can stop or break.
class Rig final : core::Network, core::Workers {
 public:
  explicit Rig(core::Settings initial = {});

  Peer& connect(std::string_view address = "192.0.2.1");
  Peer& guest(const std::string& name);
  /// A new connection for the same player.
  Peer& again(const Peer& before);
  /// Guests who have queued for one table and, unless told otherwise, have begun its game. Their seats are in order.
  std::vector<Peer*> online_table(std::size_t seats, const std::string& game = "weiqian", bool ready = true);

  /// Moves the clock on, stopping at each deadline on the way.
  void pass(Duration time);
  /// Runs what can be run without the clock moving, but for the moment that a commit is put off.
  void settle();
  /// Loses everything but the store.
  void crash_and_restart();

  core::Settings settings;
  games::Registry registry{games::bundled()};
  MemoryStore store;
  core::ApiStore* api = nullptr;
  QuietObserver observer;
  std::set<core::Lane> stuck_lanes;
  std::set<core::Lane> failing_lanes;
  core::Instant now = core::Instant(std::chrono::hours(500'000));
  std::unique_ptr<core::Server> server;

 private:
  struct Job {
    core::Lane lane;
    std::function<void(core::Stores&)> work;
    std::function<void(bool)> done;
  };

  void send(core::ConnectionId connection, std::string_view message) override;
  void close(core::ConnectionId connection, CloseCode code, std::string_view reason) override;
  void submit(core::Lane lane, std::string_view owner, std::function<void(core::Stores&)> work,
              std::function<void(bool)> done) override;
  void run_jobs();

  SeededSecrets secrets_{1};
  std::deque<Peer> peers_;
  std::deque<Job> jobs_;
};

/// The seat that a Weiqian table waits for, as this peer last heard.
Json next_throw(const Peer& peer);
/// Throws for whoever is next until the game is over, or for so many throws.
void throw_in_turn(const std::vector<Peer*>& seats, int throws = 100'000);

}  // namespace weiqian::test
