#include "server/core/handlers/table_handler.hpp"

#include "protocol/json/values.hpp"
#include "server/core/handlers/request_table.hpp"

namespace weiqian::core {
namespace {

/// The `ok` comes after the request's events, and like them waits for the store.
void acknowledge(Table& table, const ReplyTo& to) {
  if (!to.re.empty()) table.gate().send(to.connection, compose("ok", to));
}

}  // namespace

Table& TableHandler::own_table(const Session& session, const request::AtTable& request) const {
  Table* table = tables_.seat_of(*session.player);
  if (table == nullptr) throw Refusal(reasons::no_seat, "you are not at a table");
  if (request.table && *request.table != table->id()) throw not_your_table();
  table->gate().check_responsive();
  return *table;
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Move& request) {
  Table& table = own_table(session, request);
  table.move(table.state().seats.of(session.player->id()), *request.message);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Start& request) {
  Table& table = own_table(session, request);
  table.state().check_host(session.player->id());
  table.close_seating(request.bots);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Kick& request) {
  Table& table = own_table(session, request);
  table.state().check_host(session.player->id());
  table.state().check_kick(request.seat, request.name);
  table.unseat(request.seat, Unseating::kicked);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::SetClock& request) {
  Table& table = own_table(session, request);
  table.state().check_host(session.player->id());
  table.set_policy(table.state().policy.with_clock(request.idle_timeout, table.state().usual_move_time));
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Ready& request) {
  Table& table = own_table(session, request);
  table.ready(*session.player, request.entropy);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Auto& request) {
  Table& table = own_table(session, request);
  table.set_auto(*session.player, request.on);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::ShowEmote& request) {
  Table& table = own_table(session, request);
  if (context_.settings.rate_limits) {
    if (const auto wait = session.emotes.take(context_.settings.emotes, context_.timeline.now())) {
      context_.observer.limited(session.reached("emote-rate"));
      throw Refusal(reasons::too_many_emotes, "too many emotes", wait);
    }
  }
  table.emote(*session.player, request.emote);
  acknowledge(table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Leave& request) {
  Table& table = own_table(session, request);
  table.leave(*session.player);
  if (table.state().over() && !table.state().worth_keeping())
    quotas_.refund_storage(session, session.usage, table_bytes);
  acknowledge(table, to);
}

Task<> TableHandler::handle(Session& session, const ReplyTo& to, const request::Hint& request) {
  const TableState& state = own_table(session, request).state();
  state.check_assistance("hint");
  const TableId id = state.id;
  const auto search = [advice = state.play.match().hint(state.seats.of(session.player->id()).front())](Stores&) {
    return to_text(advice.work_out());
  };
  const std::string fields = co_await context_.ask(Lane::search, search);
  Table* table = tables_.find(id);
  if (table == nullptr) throw not_your_table();
  // A hint shows cards, so it waits with the deal for the store.
  table->gate().send(to.connection, compose("hint", to, fields));
}

Task<> TableHandler::handle(Session& session, const ReplyTo& to, const request::Resume& request) {
  const std::optional<PlayerId> viewer = session.player->id();
  Table* table = co_await reach(to, request.table, viewer);
  if (table != nullptr) {
    const TableState& state = table->state();
    const SeatSet own = state.seats.of(*viewer);
    if (own.empty()) throw not_your_table();
    if (!state.over() && !(own & state.vacant() & state.stayers()).empty()) {
      // Their seat is played for them. Shown as theirs, it would leave them waiting for events that never come.
      const request::Watch watch{request.table, request.after};
      co_return co_await handle(session, to, watch);
    }
    table->attend(*session.player, to, request.after);
  }
  offers_.repeat(*viewer, request.table);
}

Task<> TableHandler::handle(Session& session, const ReplyTo& to, const request::Watch& request) {
  const auto check_unseated = [&] {
    if (tables_.seat_of(*session.player) != nullptr) lobby_.check_free(*session.player);
  };
  check_unseated();
  co_await placement_.check_no_seat_elsewhere(session.player->id());
  Table* table = co_await reach(to, request.table, std::nullopt);
  if (table == nullptr) co_return;
  // The queue may have seated them meanwhile.
  check_unseated();
  tables_.watch(*table, *session.player, to, request.after);
}

Task<Table*> TableHandler::reach(const ReplyTo& to, const TableId& id, const std::optional<PlayerId>& viewer) {
  co_await tables_.dormant().wake(id);
  FoundTable found;
  if (tables_.find(id) == nullptr) found = co_await placement_.locate(id);
  if (Table* table = tables_.find(id)) {
    table->gate().check_responsive();
    co_return table;
  }
  if (const auto* location = std::get_if<TableLocation>(&found)) {
    context_.network.send(to.connection, moved_message(to, *location));
  } else if (const auto* game = std::get_if<ArchivedGame>(&found)) {
    const std::string snapshot = co_await queries_.snapshot(*game, viewer);
    reply(context_, to, "table", snapshot);
  } else {
    throw no_such_table();
  }
  co_return nullptr;
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Unwatch& request) {
  Table* table = tables_.viewed_by(*session.player);
  if (table == nullptr || table == tables_.seat_of(*session.player)) {
    throw Refusal(reasons::not_watching, "you are not watching a table");
  }
  if (request.table && *request.table != table->id()) throw Refusal(reasons::other_table, "you watch another table");
  table->detach(*session.player);
  acknowledge(*table, to);
}

void TableHandler::handle(Session& session, const ReplyTo& to, const request::Overview& request) {
  const Player& player = *session.player;
  Table* const own = tables_.seat_of(player) != nullptr ? tables_.seat_of(player) : tables_.viewed_by(player);
  Table* const table = request.table ? tables_.find(*request.table) : own;
  // A game may end while the request is on its way.
  if (table == nullptr || (table != own && !table->state().over())) {
    throw Refusal(reasons::other_table, "you neither sit at nor watch that table");
  }
  table->gate().check_responsive();
  const TableState& state = table->state();
  Json fields = games::overview_fields(state.play, table->view(state.seats.of(player.id()) & state.stayers()));
  fields.update({{"table", state.id}, {"seq", table->audience().seq()}});
  table->gate().send(to.connection, compose("overview", to, to_text(fields)));
}

}  // namespace weiqian::core
