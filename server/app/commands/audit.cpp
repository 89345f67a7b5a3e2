#include "server/store/admin/audit.hpp"

#include <fmt/core.h>

#include <ranges>

#include "server/app/commands/command.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/core/sessions/messages.hpp"

namespace weiqian::app {
namespace {

std::string audit_particulars(const core::Action& action) {
  std::string text = action.target;
  if (!action.target_name.empty()) text += fmt::format(" ({})", action.target_name);
  if (action.details != "{}") text += ' ' + action.details;
  if (action.failed) text += " FAILED";
  return printable(net::trimmed(text));
}

void list_audit(const Invocation& call) {
  constexpr std::string_view row = "{:<21} {:<20} {:<12} {:<22} {}\n";
  store::AuditQuery query{.staff_only = call.switches.at("--staff")};
  query.page.limit = number_argument(call, "--limit", 50, 1, 1'000'000);
  if (const std::string target = argument(call, "--target"); !target.empty()) query.target = target;
  store::Admin admin = admin_for(call);
  const core::Page<store::StoredAuditEntry> page = store::audit_entries(admin, query);
  fmt::print(row, "TIME", "WHO", "VIA", "ACTION", "TARGET");
  for (const store::StoredAuditEntry& entry : std::views::reverse(page.entries)) {
    fmt::print(row, core::format_time(entry.at), printable(entry.actor.name), name_of(entry.actor.via),
               entry.action.name, audit_particulars(entry.action));
  }
  if (page.next) fmt::print(stderr, "there are earlier entries; raise --limit to see them\n");
}

}  // namespace

std::vector<Command> audit_commands() {
  const Command::Argument limit{"--limit", "How many of the latest entries [50]", "N"};
  const Command::Argument target{"--target", "Only about the player, table or tournament with this id", "ID"};
  const Command::Argument staff{"--staff", "Leave out what was done with a backend key"};
  return {{"audit", list_audit, "List who did what, the latest last", {limit, target, staff}}};
}

}  // namespace weiqian::app
