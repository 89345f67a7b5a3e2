#include "server/app/commands/command.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iostream>

#include "server/app/files.hpp"
#include "server/app/telemetry/log.hpp"

namespace weiqian::app {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): a command has one thread so far.
/// Commands are often run as the server's own user, through sudo.
std::string system_user() {
  const std::string user = effective_user();
  const char* const caller = std::getenv("SUDO_USER");
  return printable(caller == nullptr || caller == user ? user : fmt::format("{} as {}", caller, user));
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

void warn(std::string_view message) { std::cerr << "weiqian-server: warning: " << printable(message) << '\n'; }

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

store::Admin admin_for(const Invocation& call) {
  store::Options options = storage_options(call.config);
  options.log = [](const core::LogEntry& entry) {
    if (entry.level >= LogLevel::warning) warn(entry.message);
  };
  return store::Admin(std::move(options), store::Admin::Host::command, {system_user()});
}

std::string argument(const Invocation& call, const char* name) {
  return std::string(net::trimmed(call.texts.at(name)));
}

int number_argument(const Invocation& call, const char* name, int usual, int least, int most) {
  const std::string text = argument(call, name);
  const std::optional<int> number = text.empty() ? usual : net::parse_whole<int>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw BadSetting(fmt::format("{}: expected a whole number from {} to {}", name, least, most));
}

}  // namespace weiqian::app
