#include "server/admin/tables.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/routes/replies.hpp"
#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {
namespace {

std::string_view status_text(const TableSummary& table) {
  if (table.stored.set_aside) return "set_aside";
  return table.outline.waiting() ? "waiting" : "playing";
}

std::optional<ObjectText> stuck_text(const std::optional<store::Stuck>& stuck) {
  if (!stuck) return std::nullopt;
  return ObjectText()
      .add("cause", name_of(stuck->cause))
      .add("since", time_text(stuck->since))
      .add("waiting_for", stuck->awaited);
}

/// Who is connected, and when it last moved, is known only of a table in this node's memory.
ObjectText table_text(const core::Services& services, const TableSummary& table) {
  const store::LiveTable& stored = table.stored;
  const core::Table* here = services.tables.find(stored.id);
  const core::Seating& seats = here != nullptr ? here->state().seats : table.outline.seats;
  const auto seat_text = [&](Seat number) {
    const core::Occupant& seat = seats[number];
    const bool stays = !seat.player || (here != nullptr ? here->state().stayers().contains(number)
                                                        : std::ranges::count(stored.seated, *seat.player) > 0);
    ObjectText fields;
    fields.add("seat", number).add("player", seat.player).add("name", seat.name).add("bot", !seat.player);
    fields.add("left", !stays).add("connected", here != nullptr ? std::optional(seat.connected) : std::nullopt);
    return fields;
  };
  std::optional<Duration> idle;
  if (here != nullptr) idle = services.context.timeline.wall() - here->active_at();
  ObjectText fields;
  fields.add("id", stored.id).add("code", stored.code).add("game", stored.game).add("mode", stored.mode);
  fields.add("status", status_text(table)).add("tournament", table.outline.tournament);
  fields.add("opened_at", core::format_time(stored.opened_at))
      .add("idle_ms", idle)
      .add("node", unless_empty(stored.node));
  fields.add_each("seats", seats.all(), seat_text).add("stuck", stuck_text(stored.stuck));
  return fields;
}

net::Response obeyed_response(bool obeyed) { return api::empty_response(obeyed ? 204 : 202); }

}  // namespace

Answer list_live_tables(Call& call, Facilities& facilities) {
  const TableQuery query{search_text(call), call.flag("stuck"), page_asked(call)};
  const auto find = [query](store::Admin& admin) { return find_tables(admin, query); };
  const TablePage page = co_await facilities.ask(call, find);
  const auto text_of = [&call](const TableSummary& table) { return table_text(call.services, table); };
  co_return api::json_response(page_text(page, text_of).add("total", page.total).add("stuck", page.stuck).take());
}

Answer show_live_table(Call& call, Facilities& facilities) {
  const auto find = [which = call.parameter("table")](store::Admin& admin) { return find_table(admin, which); };
  const TableSummary table = co_await facilities.ask(call, find);
  co_return api::json_response(table_text(call.services, table).take());
}

Answer start_live_table(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"bots"});
  const auto bots = static_cast<std::size_t>(Fields(body).optional_integer("bots", 0, max_seats).value_or(0));
  const auto start = [which = call.parameter("table"), bots,
                      registry = call.services.context.registry](store::Admin& admin) {
    return start_table(admin, *registry, store::find_live_table(admin, which), bots);
  };
  const bool started = co_await facilities.ask(call, start);
  co_return obeyed_response(started);
}

Answer end_live_table(Call& call, Facilities& facilities) {
  api::check_known_fields(call.body(), {});
  const auto end = [which = call.parameter("table")](store::Admin& admin) {
    return end_table(admin, store::find_live_table(admin, which));
  };
  const store::TableFate fate = co_await facilities.ask(call, end);
  co_return obeyed_response(fate != store::TableFate::live);
}

}  // namespace weiqian::admin
