#include "server/admin/tables.hpp"

#include <algorithm>
#include <thread>

#include "games/kit/registry.hpp"
#include "protocol/names/names.hpp"
#include "server/store/repositories/players/search.hpp"

namespace weiqian::admin {
namespace {

constexpr Duration time_to_obey = std::chrono::seconds(3);
constexpr std::size_t headers_at_once = 200;

bool comes_true(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + time_to_obey;
  while (!condition()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

store::Cursor place_in_list(const store::LiveTable& table) {
  constexpr std::int64_t later_than_any_time = std::int64_t{1} << 56;
  const bool shared = table.mode == name_of(Mode::online) || table.mode == name_of(Mode::private_table);
  const int rank = table.stuck ? 2 : shared ? 1 : 0;
  return {rank * later_than_any_time + table.opened_at.time_since_epoch().count(), table.id};
}

bool fits(const TableSummary& table, const std::string& text) {
  if (text.empty() || table.stored.id == text || table.stored.code == normalise_code(text)) return true;
  const std::string part = store::fold_for_search(text);
  return std::ranges::any_of(table.outline.seats, [&](const core::Occupant& seat) {
    return seat.player && store::search_key(seat.name, seat.username).find(part) != std::string::npos;
  });
}

Refusal table_has_ended() { return {reasons::table_closed, "that table has just ended"}; }

void check_startable(store::Admin& admin, const games::Registry& registry, const store::LiveTable& table,
                     std::size_t bots) {
  const std::optional<core::StoredTable> stored = store::stored_table(admin, table.id);
  if (!stored) throw Refusal(reasons::table_closed, "that table has ended, or is set aside");
  const core::TableOutline outline = core::read_outline(stored->header);
  if (!outline.waiting()) throw Refusal(reasons::already_started, "that table has started already");
  if (outline.seats.open()) {
    std::vector<core::RulesPtr> rules = registry.rulesets();
    core::read_live(*stored, rules).state.check_startable(bots);
  } else if (bots > 0) {
    throw Refusal(reasons::seating_closed, "that table's seats are reserved, so it takes no more bots")
        .with_field("bots");
  }
}

void audit_failure(store::Admin& admin, const char* action, const store::LiveTable& table) {
  admin.audit({.name = action, .target = table.id, .target_name = table.code.value_or(""), .failed = true});
}

}  // namespace

std::vector<TableSummary> summarise(store::Admin& admin, std::span<const store::LiveTable> tables) {
  std::vector<TableSummary> summaries;
  for (std::size_t first = 0; first < tables.size(); first += headers_at_once) {
    const auto some = tables.subspan(first, std::min(headers_at_once, tables.size() - first));
    std::vector<core::TableId> ids;
    for (const store::LiveTable& table : some) ids.push_back(table.id);
    const auto headers = store::headers_of(admin, ids);
    for (const store::LiveTable& table : some) {
      const auto header = headers.find(table.id);
      if (header != headers.end()) summaries.push_back({table, core::read_outline(header->second)});
    }
  }
  return summaries;
}

TablePage find_tables(store::Admin& admin, const TableQuery& query) {
  const store::Cursor after = store::Cursor::read(query.page.cursor);
  std::vector<store::LiveTable> tables = store::live_tables(admin);
  std::ranges::move(store::set_aside_tables(admin), std::back_inserter(tables));
  const std::size_t total = tables.size();
  const auto stuck =
      std::ranges::count_if(tables, [](const store::LiveTable& table) { return table.stuck.has_value(); });

  std::erase_if(tables, [&](const store::LiveTable& table) {
    return place_in_list(table) >= after || (query.stuck_only && !table.stuck);
  });
  std::ranges::sort(tables, std::greater<>(), place_in_list);
  std::vector<TableSummary> found;
  for (std::span rest = tables; !rest.empty() && std::ssize(found) <= query.page.limit;) {
    const auto some = rest.first(std::min(headers_at_once, rest.size()));
    for (TableSummary& table : summarise(admin, some)) {
      if (fits(table, query.text)) found.push_back(std::move(table));
    }
    rest = rest.subspan(some.size());
  }
  const auto place_of = [](const TableSummary& table) { return place_in_list(table.stored); };
  return {store::page_from(std::move(found), query.page.limit, place_of), total, static_cast<std::size_t>(stuck)};
}

TableSummary find_table(store::Admin& admin, const std::string& id_or_code) {
  const store::LiveTable table = store::find_live_table(admin, id_or_code);
  const std::vector<TableSummary> found = summarise(admin, {&table, 1});
  if (found.empty()) throw table_has_ended();
  return found.front();
}

bool start_table(store::Admin& admin, const games::Registry& registry, const store::LiveTable& table,
                 std::size_t bots) {
  check_startable(admin, registry, table, bots);
  store::order_start(admin, table, bots);
  const bool started = comes_true([&] {
    const std::optional<core::StoredTable> stored = store::stored_table(admin, table.id);
    return !stored || !core::read_outline(stored->header).waiting();
  });
  if (!started) audit_failure(admin, "table_started", table);
  return started;
}

store::TableFate end_table(store::Admin& admin, const store::LiveTable& table) {
  store::order_end(admin, table);
  store::TableFate fate = store::TableFate::live;
  comes_true([&] {
    fate = store::fate_of(admin, table.id);
    return fate != store::TableFate::live;
  });
  if (fate != store::TableFate::finished) return fate;
  audit_failure(admin, "table_ended", table);
  throw Refusal(reasons::game_over, table.id + " came to its own end first, and its result stands");
}

}  // namespace weiqian::admin
