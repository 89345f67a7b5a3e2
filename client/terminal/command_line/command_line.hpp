#pragma once

#include <functional>
#include <memory>

#include "client/terminal/commands/commands.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace weiqian::terminal {

/// The parser, the options that subcommands share, and the exit status of the one that runs.
class CommandLine {
 public:
  using Action = std::function<int(const Context&)>;

  explicit CommandLine(Language language);
  ~CommandLine();

  /// A subcommand that talks to a server, and so takes the common options.
  CLI::App* add(const char* name, const std::string& help, const Action& action);
  /// One that also takes `--game`, which is read into `game`.
  CLI::App* add_for_game(const char* name, const std::string& help, std::string& game, const Action& action);
  /// One that takes only `--lang`.
  CLI::App* add_tool(const char* name, const std::string& help, const std::function<int()>& action);

  int run(int argc, char** argv);

  const Language say;

 private:
  /// With no `group`, they are left out of the help.
  void add_common_options(CLI::App& command, const std::string& group);
  void add_language_option(CLI::App& command, const std::string& group);
  Context context() const;

  std::unique_ptr<CLI::App> app_;
  std::string server_;
  std::string language_;
  Context context_;
  int status_ = 0;
};

void add_playing(CommandLine& line);
void add_lookups(CommandLine& line);
void add_accounts(CommandLine& line);
void add_tools(CommandLine& line);

Failure usage_mistake(Language say, const std::string& text);
/// Each `--option KEY=VALUE` as a field of one object; null if there is none.
JsonValue table_options(Language say, const std::vector<std::string>& options);

}  // namespace weiqian::terminal
