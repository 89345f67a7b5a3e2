#pragma once

#include "tests/simulation/visitors/heard_table.hpp"
#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

/// A client that knows only the public protocol, checks all that it hears, and behaves badly during the storm.
///
/// visitor.cpp has its connection and what it hears; visitor_choices.cpp has what it asks for.
class Visitor {
 public:
  explicit Visitor(World& world);

  /// It stays connected until then, and asks for no table.
  void idle_until(Instant time) { idle_until_ = time; }
  void step_out(Duration length);
  void forget_tables();

  bool is_at_rest() const { return welcomed_ && seat_.empty() && !queued_ && pending_.empty(); }
  bool has_gone() const { return gone_; }

 private:
  struct Pending {
    Json request;
    Instant sent_at{};
  };
  /// Where a table's events have got to on this connection.
  struct Stream {
    std::uint64_t seq = 0;
    std::uint64_t replayed_to = 0;
  };

  void wake_in(Duration wait);
  void wake();
  void connect();
  /// Without a `goodbye`, what is on its way is lost, and the server learns late.
  void disconnect(bool goodbye);
  void send(Json request);
  bool has_waited_too_long(Instant since, Duration patience, const std::string& what);

  void hear(const Sent& message);
  void hear_reply(const std::string& type, const Json& reply, const Json& request);
  void hear_welcome(const Json& welcome);
  void hear_tournament(const Json& news);
  void hear_snapshot(const Json& snapshot);
  void hear_event(const Sent& event);
  void hear_error(const std::string& code, const Json& request);
  void take_stock(const core::TableId& id, const HeardTable& table);

  bool misbehave();
  void choose();
  /// Returns whether it is to ask for no table of its own just now.
  bool follow_tournament();
  void ask_for_table();
  void create_table(bool long_game);
  void ask_for_events(const char* type, const core::TableId& table);
  void act_at(const HeardTable& table);
  void wait_for_start(const HeardTable& table);
  void act_as_host(const HeardTable& table);
  std::optional<Json> move_at(const HeardTable& table);
  std::optional<Json> move_in_thirteen(const HeardTable& table);
  void send_to_table(Json request);
  void take_leave();
  bool stormy() const { return world_.phase == World::Phase::storm; }

  World& world_;
  Simulator& simulator_;
  Luck& luck_;
  std::optional<Instant> wakes_at_;
  Instant not_before_{};
  Instant idle_until_{};
  bool gone_ = false;

  core::PlayerId player_;
  std::string token_;
  core::TableId seat_;
  core::TableId last_table_;
  std::map<core::TableId, HeardTable> tables_;
  std::string entered_code_;
  Json news_;  // The last `tournament`.
  std::string next_url_;
  std::vector<Json> retries_;
  std::size_t totals_heard_ = 0;

  // These end with the connection.
  std::shared_ptr<Link> link_;
  bool welcomed_ = false;
  std::weak_ptr<Process> welcomed_by_;
  std::optional<Instant> queued_;
  Instant last_heard_{};
  std::int64_t requests_ = 0;
  std::map<std::int64_t, Pending> pending_;
  std::map<core::TableId, Stream> streams_;
  core::TableId sent_to_;           // The last table that it resumed on a tournament's word.
  std::set<core::TableId> offers_;  // By the finished game.
};

}  // namespace weiqian::simulation
