#include "server/admin/tables.hpp"

#include <fmt/format.h>

#include "server/app/commands/command.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/core/sessions/messages.hpp"

namespace weiqian::app {
namespace {

std::string names_at(const core::Seating& seats, SeatSet which) {
  std::vector<std::string> names;
  for (const Seat seat : which& seats.all()) names.push_back(printable(seats[seat].name));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string stuck_particulars(const admin::TableSummary& table) {
  const std::optional<store::Stuck>& stuck = table.stored.stuck;
  if (!stuck) return "";
  if (!stuck->since) return " STUCK: no server has it";
  return fmt::format(" STUCK: waiting since {} for {} to {}", core::format_time(*stuck->since),
                     names_at(table.outline.seats, stuck->awaited),
                     stuck->cause == store::Stuck::Cause::not_started ? "start it" : "move");
}

void list_tables(const Invocation& call) {
  constexpr std::string_view row = "{:<26} {:<9} {:<8} {:<7} {:<21} {}{}\n";
  store::Admin store = admin_for(call);
  const std::vector<admin::TableSummary> tables = admin::summarise(store, store::live_tables(store));
  fmt::print(row, "TABLE", "GAME", "MODE", "CODE", "OPENED", "PLAYERS", "");
  for (const admin::TableSummary& table : tables) {
    const store::LiveTable& stored = table.stored;
    // After the columns of release 1.0.0, which scripts may count on.
    const std::string more =
        fmt::format("{} ({}){}", stored.node.empty() ? "" : " on " + printable(stored.node),
                    names_at(table.outline.seats, table.outline.seats.all()), stuck_particulars(table));
    fmt::print(row, stored.id, stored.game, stored.mode, stored.code.value_or("-"), core::format_time(stored.opened_at),
               fmt::join(stored.seated, ","), more);
  }
  for (const store::LiveTable& table : store::set_aside_tables(store)) {
    fmt::print("set aside: {}: {}\n", table.id, printable(*table.set_aside));
  }
}

void start_table(const Invocation& call) {
  const auto bots = static_cast<std::size_t>(number_argument(call, "--bots", 0, 0, max_seats));
  store::Admin store = admin_for(call);
  const store::LiveTable table = store::find_live_table(store, argument(call, "TABLE"));
  if (!admin::start_table(store, call.registry, table, bots)) {
    throw std::runtime_error(table.id + " has not started; see that its server is running, and try again");
  }
  fmt::print("{} has started\n", table.id);
}

void end_table(const Invocation& call) {
  store::Admin store = admin_for(call);
  const store::LiveTable table = store::find_live_table(store, argument(call, "TABLE"));
  const store::TableFate fate = admin::end_table(store, table);
  if (fate == store::TableFate::live) {
    fmt::print("{} has not ended yet, as no server has answered; it is marked, and ends when one has it\n", table.id);
  } else if (fate == store::TableFate::set_aside) {
    fmt::print("{} could not be played, and is set aside for good; its players are free\n", table.id);
  } else {
    fmt::print("{} has ended with no result\n", table.id);
  }
}

}  // namespace

std::vector<Command> table_commands() {
  const Command::Argument table{"TABLE", "Its id or its code"};
  const Command::Argument bots{"--bots", "Add so many bots first", "N"};
  return {{"tables", list_tables, "List the live tables, and any that are set aside"},
          {"start-table", start_table, "Start a table that waits for its host, or for players to come", {table, bots}},
          {"end-table", end_table, "End a table with no result", {table}}};
}

}  // namespace weiqian::app
