#pragma once

// The operator's one-off commands. Each prints what it did, or throws with the cause and the cure.

#include "games/kit/registry.hpp"
#include "server/app/config/configure.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::app {

struct Invocation {
  const games::Registry& registry;
  const Environment& environment;
  Config config;
  /// These two have an entry for each of the command's arguments, by its name.
  net::Dictionary texts;
  std::map<std::string, bool> switches;
};

struct Command {
  /// `FILE` must be given, unless optional. `--ready` is a switch, unless it has a placeholder for a value.
  struct Argument {
    std::string name;
    std::string help;
    std::string placeholder;
    bool optional = false;
  };

  std::string name;
  void (*run)(const Invocation&) = nullptr;
  std::string help;
  std::vector<Argument> arguments;
};

/// On standard error.
void warn(std::string_view message);
/// Such as "1 table" or "2 tables".
std::string counted(std::size_t count, std::string_view thing);
/// It acts in the name of the system's user, and its warnings go to standard error.
store::Admin admin_for(const Invocation& call);
/// Trimmed, and empty if it was not given.
std::string argument(const Invocation& call, const char* name);
/// `usual` if it was not given. Throws BadSetting unless it is a whole number from `least` to `most`.
int number_argument(const Invocation& call, const char* name, int usual, int least, int most);

/// These look after the installation.
std::vector<Command> maintenance_commands();
/// Those include these.
std::vector<Command> backup_commands();
Command check_config_command();
Command check_ruleset_command();
Command doctor_command();
Command prune_command();
/// These follow the word `admin`.
std::vector<Command> table_commands();
std::vector<Command> people_commands();
std::vector<Command> live_setting_commands();
std::vector<Command> audit_commands();
std::vector<Command> webhook_commands();
/// These follow `admin key`.
std::vector<Command> key_commands();
/// These follow `admin tournament`.
std::vector<Command> tournament_commands();

}  // namespace weiqian::app
