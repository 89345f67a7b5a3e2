#include "server/store/admin/live_settings.hpp"

#include <fmt/core.h>

#include <iostream>
#include <iterator>

#include "server/app/commands/command.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {
namespace {

void give_notice(const Invocation& call) try {
  store::Admin admin = admin_for(call);
  if (call.switches.at("--pin")) {
    store::pin_notice(admin, argument(call, "TEXT"));
    fmt::print("the notice is pinned, until `admin unpin` takes it down\n");
  } else {
    store::send_notice(admin, argument(call, "TEXT"), store::wall_clock());
    fmt::print("the notice is on its way to everyone who is connected\n");
  }
} catch (const Refusal& refusal) {
  throw BadSetting(std::string("the notice's ") + refusal.what());
}

void unpin_notice(const Invocation& call) {
  store::Admin admin = admin_for(call);
  const std::optional<std::string> text = store::pinned_notice(admin);
  store::pin_notice(admin, std::nullopt);
  fmt::print("{}\n", text ? "took down: " + printable(*text) : "no notice is pinned");
}

void work_door(const Invocation& call) {
  const std::string wish = argument(call, "ACTION");
  if (!wish.empty() && wish != "open" && wish != "close") throw BadSetting("say `door open` or `door close`");
  store::Admin admin = admin_for(call);
  if (!wish.empty()) store::set_door(admin, wish == "open");
  fmt::print("the door is {}\n", store::door_is_open(admin) ? "open" : "closed to newcomers");
}

std::vector<std::string> words_given(const Invocation& call) {
  std::string text = argument(call, "WORDS");
  if (text == "-") text.assign(std::istreambuf_iterator<char>(std::cin), {});
  for (const std::string_view comma : {"，", "、"}) {
    for (std::size_t at = text.find(comma); at != std::string::npos; at = text.find(comma, at)) {
      text.replace(at, comma.size(), ",");
    }
  }
  const std::vector<std::string_view> words = net::split(text, ",\n");
  if (words.empty()) throw BadSetting("give some words, with commas between them");
  return {words.begin(), words.end()};
}

void list_words(const Invocation& call) {
  store::Admin admin = admin_for(call);
  for (const std::string& word : store::forbidden_words(admin)) fmt::print("{}\n", printable(word));
}

void forbid_words(const Invocation& call) {
  store::Admin admin = admin_for(call);
  fmt::print("words added: {}; names that are in use stay as they are\n",
             store::forbid_words(admin, words_given(call)));
}

void allow_words(const Invocation& call) {
  store::Admin admin = admin_for(call);
  const std::size_t count = store::allow_words(admin, words_given(call));
  if (count == 0) throw std::runtime_error("none of those is forbidden; `admin words` lists those that are");
  fmt::print("words removed: {}\n", count);
}

}  // namespace

std::vector<Command> live_setting_commands() {
  const Command::Argument pin{"--pin", "Keep it up, for latecomers too, in place of any other"};
  const Command::Argument action{
      .name = "ACTION", .help = "open or close; without it, say which it is", .optional = true};
  const Command::Argument words{"WORDS", "With commas between them, or - for the lines of standard input"};
  return {{"notice", give_notice, "Tell everyone who is connected", {{"TEXT", "One line"}, pin}},
          {"unpin", unpin_notice, "Take the pinned notice down"},
          {"door", work_door, "Close the door to newcomers, or open it", {action}},
          {"words", list_words, "List the words that no new name may hold"},
          {"forbid", forbid_words, "Add to those words", {words}},
          {"allow", allow_words, "Remove some of them", {words}}};
}

}  // namespace weiqian::app
