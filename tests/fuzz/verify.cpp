// The files that `weiqian verify` reads: a replay, or a tournament with its draw. One is refused with a cause, or else
// it passes and a forgery of it does not.

#include "games/bundled.hpp"
#include "games/kit/replay.hpp"
#include "protocol/json/values.hpp"
#include "sdk/cpp/draw_verifier.hpp"
#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

bool replay_passes(const Json& replay) try {
  static const games::Registry registry(games::bundled());
  games::check_replay(replay, registry);
  return true;
} catch (const games::BadRecord& fault) {
  require(*fault.what() != '\0', "a refusal names its cause");
  return false;
}

void read_replay(Json replay) {
  if (!replay_passes(replay)) return;
  replay.at("moves").erase(replay.at("moves").size() - 1);
  require(!replay_passes(replay), "a replay without its last move fails");
}

void read_draw(Json document) {
  if (!sdk::verify_draw(sdk::JsonValue(document)).sound) return;
  const Json::json_pointer first_seat("/draw/0/tables/0/players/0");
  if (!document.at("draw").is_array() || !document.contains(first_seat)) return;
  Json& players = document.at(first_seat.parent_pointer());
  if (!players.is_array()) return;
  std::swap(players.front(), players.back());
  require(!sdk::verify_draw(sdk::JsonValue(document)).sound, "a draw with two seats swapped fails");
}

}  // namespace
}  // namespace weiqian::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto record = weiqian::sdk::JsonValue::parse(weiqian::fuzz::text_of(data, size));
  record.has("draw") ? weiqian::fuzz::read_draw(record.json()) : weiqian::fuzz::read_replay(record.json());
  return 0;
}
