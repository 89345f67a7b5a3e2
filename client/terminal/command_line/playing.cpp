// The arguments of `play` and `watch`.

#include <CLI/CLI.hpp>

#include "client/terminal/command_line/command_line.hpp"
#include "client/terminal/system/files.hpp"
#include "sdk/cpp/tournament_state.hpp"

namespace weiqian::terminal {
namespace {

struct PlayArguments {
  CLI::App* command = nullptr;
  std::string game;
  std::string name;
  std::string ruleset;
  std::string table;
  std::string code;
  int seats = 0;
  int bots = 0;
  int clock_seconds = 0;
  std::vector<std::string> local_names;
  std::vector<std::string> options;
  std::string script_file;
  bool automatic = false;
  bool plain = false;
};

JsonValue table_settings(const PlayArguments& given, Language say, JsonValue create) {
  if (!given.ruleset.empty()) create = create.with("ruleset", given.ruleset);
  if (!given.options.empty()) create = create.with("options", table_options(say, given.options));
  if (given.script_file.empty()) return create;
  const JsonValue script = JsonValue::parse(read_file(given.script_file));
  if (!script) throw usage_mistake(say, say("--script: {} is not JSON", "--script：{} 不是 JSON", given.script_file));
  return create.with("script", script);
}

/// Names may also be divided by the commas of a Chinese keyboard.
std::vector<std::string> split_names(const std::vector<std::string>& lists) {
  std::string all = join(lists, ",");
  for (const char* comma : {"，", "、"}) all = CLI::detail::find_and_replace(all, comma, ",");
  return CLI::detail::split(all, ',');
}

PlayOptions play_options(const PlayArguments& given, Language say) {
  const CLI::App& command = *given.command;
  PlayOptions options{.automatic = given.automatic};
  if (command.count("--seats") > 0) options.seats = given.seats;
  const JsonValue create = sdk::request("create");
  if (command.count("--solo") > 0) {
    const int bots = given.bots > 0 ? given.bots : given.seats - 1;
    options.entry = bots > 0 ? create.with("mode", "solo").with("bots", bots) : create.with("mode", "solo");
  } else if (command.count("--local") > 0) {
    options.entry = create.with("mode", "local").with("names", split_names(given.local_names));
  } else if (command.count("--private") > 0) {
    options.entry = create.with("mode", "private").with("bots", given.bots);
    if (command.count("--clock") > 0)
      options.entry = options.entry.with("idle_timeout_ms", given.clock_seconds * 1000L);
  } else if (command.count("--rematch") > 0) {
    options.entry = given.table.empty() ? sdk::request("rematch") : sdk::request("rematch").with("table", given.table);
  } else if (command.count("--tournament") > 0 || sdk::is_tournament_code(given.code)) {
    options.entry = sdk::request("enter_tournament").with("code", given.code);
  } else if (command.count("--join") > 0) {
    options.entry = sdk::request("join").with("code", given.code);
  } else {
    options.entry = options.seats ? sdk::request("queue").with("seats", given.seats) : sdk::request("queue");
  }
  if (options.entry.type() != "create" && !table_settings(given, say, {}).members().empty()) {
    throw usage_mistake(say, say("--ruleset, --option and --script need --solo, --local or --private",
                                 "--ruleset、--option 和 --script 需要 --solo、--local 或 --private"));
  }
  options.entry = for_game(table_settings(given, say, options.entry), given.game);
  return options;
}

void add_play_options(CLI::App& command, PlayArguments& given, Language say) {
  // These are the protocol's bounds. The server holds each game to its own.
  constexpr int most_seats = max_seats;
  command.add_option("--seats", given.seats, say("The size of table that you would like", "想要几人一桌"))
      ->check(CLI::Range(2, most_seats));
  const std::vector<CLI::Option*> ways{
      command.add_option("--solo", given.bots, say("Play against so many bots", "和这么多个机器人玩"))
          ->expected(0, 1)
          ->check(CLI::Range(1, most_seats - 1))
          ->type_name("[BOTS]"),
      command.add_option("--local", given.local_names, say("Pass the keyboard round", "几个人轮流用一个键盘"))
          ->type_name("A,B,C"),
      command.add_flag("--private")
          ->description(say("Open a table that friends join by its code", "开一张私人桌，朋友凭邀请码加入")),
      command
          .add_option("--join", given.code, say("Join a private table, or a tournament", "加入一张私人桌，或一场比赛"))
          ->type_name("CODE"),
      command
          .add_option("--tournament", given.code,
                      say("Enter a tournament, or go back to it", "报名参加比赛，或回到比赛"))
          ->type_name("CODE"),
      command
          .add_option("--rematch", given.table,
                      say("Play your last game, or that one, again", "上一局或指定的一局，再来一局"))
          ->expected(0, 1)
          ->type_name("[TABLE]")};
  for (CLI::Option* way : ways) {
    for (CLI::Option* other : ways) {
      if (other != way) way->excludes(other);
    }
  }
  command.add_option("--bots", given.bots, say("Bots at a private table", "私人桌上的机器人数"))
      ->check(CLI::Range(0, most_seats - 1))
      ->needs(ways[2]);
  command
      .add_option("--clock", given.clock_seconds,
                  say("A private table's time for a move; 0 for none", "私人桌的每步限时（秒）；0 为不限时"))
      ->type_name("SECONDS")
      ->needs(ways[2]);
  command.add_option("--ruleset", given.ruleset, say("Other rules that the server offers", "服务器提供的其他规则"));
  command.add_option("--option", given.options, say("A table option of the game", "这个游戏的一项桌面选项"))
      ->type_name("KEY=VALUE");
  command
      .add_option("--script", given.script_file,
                  say("Luck fixed beforehand, for a --sandbox server", "预先定好的骰子或牌，用于 --sandbox 服务器"))
      ->type_name("FILE");
  command.add_flag("--auto", given.automatic)
      ->description(
          say("Move by itself; with no terminal, play one game and exit", "自动代玩；没有终端时，玩一局就退出"));
}

}  // namespace

void add_playing(CommandLine& line) {
  const Language say = line.say;
  const auto given = std::make_shared<PlayArguments>();
  given->command =
      line.add_for_game("play", say("Play; online, unless another way is chosen", "开始玩；不选别的玩法，就是在线匹配"),
                        given->game, [given](const Context& context) {
                          return play(context, play_options(*given, context.say), given->name, given->plain);
                        });
  add_play_options(*given->command, *given, say);
  CLI::App* watching = line.add("watch", say("Look on at a table", "观战"), [given](const Context& context) {
    return play(context, {sdk::request("watch").with("table", given->table)}, given->name, given->plain);
  });
  watching->add_option("TABLE", given->table, say("The table's id", "桌号"))->required();
  for (CLI::App* command : {given->command, watching}) {
    command->add_option("--name", given->name,
                        say("Your name; asked for on the first run", "你的名字；首次运行时会询问"));
    command->add_flag("--plain", given->plain)->description(say("Lines, even on a terminal", "即使在终端里也逐行输出"));
  }
}

}  // namespace weiqian::terminal
