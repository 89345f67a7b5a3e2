#include <regex>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/api/csv.hpp"
#include "server/api/routes/routes.hpp"
#include "server/core/queries/result_json.hpp"
#include "server/core/storage/paging.hpp"

namespace weiqian::api {
namespace {

constexpr char cursor_mark = 'R';
/// With a tick between pieces, an export leaves most of the reading thread, and of its address's quota, to others.
constexpr int results_per_piece = 250;
constexpr core::Cost cost_of_piece{.loop_us = 200, .worker_us = 5000, .bytes_out = 75'000};
constexpr auto result_columns = std::to_array<std::string_view>(
    {"table", "game", "mode", "ranked", "ended_at", "reason", "tournament", "round", "seat", "player", "external_id",
     "name", "bot", "score", "rank", "won", "left", "metadata", "cursor"});

std::string cursor_after(std::int64_t number) { return cursor_mark + std::to_string(number); }

std::int64_t read_cursor(const std::optional<std::string>& cursor) {
  if (!cursor) return 0;
  const auto number = net::parse_whole<std::int64_t>(std::string_view(*cursor).substr(1));
  if (!cursor->starts_with(cursor_mark) || !number || *number < 0) core::refuse_cursor();
  return *number;
}

/// RFC 3339, or a date for its start in UTC. A `+` that nobody escaped has become a space.
std::optional<core::Instant> read_time(const Call& call, std::string_view name) {
  using namespace std::chrono;
  constexpr std::size_t longest = 40;
  static const std::regex form(R"((\d{4})-(\d\d)-(\d\d)(?:[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60))"
                               R"((?:\.(\d{1,3})\d*)?(?:[Zz]|([-+ ])([01]\d|2[0-3]):([0-5]\d)))?)");
  const std::optional<std::string> text = call.query(name);
  if (!text) return std::nullopt;
  std::smatch parts;
  const bool fits = text->size() <= longest && std::regex_match(*text, parts, form);
  const auto number = [&](std::size_t part) { return net::parse_whole<unsigned>(parts[part].str()).value_or(0); };
  const year_month_day date =
      fits ? year(static_cast<int>(number(1))) / month(number(2)) / day(number(3)) : year_month_day();
  if (!fits || !date.ok()) Fields::refuse(name, "must be a time like 2027-02-06T20:00:00+08:00, or a date");
  const Duration fraction(net::parse_whole<int>((parts[7].str() + "000").substr(0, 3)).value());
  const minutes offset = hours(number(9)) + minutes(number(10));
  return sys_days(date) + hours(number(4)) + minutes(number(5)) + seconds(number(6)) + fraction +
         (parts[8] == "-" ? offset : -offset);
}

/// Runs on a worker, as do its callers.
core::FeedPage read_page(core::Stores& stores, const core::FeedQuery& query) {
  std::optional<core::FeedPage> page = stores.api->feed(query);
  if (!page) Fields::refuse("cursor", "is past the last result: it is another server's, or a backup has been restored");
  return std::move(*page);
}

std::string page_text(const core::FeedPage& page) {
  Json entries = Json::array();
  for (const core::LoggedResult& entry : page.entries) entries.push_back(core::result_json(entry.result));
  return core::to_text({{"entries", std::move(entries)}, {"next", cursor_after(page.read_to)}});
}

std::string page_rows(const core::FeedPage& page) {
  std::string rows;
  for (const core::LoggedResult& entry : page.entries) {
    Json row = core::result_json(entry.result);
    const Json standings = std::move(row["standings"]);
    row["cursor"] = cursor_after(entry.number);
    for (const Json& standing : standings) {
      row.update(standing);
      rows += csv_row(result_columns, row);
    }
  }
  return rows;
}

/// A CSV file on its way out. Only one piece of it is in memory at a time.
struct Export {
  core::Services& services;
  std::string address;
  core::FeedQuery query;
  int left = 0;  // Results.

  core::Task<net::Piece> read_piece() {
    query.limit = std::min(left, results_per_piece);
    const auto read = [asked = query](core::Stores& stores) {
      const core::FeedPage page = read_page(stores, asked);
      return std::tuple(page_rows(page), static_cast<int>(page.entries.size()), page.read_to);
    };
    auto piece = co_await services.context.ask(core::Lane::reads, read);
    auto& [rows, results, read_to] = piece;
    query.after = read_to;
    left -= results;
    co_return net::Piece{std::move(rows), left == 0 || results < query.limit};
  }
};

core::Task<> continue_export(std::shared_ptr<Export> file, net::TakePiece take) {
  std::optional<net::Piece> piece;
  try {
    co_await file->services.ticker.next();
    co_await take_turn(file->services, file->address, cost_of_piece.loop_us);
    charge(file->services, file->address, cost_of_piece);
    piece = co_await file->read_piece();
  } catch (const Refusal& refusal) {
    file->services.context.observer.refused(refusal.code());
  }
  take(piece);
}

Answer export_results(Call& call, const core::FeedQuery& query) {
  constexpr int all = std::numeric_limits<int>::max();
  const auto file =
      std::make_shared<Export>(Export{call.services, call.request.client, query, call.limit(all).value_or(all)});
  const net::Piece first = co_await file->read_piece();
  charge(call.services, file->address, {.worker_us = cost_of_piece.worker_us});
  net::Response response{.content_type = "text/csv; charset=utf-8",
                         .body = csv_heading(result_columns) + first.bytes,
                         .headers = {{"Content-Disposition", R"(attachment; filename="results.csv")"}}};
  if (!first.last) {
    response.more = [file, &spawn = call.spawn](const net::TakePiece& take) {
      spawn(continue_export(file, take), file->address);
    };
  }
  co_return response;
}

}  // namespace

Answer list_results(Call& call) {
  core::FeedQuery query{
      .after = read_cursor(call.query("cursor")), .since = read_time(call, "since"), .until = read_time(call, "until")};
  if (const auto game = call.query("game")) query.game = call.services.queries.game_id(game);
  if (prefers_csv(call.request.header("accept"))) co_return co_await export_results(call, query);

  query.limit = call.paging().limit;
  const auto read = [query](core::Stores& stores) { return page_text(read_page(stores, query)); };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, read);
  co_return json_response(fields);
}

}  // namespace weiqian::api
