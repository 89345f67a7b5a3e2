#pragma once

#include "server/store/repositories/control_events.hpp"
#include "server/store/sql/postgres.hpp"

namespace weiqian::store {

/// Announces each of the node's tables that the operator has marked for ending, and any change in how many are set
/// aside.
class TableWatch {
 public:
  void look(Database& live, NodeId node, const Announce& announce);

 private:
  std::size_t set_aside_ = 0;
};

/// For a single server, which may have died between hearing of a ban and storing the forfeit.
void announce_banned_seats(Database& live, Database& players, const Announce& announce);

/// Hears a server's news from PostgreSQL. It is also the one part that calls on PostgreSQL while that is away, and so
/// the one that finds it back.
class ControlListener {
 public:
  /// `prepare` is run each time that PostgreSQL has been away, before anything else may use it.
  ControlListener(PostgresLink& link, PostgresSession session, NodeId node, Announce announce,
                  std::function<void()> prepare);

  /// Fixes where reading begins, if PostgreSQL is up.
  void begin();
  /// Waits briefly for news, and announces it.
  void listen();

 private:
  bool hear(const std::string& payload);

  PostgresLink& link_;
  PostgresDatabase database_;
  NodeId node_;
  Announce announce_;
  std::function<void()> prepare_;
  ControlReader reader_;
  TableWatch tables_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace weiqian::store
