#include "client/terminal/game/replay.hpp"

#include "client/terminal/game/narration.hpp"
#include "client/terminal/game/table_model.hpp"
#include "games/kit/replay.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::terminal {
namespace {

using sdk::Verdict;

Verdict draw_again(const JsonValue& replay, Language say) {
  TableModel table(say, false);
  table.load(replay);
  for (const JsonValue& event : replay["events"].items()) table.follow(event);
  if (!table.result) throw std::runtime_error(say("the events stop before the game is over", "事件在对局结束前就断了"));
  return table.verifier->verdict(say);
}

Line as_recorded(const TableState& table, const JsonValue& event) {
  Line line = event["seat"] ? Line(table.name(read_seat(event["seat"])) + "  ") : Line();
  line.add(event.type(), Style::strong);
  for (const auto& [key, value] : event.without("type").without("table").without("seq").without("seat").members()) {
    if (key != "timeout_ms") line.add("  " + key + " ", Style::faint).add(value.dump());
  }
  return line;
}

/// The `rules` message for a replay's own ruleset; null if this program cannot read that.
JsonValue rules_of(const JsonValue& replay) {
  try {
    return JsonValue(bundled_registry().read(replay["ruleset"]["source"].text())->book()).with("type", "rules");
  } catch (const games::BadRules&) {
    return {};
  }
}

}  // namespace

Lines retell(const JsonValue& replay, Language say, const Catalog& catalog) {
  TableModel table(say, false);
  table.load(replay);
  table.view->hear(replay);  // A game may then tell what its players could not yet see.
  if (module_for(table.game).explains_rules) table.view->hear(rules_of(replay));
  const std::string title = table_title(table, catalog.name(say, table.game), say);
  Lines lines{{title + " · " + replay["ended_at"].text(), Style::strong}};
  const bool has_words = &module_for(table.game) != &overview_module();
  if (!has_words) {
    lines.emplace_back(say("This program has no words for this game, so its events are shown as they were recorded.",
                           "本程序没有这个游戏的解说，以下事件按记录原样列出。"),
                       Style::faint);
  }
  for (const JsonValue& event : replay["events"].items()) {
    const Lines told = table.follow(event);
    append(lines, told.empty() && !has_words ? Lines{as_recorded(table, event)} : told);
  }
  return lines;
}

Verdict check(const JsonValue& replay, Language say, const Catalog& catalog) {
  try {
    Verdict verdict = draw_again(replay, say);
    if (!verdict.sound) return verdict;
    if (const std::string game = replay["game"].text(); bundled_registry().find_game(game) == nullptr) {
      return {false, say("Not verified: the secret matches the commitment, but this program lacks the rules of \"{}\".",
                         "未能验证：密钥与承诺相符，但本程序没有“{}”的规则。", catalog.name(say, game))};
    }
    games::check_replay(replay.json(), bundled_registry());
    verdict.text += say(" Every event and the result follow from the rules.", "所有事件和结果都符合规则。");
    return verdict;
  } catch (const std::out_of_range&) {
    return Verdict::failed(say, say("an event names a seat that is not there", "有事件提到了不存在的座位"));
  } catch (const std::runtime_error& error) {
    return Verdict::failed(say, error.what());
  }
}

}  // namespace weiqian::terminal
