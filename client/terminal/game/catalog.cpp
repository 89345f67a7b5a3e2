#include "client/terminal/game/catalog.hpp"

#include "games/bundled.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::terminal {

const games::Registry& bundled_registry() {
  static const games::Registry registry(games::bundled());
  return registry;
}

std::vector<JsonValue> Catalog::games() const {
  if (entries) return entries.items();
  static const JsonValue bundled(bundled_registry().catalog());
  return bundled.items();
}

JsonValue Catalog::find(std::string_view game) const {
  for (const JsonValue& entry : games()) {
    if (game.empty() || entry["id"].text() == game) return entry;
  }
  return {};
}

std::string Catalog::name(Language say, const std::string& game) const {
  const JsonValue entry = find(game);
  return entry ? say(Text::read(entry["name"])) : game;
}

std::vector<std::string> Catalog::ids() const {
  std::vector<std::string> all;
  for (const JsonValue& entry : games()) all.push_back(entry["id"].text());
  return all;
}

int Catalog::most_seats() const {
  int most = 0;
  for (const JsonValue& entry : games()) {
    for (const auto& [mode, range] : entry["modes"].members()) most = std::max(most, range["max_seats"].number());
  }
  return most;
}

void Catalog::check(Language say, const std::string& game, const std::string& mode, int seats) const {
  const JsonValue entry = find(game);
  if (!entry) {
    throw Failure(say("--game must be one of {}, not {}", "--game 只能是 {}，不能是 {}", name_list(say, ids()), game),
                  ExitStatus::usage);
  }
  const JsonValue range = entry["modes"][mode];
  const int least = range["min_seats"].number();
  const int most = range["max_seats"].number();
  // A private table begins with fewer than it needs.
  if (!range || seats == 0 || (seats <= most && (seats >= least || mode == "private"))) return;
  throw Failure(say("{} ({}) seats {} to {}, not {}", "{}（{}）要 {} 到 {} 人，不能是 {} 人", name(say, game),
                    term(say, mode), least, most, seats),
                ExitStatus::usage);
}

}  // namespace weiqian::terminal
