// The arguments of the subcommands that read or change what a server keeps.

#include <CLI/CLI.hpp>

#include "client/terminal/command_line/command_line.hpp"

namespace weiqian::terminal {
namespace {

struct RecordArguments {
  std::string game;
  std::string ruleset;
  std::string target;  // The subcommand's one positional argument.
  std::string save_as;
  int limit = 20;
  bool confirmed = false;
  bool everywhere = false;
};

}  // namespace

void add_lookups(CommandLine& line) {
  const Language say = line.say;
  const auto given = std::make_shared<RecordArguments>();
  line.add_for_game("stats", say("Wins, losses and win rate", "胜负和胜率"), given->game,
                    [given](auto& context) { return show_stats(context, given->game, given->target); })
      ->add_option("PLAYER", given->target, say("Another player's id", "别的玩家的编号"));
  CLI::App* history = line.add_for_game("history", say("Your games", "你的对局"), given->game, [given](auto& context) {
    return show_history(context, given->game, given->limit);
  });
  CLI::App* best =
      line.add_for_game("leaderboard", say("The best players", "排行榜"), given->game,
                        [given](auto& context) { return show_leaderboard(context, given->game, given->limit); });
  for (CLI::App* list : {history, best}) {
    list->add_option("--limit", given->limit, say("How many", "显示多少条"))
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
  }
  line.add_for_game("rules", say("The rule book, with odds", "规则，附概率"), given->game,
                    [given](auto& context) { return show_rules(context, given->game, given->ruleset); })
      ->add_option("--ruleset", given->ruleset, say("Other rules than the default", "默认规则以外的一套"));

  CLI::App* replay = line.add("replay", say("Show or save a finished game", "回看或保存已结束的一局"),
                              [given](auto& context) { return show_replay(context, given->target, given->save_as); });
  replay->add_option("SOURCE", given->target, say("A table's id, or a saved replay", "桌号，或保存下来的对局记录"))
      ->required();
  replay->add_option("--save", given->save_as, say("Write it to a new file", "存为一个新文件"))->type_name("FILE");
  line.add("verify", say("Check a finished game, or a tournament's draw", "验证已结束的一局，或一场比赛的抽签"),
           [given](auto& context) { return verify(context, given->target); })
      ->add_option(
          "SOURCE", given->target,
          say("A table's id, a tournament's id or code, or a saved file", "桌号、比赛编号或参赛码，或保存下来的文件"))
      ->required();
}

void add_accounts(CommandLine& line) {
  const Language say = line.say;
  const auto given = std::make_shared<RecordArguments>();
  const auto with_target = [&](CLI::App* command, const char* name, const std::string& help) {
    command->add_option(name, given->target, help)->required();
  };
  with_target(line.add("register", say("Turn this guest into an account", "把这位访客注册为账号"),
                       [given](auto& context) { return register_account(context, given->target); }),
              "USERNAME", say("The name to log in with", "登录用的用户名"));
  with_target(line.add("login", say("Play as your account here", "在这里登录你的账号"),
                       [given](auto& context) { return log_in(context, given->target); }),
              "USERNAME", say("The account's name", "账号的用户名"));
  line.add("logout", say("Revoke this device's login", "在这台设备上退出登录"),
           [given](auto& context) { return log_out(context, given->everywhere); })
      ->add_flag("--everywhere", given->everywhere)
      ->description(say("And that of every other device", "其他设备也一并退出"));
  with_target(line.add("rename", say("Change your name, and keep your record", "改名，战绩不变"),
                       [given](auto& context) { return rename_player(context, given->target); }),
              "NEWNAME", say("The name that others will see", "别人看到的名字"));
  line.add("change-password", say("Change it, and log your other devices out", "修改密码，并让其他设备退出登录"),
           change_password);
  line.add("delete-account", say("Erase this player for good", "永久删除这位玩家"),
           [given](auto& context) { return delete_account(context, given->confirmed); })
      ->add_flag("--yes", given->confirmed)
      ->description(say("Don't ask", "不再询问"));
}

}  // namespace weiqian::terminal
