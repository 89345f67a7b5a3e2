#include "server/app/commands/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "server/app/config/settings.hpp"
#include "server/app/config/suggest.hpp"
#include "server/app/loop.hpp"

namespace weiqian::app {
namespace {

constexpr std::string_view help_footer =
    "Each setting is also read from the environment, as WEIQIAN_IDLE_TIMEOUT, and from the --config file, as\n"
    "idle-timeout = \"60s\". A flag beats the environment, which beats the file. Durations are written 250ms, 30s, "
    "2m.\n"
    "On SIGHUP a server reads the file again, and takes the settings that are marked (reloads).";

std::string description_for(const games::Registry& registry) {
  std::string names;
  for (const games::Game* const game : registry.games()) {
    names += (names.empty() ? "" : game == registry.games().back() ? " and " : ", ") + game->name().en;
  }
  return fmt::format("Serves {}. Given a command, does that instead.", names);
}

class CommandLine {
 public:
  CommandLine(Invocation& call, const Environment& environment)
      : call_(call), defaults_(default_config(environment)), settings_(settings_of(defaults_)) {
    app_.name("weiqian-server")->description(description_for(call.registry));
    app_.footer(std::string(help_footer))->fallthrough()->require_subcommand(0, 1);
    app_.get_formatter()->column_width(42);
    app_.set_version_flag("--version", fmt::format("weiqian-server {}", program_version()), "Print the version");
    app_.add_option("--config", "TOML file of settings")->type_name("FILE")->take_last();
    for (const Setting& setting : settings_) add_setting(setting);
    for (const Command& command : maintenance_commands()) add_command(app_, command);
    CLI::App& admin =
        *app_.add_subcommand("admin", "Look after tables, players, tournaments, notices, keys and webhooks");
    admin.require_subcommand(1);
    for (const auto list : {table_commands, people_commands, live_setting_commands, audit_commands}) {
      for (const Command& command : list()) add_command(admin, command);
    }
    for (const Command& command : webhook_commands()) add_command(admin, command);
    CLI::App& key = *admin.add_subcommand("key", "Create, list and revoke the keys of the HTTP API");
    key.require_subcommand(1);
    for (const Command& command : key_commands()) add_command(key, command);
    CLI::App& tournament = *admin.add_subcommand("tournament", "Create and run tournaments");
    tournament.require_subcommand(1);
    for (const Command& command : tournament_commands()) add_command(tournament, command);
  }

  /// False if it printed the help or the version, and there is no more to do.
  bool parse(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
      return true;
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return false;
    } catch (const CLI::ParseError& error) {
      const auto unknown = app_.remaining(true);
      throw BadSetting(unknown.empty() ? fmt::format("{}; see --help", error.what()) : explain_unknown(unknown[0]));
    }
  }

  Flags flags() const {
    Flags flags;
    if (app_.count("--config") > 0) flags["config"] = app_.get_option("--config")->results().back();
    for (const Setting& setting : settings_) {
      const auto& given = app_.get_option("--" + setting.name)->results();
      if (given.empty()) continue;
      const bool adds_up = setting.binding.shape == Binding::Shape::list;
      flags.emplace(setting.name, adds_up ? fmt::format("{}", fmt::join(given, ",")) : given.back());
    }
    return flags;
  }

  /// Its `run` is null if none was named.
  const Command& command() const { return chosen_; }

 private:
  void add_setting(const Setting& setting) {
    const std::string flag = "--" + setting.name;
    const std::string mark = setting.reloads ? " (reloads)" : "";
    if (setting.binding.shape == Binding::Shape::flag) {
      app_.add_flag(flag)->description(setting.help + mark)->group(setting.group);
      return;
    }
    const std::string shown = setting.binding.show();
    const std::string help = fmt::format("{}{}{}", setting.help, shown.empty() ? "" : " [" + shown + "]", mark);
    app_.add_option(flag, help)->type_name(std::string(setting.binding.placeholder))->take_all()->group(setting.group);
  }

  void add_command(CLI::App& parent, const Command& command) {
    CLI::App* const added = parent.add_subcommand(command.name, command.help);
    added->callback([this, command] { chosen_ = command; });
    for (const auto& [name, help, placeholder, optional] : command.arguments) {
      const bool is_flag = name.starts_with("--");
      if (is_flag && placeholder.empty()) {
        added->add_flag(name, call_.switches[name], help);
      } else {
        added->add_option(name, call_.texts[name], help)->type_name(placeholder)->required(!is_flag && !optional);
      }
    }
  }

  std::string explain_unknown(const std::string& argument) const {
    const bool is_flag = argument.starts_with('-');
    std::vector<std::string> known;
    for (const CLI::App* app = &app_; app != nullptr;) {
      if (is_flag) {
        for (const CLI::Option* const option : app->get_options()) known.push_back(option->get_name());
      } else {
        known.clear();
        for (const CLI::App* const command : app->get_subcommands({})) known.push_back(command->get_name());
      }
      const auto chosen = app->get_subcommands();
      app = chosen.empty() ? nullptr : chosen.front();
    }
    // What follows `=` may be a password, and so may a stray URL.
    const std::string word = argument.substr(0, argument.find_first_of("=:"));
    const auto meant = nearest(word, known);
    return fmt::format("unknown {} {}; {}", is_flag ? "flag" : "argument", word,
                       meant ? "did you mean " + *meant + "?" : "see --help");
  }

  Invocation& call_;
  Config defaults_;
  std::vector<Setting> settings_;
  CLI::App app_;
  Command chosen_;
};

}  // namespace

int run_command_line(int argc, char** argv, const Environment& environment, const games::Registry& registry) {
  Invocation call{registry, environment};
  CommandLine line(call, environment);
  if (!line.parse(argc, argv)) return EXIT_SUCCESS;
  const auto read_config = [&environment, flags = line.flags()] { return configure(flags, environment); };
  if (line.command().run == nullptr) return serve(read_config, environment, registry);
  call.config = read_config();
  if (line.command().name != "doctor") {
    for (const std::string& warning : unknown_variables(environment)) warn(warning);
  }
  line.command().run(call);
  return EXIT_SUCCESS;
}

}  // namespace weiqian::app
