// Which games the server has, for the commands that do not sign in and so get no `welcome`.

#include "client/terminal/commands/blocking_client.hpp"
#include "client/terminal/system/http.hpp"

namespace weiqian::terminal {

Catalog fetch_catalog(const Context& context) {
  const HttpAnswer answer =
      http_get(context.server.http_url("/catalog.json"), context.ca_file, std::chrono::seconds(5));
  const JsonValue entries = JsonValue::parse(answer.status == 200 ? answer.body : "");
  return {entries.items().empty() ? JsonValue() : entries};
}

Catalog catalog_with(const Context& context, const std::string& game) {
  return Catalog().find(game) ? Catalog() : fetch_catalog(context);
}

void check_game(const Context& context, const std::string& game, const std::string& mode, int seats) {
  if ((game.empty() && seats == 0) || (Catalog().find(game) && seats <= Catalog().most_seats())) return;
  try {
    BlockingClient(context).ask(for_game(sdk::request("rules"), game));
  } catch (const NoAnswer& failure) {
    const bool unreachable = failure.code.empty();
    try {
      (unreachable ? Catalog() : fetch_catalog(context)).check(context.say, game, mode, seats);
    } catch (const Failure& mistake) {
      const std::string doubt =
          context.say(" (no server answers at {} to offer more)", "（{} 上没有服务器回应）", context.server.url());
      throw Failure(mistake.what() + (unreachable ? doubt : ""), mistake.status);
    }
  }
}

}  // namespace weiqian::terminal
