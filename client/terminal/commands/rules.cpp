#include "client/terminal/commands/blocking_client.hpp"
#include "client/terminal/game/choices.hpp"
#include "client/terminal/game/game_module.hpp"
#include "client/terminal/system/console.hpp"
#include "games/kit/replay.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::terminal {
namespace {

/// The `rules` message that a server of this version would send; null if no such rules are compiled in.
JsonValue bundled_book(const std::string& game, const std::string& ruleset) {
  for (const auto& rules : bundled_registry().rulesets()) {
    if (rules->game().id() != game || (!ruleset.empty() && rules->id() != ruleset)) continue;
    return JsonValue(rules->book())
        .with("type", "rules")
        .with("game", game)
        .with("ruleset", JsonValue(games::describe(*rules)));
  }
  return {};
}

Lines book_lines(const JsonValue& message, const Context& context) {
  const Language say = context.say;
  const std::string game = message["game"].text();
  const GameModule& module = module_for(game);
  RuleBook book{message, say, module.terms};
  book.lines.emplace_back(catalog_with(context, game).name(say, game) + " · " + book.words(message["ruleset"]["name"]),
                          Style::strong);
  book.write_sections();
  if (module.write_tables != nullptr) module.write_tables(book);
  if (book.lines.size() == 1) {
    book.lines.emplace_back(say("The server does not give these rules in words. --json shows all that it gives.",
                                "服务器没有给出这套规则的文字说明。加上 --json 可看它给出的全部内容。"));
  }
  return book.lines;
}

}  // namespace

int show_rules(const Context& context, const std::string& game, const std::string& ruleset) {
  const std::string meant =
      game.empty() && !ruleset.empty() ? game_with_ruleset(fetch_catalog(context), ruleset) : game;
  JsonValue book;
  try {
    const JsonValue request = for_game(sdk::request("rules"), meant);
    book = BlockingClient(context).ask(ruleset.empty() ? request : request.with("ruleset", ruleset));
  } catch (const NoAnswer& failure) {
    if (failure.code.empty()) book = bundled_book(Catalog().find(meant)["id"].text(), ruleset);
    if (!book) throw;
    print({{context.say("No server answers at {}, so these are the rules built into this program.",
                        "{} 上没有服务器回应，以下是本程序自带的规则。", context.server.url()),
            Style::faint}},
          stderr);
  }
  context.json ? print_json(book) : print(book_lines(book, context));
  return 0;
}

}  // namespace weiqian::terminal
