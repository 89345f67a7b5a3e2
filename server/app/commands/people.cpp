#include <fmt/core.h>

#include <iostream>

#include "protocol/names/names.hpp"
#include "server/admin/passwords.hpp"
#include "server/app/commands/command.hpp"
#include "server/app/secrets.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {
namespace {

constexpr int people_listed = 20;

std::string describe(const core::Profile& player) { return fmt::format("{} ({})", printable(player.name), player.id); }

std::string ban_particulars(const store::PlayerDetails& person) {
  if (!person.banned) return "";
  std::string text = "  [banned";
  if (person.banned_at)
    text += fmt::format(" {} by {}", core::format_time(*person.banned_at), person.banned_by.value_or(""));
  if (person.ban_note) text += ": " + *person.ban_note;
  return text + ']';
}

void print_people(std::FILE* out, const core::Page<store::PlayerDetails>& people) {
  constexpr std::string_view row = "{:<16} {:<21} {:<16} {:<20} {}\n";
  fmt::print(out, row, "PLAYER", "LAST VISIT", "TABLE", "USERNAME", "NAME");
  for (const store::PlayerDetails& person : people.entries) {
    const std::string table = person.seated ? person.seated->code.value_or(person.seated->table) : "-";
    fmt::print(out, row, person.id, core::format_time(person.seen_at), table, printable(person.username.value_or("-")),
               printable(person.name + ban_particulars(person)));
  }
  std::fflush(out);
  if (people.next) fmt::print(stderr, "there are more, which `admin players` or `admin bans` shows with --limit\n");
}

core::PageRequest people_wanted(const Invocation& call) {
  return {.limit = number_argument(call, "--limit", people_listed, 1, 1'000'000)};
}

void list_players(const Invocation& call) {
  store::Admin admin = admin_for(call);
  print_people(stdout, store::find_people(admin, argument(call, "TEXT"), people_wanted(call)));
}

void list_bans(const Invocation& call) {
  store::Admin admin = admin_for(call);
  print_people(stdout, store::banned_people(admin, people_wanted(call)));
}

/// Names are not unique, so an operator who typed one is shown whom it may mean, and nothing is done.
std::string act_on_player(const Invocation& call,
                          const std::function<store::PlayerDetails(store::Admin&, const std::string&)>& act) {
  const std::string who = argument(call, "PLAYER");
  store::Admin admin = admin_for(call);
  try {
    return describe(act(admin, who));
  } catch (const Refusal& refusal) {
    if (refusal.code() != ErrorCode::no_such_player) throw;
    const core::Page<store::PlayerDetails> namesakes = store::find_people(admin, who, {.limit = people_listed});
    if (namesakes.entries.empty()) throw;
    print_people(stderr, namesakes);
    throw std::runtime_error(std::string(refusal.what()) + "; if you mean one of these, give their id, under PLAYER");
  }
}

void ban_player(const Invocation& call) {
  fmt::print("banned {}\n", act_on_player(call, [&](store::Admin& admin, const std::string& who) {
               return store::ban(admin, who, argument(call, "--note"), store::wall_clock());
             }));
}

void unban_player(const Invocation& call) { fmt::print("unbanned {}\n", act_on_player(call, store::unban)); }

void rename_player(const Invocation& call) {
  fmt::print("renamed to {}\n", act_on_player(call, [&](store::Admin& admin, const std::string& who) {
               return store::rename(admin, who, call.texts.at("NAME"), store::wall_clock());
             }));
}

std::string typed_password() {
  std::string line;
  std::getline(std::cin, line);
  if (line.ends_with('\r')) line.pop_back();
  const std::size_t size = normalise_password(line).size();
  if (size >= limits::password_min_bytes && size <= limits::password_max_bytes) return line;
  throw BadSetting(fmt::format("a password is {} to {} bytes; give one on the first line of standard input",
                               limits::password_min_bytes, limits::password_max_bytes));
}

void reset_password(const Invocation& call) {
  SodiumSecrets secrets;
  const bool typed = call.switches.at("--password-stdin");
  const std::string password = typed ? typed_password() : admin::random_password(secrets);
  const std::string player = act_on_player(call, [&](store::Admin& store, const std::string& who) {
    return admin::reset_password(store, secrets, who, password, store::wall_clock());
  });
  fmt::print("signed {} out everywhere, and set a new password{}\n", player, typed ? "" : ": " + password);
}

}  // namespace

std::vector<Command> people_commands() {
  const Command::Argument player{"PLAYER", "A player's id or username"};
  const Command::Argument text{.name = "TEXT", .help = "Part of a name or a username, or an id", .optional = true};
  const Command::Argument limit{"--limit", "How many to list [20]", "N"};
  const Command::Argument note{"--note", "Why, for other staff", "TEXT"};
  const Command::Argument typed{"--password-stdin", "Read the password from standard input"};
  return {{"players", list_players, "Find players, those who came last first", {text, limit}},
          {"ban", ban_player, "Disconnect a player and keep them out", {player, note}},
          {"unban", unban_player, "Let a banned player back in", {player}},
          {"bans", list_bans, "List the banned players", {limit}},
          {"rename", rename_player, "Change a player's name", {player, {"NAME", "The new name"}}},
          {"reset-password", reset_password, "Set and print a new password, and sign the player out", {player, typed}}};
}

}  // namespace weiqian::app
