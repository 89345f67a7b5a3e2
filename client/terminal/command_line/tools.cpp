// The arguments of the subcommands for those who write clients and bots.

#include <CLI/CLI.hpp>

#include "client/terminal/command_line/command_line.hpp"
#include "client/terminal/commands/tools.hpp"

namespace weiqian::terminal {
namespace {

void add_conformance(CommandLine& line) {
  const Language say = line.say;
  const auto options = std::make_shared<ConformanceOptions>();
  CLI::App* command = line.add_tool(
      "conformance", say("Test a client of your own over a faulty link", "用一条不可靠的连接测试你写的客户端"),
      [options, say] { return test_conformance(*options, say); });
  command
      ->add_option("COMMAND", options->command,
                   say("The client and its arguments, after --", "客户端及其参数，写在 -- 之后"))
      ->required();
  command->add_option("--scenario", options->scenarios, say("Only this one; may be repeated", "只运行这个场景；可重复"))
      ->allow_extra_args(false)
      ->check(CLI::IsMember(scenario_names()));
  command->add_flag("--verifies", options->verifies)
      ->description(say("It must also notice forged luck", "它还必须发现伪造的骰子或牌"));
  command
      ->add_option("--patience", options->patience_seconds,
                   say("How long it may do nothing", "它最多可以多少秒没有进展"))
      ->check(CLI::Range(0.01, 3600.0).description(""))
      ->type_name("SECONDS")
      ->capture_default_str();
  command
      ->add_option("--server-program", options->server_program,
                   say("If not the weiqian-server beside this", "服务器程序；默认用本程序旁边的那个"))
      ->type_name("FILE");
}

void add_duel(CommandLine& line) {
  const Language say = line.say;
  const auto options = std::make_shared<DuelOptions>();
  const auto typed_options = std::make_shared<std::vector<std::string>>();
  CLI::App* command = line.add_tool(
      "duel", say("Measure two card-playing bots on mirrored deals", "让两个打牌机器人互换手牌对战，比出高下"),
      [options, typed_options, say] {
        options->table_options = table_options(say, *typed_options);
        return run_duel(*options, say);
      });
  const std::string bot_help = say("A shell command, or `builtin`", "一条命令，或内置机器人 `builtin`");
  command->add_option("BOT_A", options->bots[0], bot_help)->required();
  command->add_option("BOT_B", options->bots[1], bot_help)->required();
  command->add_option("--hands", options->hands, say("At least so many", "至少打多少手"))
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->capture_default_str();
  command->add_option("--seed", options->seed, say("The same one gives the same deals", "种子相同，发牌就相同"));
  command->add_option("--ruleset", options->ruleset, say("Other rules than the default", "默认规则以外的一套"));
  command->add_option("--option", *typed_options, say("A table option of the game", "这个游戏的一项桌面选项"))
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE");
  command->add_option("--move-time", options->move_seconds, say("How long a bot may think", "机器人每步最多想多少秒"))
      ->check(CLI::Range(0.01, 3600.0).description(""))
      ->type_name("SECONDS")
      ->capture_default_str();
  command->add_flag("--json", options->json)->description(say("Print the result as JSON", "以 JSON 输出结果"));
}

}  // namespace

void add_tools(CommandLine& line) {
  add_conformance(line);
  add_duel(line);
}

}  // namespace weiqian::terminal
