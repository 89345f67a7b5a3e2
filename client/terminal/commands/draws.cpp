// Fetches a tournament's draw, which only the HTTP API gives.

#include "client/terminal/commands/commands.hpp"
#include "client/terminal/system/http.hpp"
#include "client/terminal/text/refusals.hpp"

namespace weiqian::terminal {

JsonValue fetch_draw(const Context& context, const std::string& tournament) {
  constexpr Duration patience = std::chrono::minutes(1);
  const Language say = context.say;
  const std::string url = context.server.http_url("/api/v1/tournaments/" + escape_for_url(tournament));
  const HttpAnswer answer = http_get(url, context.ca_file, patience);
  JsonValue body = JsonValue::parse(answer.body);
  if (answer.status == 0)
    throw Failure(ending_text(say, {sdk::Cause::unreachable, answer.fault}, context.server.url()));
  if (answer.status == 404) {
    throw Failure(say("{} is no table, tournament or file.", "没有叫 {} 的桌、比赛或文件。", tournament));
  }
  if (answer.status != 200) throw Failure(refusal_text(say, body));
  return body;
}

}  // namespace weiqian::terminal
