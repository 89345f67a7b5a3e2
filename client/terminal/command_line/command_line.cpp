#include "client/terminal/command_line/command_line.hpp"

#include <CLI/CLI.hpp>

#include "client/terminal/command_line/help.hpp"
#include "client/terminal/game/game_module.hpp"
#include "client/terminal/system/console.hpp"

namespace weiqian::terminal {

CommandLine::CommandLine(Language language)
    : say(language),
      app_(std::make_unique<CLI::App>(say("The games of a Weiqian server, in the terminal. Begin with `weiqian play`.",
                                          "在终端里玩围签服务器上的游戏。请从 `weiqian play` 开始。"),
                                      "weiqian")),
      // Left to CLI11, each subcommand that was not chosen would lay the variable over the flag.
      server_(environment("WEIQIAN_SERVER")),
      context_{.say = language} {
  if (server_.empty()) server_ = sdk::default_server;
  set_up_help(*app_, say);
  app_->require_subcommand(0, 1);
  add_common_options(*app_, "");
}

CommandLine::~CommandLine() = default;

int CommandLine::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    return app_->get_subcommands().empty() ? app_->exit(CLI::CallForHelp()) : status_;
  } catch (const CLI::Success& shown) {
    return app_->exit(shown);
  } catch (const CLI::Error& error) {
    throw Failure(mistake_text(error, say), ExitStatus::usage);
  }
}

CLI::App* CommandLine::add(const char* name, const std::string& help, const Action& action) {
  CLI::App* command = app_->add_subcommand(name, help);
  command->callback([this, action] { status_ = action(context()); });
  add_common_options(*command, say("Common options", "通用选项"));
  return command;
}

CLI::App* CommandLine::add_for_game(const char* name, const std::string& help, std::string& game,
                                    const Action& action) {
  CLI::App* command = add(name, help, [&game, action](const Context& given) {
    check_game(given, game);
    return action(given);
  });
  // The list is for the help and for completion: a server may have other games.
  std::vector<std::string> bundled;
  for (const GameModule* module : bundled_modules()) bundled.emplace_back(module->game);
  command
      ->add_option("--game", game,
                   say("Which game: one of these, or any other that the server has",
                       "哪个游戏：这里列出的，或服务器上的其他游戏"))
      ->type_name("TEXT:{" + join(bundled, ",") + "}");
  return command;
}

CLI::App* CommandLine::add_tool(const char* name, const std::string& help, const std::function<int()>& action) {
  CLI::App* command = app_->add_subcommand(name, help);
  command->callback([this, action] { status_ = action(); });
  add_language_option(*command, command->option_defaults()->get_group());
  return command;
}

void CommandLine::add_common_options(CLI::App& command, const std::string& group) {
  command
      .add_option("--server", server_,
                  say("The server's address, or set WEIQIAN_SERVER", "服务器地址，也可用 WEIQIAN_SERVER 指定"))
      ->default_str(std::string(sdk::default_server))
      ->type_name("URL")
      ->group(group);
  command.add_option("--ca-file", context_.ca_file, say("Trust these certificates for wss", "连接 wss 时信任这些证书"))
      ->type_name("FILE")
      ->group(group);
  command.add_option("--profile", context_.profile, say("Which remembered player to be", "使用哪个玩家档案"))
      ->capture_default_str()
      ->group(group);
  add_language_option(command, group);
  command.add_flag("--json", context_.json)
      ->description(say("Print the server's messages, one a line", "输出服务器的消息，每行一条"))
      ->group(group);
}

void CommandLine::add_language_option(CLI::App& command, const std::string& group) {
  command.add_option("--lang", language_, say("The language, if not the locale's", "语言；默认跟随系统"))
      ->check(CLI::IsMember({"en", "zh"}))
      ->group(group);
}

Context CommandLine::context() const {
  const std::optional<sdk::Address> server = sdk::parse_address(server_);
  if (!server) {
    throw usage_mistake(say, say("--server: {} is not an address like ws://host:8080/ws",
                                 "--server：{} 不是 ws://host:8080/ws 这样的地址", server_));
  }
  Context whole = context_;
  whole.server = *server;
  std::filesystem::path settings = environment("XDG_CONFIG_HOME");
  if (settings.empty()) settings = std::filesystem::path(environment("HOME")) / ".config";
  whole.profile_root = settings / "weiqian";
  return whole;
}

Failure usage_mistake(Language say, const std::string& text) {
  return Failure(text + say(" (see --help)", "（见 --help）"), ExitStatus::usage);
}

JsonValue table_options(Language say, const std::vector<std::string>& options) {
  JsonValue fields;
  for (const std::string& option : options) {
    const std::size_t divider = option.find('=');
    if (divider == std::string::npos) {
      throw usage_mistake(say, say("--option: {} is not KEY=VALUE", "--option：{} 不是 KEY=VALUE 的形式", option));
    }
    fields = fields.with(option.substr(0, divider), option.substr(divider + 1));
  }
  return fields;
}

}  // namespace weiqian::terminal
