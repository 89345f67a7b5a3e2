#include "server/core/handlers/dispatcher.hpp"

#include <fmt/core.h>

#include "protocol/json/values.hpp"

namespace weiqian::core {
namespace {

constexpr std::size_t max_backlog_messages = 128;
constexpr std::size_t max_backlog_bytes = 65'536;
constexpr Rate tolerated_excess{100, std::chrono::seconds(10)};
constexpr Rate prompt_move_rate{10, std::chrono::seconds(1)};
constexpr std::size_t short_message_bytes = 256;

LoopShare::Time time_for_long_message(std::string_view text) {
  return LoopShare::Time(terms_of<request::Create>.cost.loop_us + text.size() / 10);
}

bool backlog_is_full(const Session& session) {
  std::size_t bytes = 0;
  for (const std::string& text : session.backlog) bytes += text.size();
  return session.backlog.size() >= max_backlog_messages || bytes >= max_backlog_bytes;
}

bool must_wait(const Session& session) { return session.pending >= static_cast<int>(Ordering::exclusive); }

void check_access(const Session& session, Access access) {
  if (access == Access::signed_in && !session.player) throw not_signed_in();
  if (access == Access::signed_out && session.player) {
    throw Refusal(reasons::already_signed_in, "this connection is already signed in");
  }
}

}  // namespace

void Dispatcher::receive(ConnectionId connection, std::string_view text) {
  Session* session = sessions_.find(connection);
  if (session == nullptr) return;
  if (context_.settings.rate_limits) {
    if (const auto wait = session->messages.take(context_.settings.messages, context_.timeline.now())) {
      return turn_away(*session, text, *wait);
    }
  }
  if (!must_wait(*session)) return handle(*session, text);
  if (backlog_is_full(*session)) return turn_away(*session, text, std::chrono::seconds(1));
  session->backlog.emplace_back(text);
}

void Dispatcher::turn_away(Session& session, std::string_view text, Duration retry_in) {
  context_.observer.limited(session.reached("message-rate"));
  if (session.excess.take(tolerated_excess, context_.timeline.now())) {
    return sessions_.close(session.id, CloseCode::policy, "too many messages");
  }
  ReplyTo to{session.id};
  try {
    // Finding the `id` of a long one would cost what the refusal is to save.
    if (text.size() <= 4 * short_message_bytes) to.re = request::read_id(request::parse_object(text));
  } catch (const Refusal&) {
    // The rate is the first thing wrong with it.
  }
  refuse(context_, to, Refusal(reasons::too_many_messages, "too many messages on this connection", retry_in));
}

void Dispatcher::handle(Session& session, std::string_view text, bool had_turn) {
  const auto put_off = [&](LoopShare::Time time) { spawn(session, await_turn(session, std::string(text), time)); };
  if (!had_turn && text.size() > short_message_bytes) {
    // Reading it takes time too, so it cannot be read first to see what it costs.
    if (const LoopShare::Time time = time_for_long_message(text); !loop_.try_take(time)) return put_off(time);
    had_turn = true;
  }

  ReplyTo to{session.id};
  try {
    const Json message = request::parse_object(text);
    to.re = request::read_id(message);
    if (const int depth = context_.settings.max_message_depth; !request::nests_within(message, depth)) {
      context_.observer.limited(session.reached("max-message-depth"));
      throw Refusal(reasons::too_deep, fmt::format("the message nests more than {} deep", depth));
    }
    std::visit(
        [&]<typename Request>(const Request& request) {
          constexpr Terms terms = terms_of<Request>;
          if (!had_turn && !may_go_now(session, terms)) return put_off(LoopShare::Time(terms.cost.loop_us));
          admit(session, terms);
          route(session, to, request);
        },
        request::read(message, [this](std::string_view type) { return context_.registry->is_move(type); }));
  } catch (const Refusal& refusal) {
    refuse(context_, to, refusal);
  }
}

bool Dispatcher::may_go_now(Session& session, const Terms& terms) {
  if (!context_.settings.rate_limits) return true;
  if (terms.priority == Priority::move && !session.prompt_moves.take(prompt_move_rate, context_.timeline.now())) {
    return true;
  }
  return loop_.try_take(LoopShare::Time(terms.cost.loop_us));
}

Task<> Dispatcher::await_turn(Session& session, std::string text, LoopShare::Time time) {
  const ConnectionId connection = session.id;
  session.pending += static_cast<int>(Ordering::exclusive);
  co_await loop_.wait_for(session.address, time);
  session.pending -= static_cast<int>(Ordering::exclusive);
  handle(session, text, true);
  handle_backlog(connection);
}

void Dispatcher::spawn(const Session& session, Task<> task) {
  const auto wanted = [this, id = session.id] { return !context_.stopping && sessions_.find(id) != nullptr; };
  tasks_.spawn(std::move(task), wanted, session.address);
}

void Dispatcher::admit(Session& session, const Terms& terms) {
  check_access(session, terms.access);
  if (!context_.settings.rate_limits) return;
  if (terms.priority == Priority::optional) quotas_.check(session, session.usage, terms.cost);
  // Work is done and a reply is sent whatever the outcome, but only a request that is accepted stores anything.
  Cost spent = terms.cost;
  spent.bytes_stored = 0;
  quotas_.charge(session, session.usage, spent);
}

void Dispatcher::accepted(Session& session, const Terms& terms) {
  if (!context_.settings.rate_limits) return;
  quotas_.charge(session, session.usage, {.bytes_stored = terms.cost.bytes_stored});
  if (terms.priority == Priority::move) session.messages.give_back(context_.settings.messages);
}

template <std::size_t index, typename Request>
void Dispatcher::route(Session& session, const ReplyTo& to, const Request& request) {
  auto& handler = std::get<index>(handlers_);
  if constexpr (!requires { handler.handle(session, to, request); }) {
    route<index + 1>(session, to, request);
  } else if constexpr (std::is_void_v<decltype(handler.handle(session, to, request))>) {
    handler.handle(session, to, request);
    accepted(session, terms_of<Request>);
  } else {
    spawn(session, see_through(handler, session, to, request));
  }
}

template <typename Handler, typename Request>
Task<> Dispatcher::see_through(Handler& handler, Session& session, ReplyTo to, Request request) {
  constexpr int weight = static_cast<int>(terms_of<Request>.ordering);
  session.pending += weight;
  try {
    co_await handler.handle(session, to, request);
    accepted(session, terms_of<Request>);
  } catch (const Refusal& refusal) {
    refuse(context_, to, refusal);
  }
  session.pending -= weight;
  handle_backlog(to.connection);
}

void Dispatcher::handle_backlog(ConnectionId connection) {
  // Any request may close the connection, so it is looked up afresh each time.
  Session* session = nullptr;
  while ((session = sessions_.find(connection)) != nullptr && !must_wait(*session) && !session->backlog.empty()) {
    const std::string text = std::move(session->backlog.front());
    session->backlog.pop_front();
    handle(*session, text);
  }
}

}  // namespace weiqian::core
