#pragma once

#include <tuple>

#include "server/core/handlers/account_handler.hpp"
#include "server/core/handlers/query_handler.hpp"
#include "server/core/handlers/request_table.hpp"
#include "server/core/handlers/seating_handler.hpp"
#include "server/core/handlers/table_handler.hpp"
#include "server/core/handlers/tournament_handler.hpp"
#include "server/core/sessions/loop_share.hpp"

namespace weiqian::core {

/// Takes each WebSocket message to the handler of its type, on the terms of request_table.hpp, and answers a Refusal.
///
/// A handler that has to wait returns a Task. That is dropped if its session ends, so it may keep the Session&.
class Dispatcher {
 public:
  using Handlers = std::tuple<AccountHandler, SeatingHandler, TableHandler, TournamentHandler, QueryHandler>;

  Dispatcher(Context& context, SessionRegistry& sessions, Quotas& quotas, LoopShare& loop, Handlers handlers)
      : context_(context), sessions_(sessions), quotas_(quotas), loop_(loop), handlers_(std::move(handlers)) {}

  void receive(ConnectionId connection, std::string_view text);

 private:
  void turn_away(Session& session, std::string_view text, Duration retry_in);
  /// Unless it has `had_turn`, a message may be put off until its address has a turn at the loop.
  void handle(Session& session, std::string_view text, bool had_turn = false);
  bool may_go_now(Session& session, const Terms& terms);
  Task<> await_turn(Session& session, std::string text, LoopShare::Time time);
  void spawn(const Session& session, Task<> task);
  void admit(Session& session, const Terms& terms);
  void accepted(Session& session, const Terms& terms);
  void handle_backlog(ConnectionId connection);
  template <std::size_t index = 0, typename Request>
  void route(Session& session, const ReplyTo& to, const Request& request);
  template <typename Handler, typename Request>
  Task<> see_through(Handler& handler, Session& session, ReplyTo to, Request request);

  Context& context_;
  SessionRegistry& sessions_;
  Quotas& quotas_;
  LoopShare& loop_;
  Handlers handlers_;
  TaskScope tasks_{context_.owner};
};

}  // namespace weiqian::core
