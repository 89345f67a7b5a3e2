#include "client/terminal/play/bindings.hpp"

#include <algorithm>
#include <cctype>

namespace weiqian::terminal {
namespace {

/// Ctrl-C does what `q` does.
Binding way_out(std::string_view verb, std::string label) {
  return {verb, {'q', key::interrupt}, "q", std::move(label)};
}

/// For an entrant who has no seat just now.
Bindings tournament_bindings(const Scene& scene) {
  const Language say = scene.say;
  Bindings all;
  if (scene.may_watch()) {
    all.push_back({verb::watch, "w", "w",
                   scene.tournament->is_final ? say("watch the final", "观看决赛") : say("watch a table", "看别桌")});
  }
  if (scene.queue_put_off && !scene.at_table()) {
    all.push_back({verb::again, "n", "n", say("play online meanwhile", "先去在线匹配")});
  }
  if (!scene.tournament->is_in_running()) {
    all.push_back(way_out(verb::quit, say("quit", "退出")));
    return all;
  }
  all.push_back(way_out(scene.full_screen ? verb::ask_to_leave : verb::leave, say("leave", "退出")));
  if (!scene.full_screen) all.push_back({verb::quit});
  return all;
}

Bindings table_bindings(const Scene& scene) {
  const Language say = scene.say;
  const TableState& table = *scene.table;
  Bindings all = scene.table->view->bindings(scene.move_is_due());
  if (scene.table->view->is_modal()) {
    if (!scene.full_screen) all.insert(all.end(), {{verb::leave}, {verb::quit}});
    return all;
  }
  if (scene.in_tournament() && !scene.is_playing()) {
    std::ranges::copy(tournament_bindings(scene), std::back_inserter(all));
    return all;
  }
  if (scene.hosts_open_table()) {
    all.push_back({verb::start, "\ns", say("Enter", "回车"), say("start", "开始")});
    all.push_back({verb::add_bots, "+=-", "+ -", say("bots", "机器人")});
    if (table.move_time) all.push_back({verb::clock, "c", "c", say("clock", "限时")});
    if (table.seats.size() > 1) {
      all.push_back(
          {scene.full_screen ? verb::ask_whom_to_kick : verb::kick, "k", "k", say("free a seat", "空出座位")});
    }
  }
  if (table.me() != nullptr && table.is_done()) {
    if (!table.me()->left && table.tournament.empty())
      all.push_back({verb::rematch, "r", "r", say("rematch", "再来一局")});
    if (table.me()->left && table.seating_open && !table.code.empty()) {
      all.push_back({verb::rejoin, "j", "j", say("sit down again", "重新入座")});
    }
    if (table.mode == "online") all.push_back({verb::again, "n", "n", say("new opponents", "重新匹配")});
  }
  if (table.me() == nullptr || table.is_done()) {
    all.push_back(way_out(verb::quit, say("quit", "退出")));
    return all;
  }
  const bool on_auto = scene.automatic || table.me()->on_auto;
  const bool may_switch_on =
      table.started && !(table.is_contest() && scene.catalog.find(table.game)["takes_skill"].flag());
  if (!table.me()->stalled && (on_auto || may_switch_on)) {
    all.push_back({verb::autoplay, "p", "p", on_auto ? say("stop auto", "取消托管") : say("auto", "托管")});
  }
  all.push_back({scene.full_screen ? verb::show_emotes : verb::emote, "t", "t", say("emote", "表情")});
  all.push_back(way_out(scene.full_screen ? verb::ask_to_leave : verb::leave, say("leave", "离桌")));
  if (!scene.full_screen) all.push_back({verb::quit});
  return all;
}

Bindings dialog_bindings(const Scene& scene) {
  const Language say = scene.say;
  if (scene.dialog == Dialog::leaving) {
    const bool withdraws = scene.in_tournament();
    return {{verb::leave, "y", "y", withdraws ? say("leave", "退出比赛") : say("leave", "离桌")},
            {verb::dismiss, {'n', key::escape}, "n", say("stay", "留下")},
            {verb::quit,
             {'d', key::interrupt},
             "d",
             withdraws ? say("quit, and keep the place", "关闭程序但保留名额")
                       : say("quit, and keep the seat", "退出但保留座位")}};
  }
  const Binding back{verb::dismiss, {'q', 't', key::escape, key::interrupt}, "Esc", say("back", "返回")};
  if (scene.dialog == Dialog::emotes) return {{verb::emote, "12345678", "1-8", say("send", "发送")}, back};
  if (!scene.hosts_open_table()) return {back};
  std::string keys;
  for (Seat seat = 0; seat < scene.table->seats.size(); ++seat) {
    if (!scene.table->is_mine(seat)) keys += seat_key(seat);
  }
  return {{verb::kick, keys, say("letter", "字母"), say("free that seat", "空出该座位")}, back};
}

Bindings activity_bindings(const Scene& scene, const Binding& quit) {
  const Language say = scene.say;
  switch (scene.activity) {
    case Activity::entering:
    case Activity::queued: break;
    case Activity::unfinished:
      return {{verb::resume, "r\n", "r", say("resume it", "继续那局")},
              {verb::leave, "l", "l", say("leave it (a forfeit, if others are playing)", "放弃那局（有对手则判负）")},
              quit};
    case Activity::unmatched: {
      const Binding wait{verb::wait, "w\n", "w", say("wait again", "继续等")};
      if (!scene.catalog.find(scene.game)["modes"]["solo"]) return {wait, quit};
      return {wait, {verb::bots, "b", "b", say("play bots", "和机器人玩")}, quit};
    }
    case Activity::too_late: return {{verb::watch, "w\n", "w", say("watch", "观战")}, quit};
    case Activity::entered: return tournament_bindings(scene);
    case Activity::at_table: return table_bindings(scene);
  }
  return {quit};
}

/// A line command as the prompt lists it; empty for a verb that has keys only. Every game's count, since a piped
/// command is read before its table is known.
std::string_view syntax_of(std::string_view verb) {
  std::vector<std::string_view> all{"auto",      "emote NAME",    "start [BOTS]", "wait",   "bots",
                                    "kick NAME", "clock SECONDS", "watch",        "rejoin", "accept",
                                    "resume",    "rematch",       "again",        "leave",  "quit"};
  std::ranges::copy(overview_module().commands, std::back_inserter(all));
  for (const GameModule* module : bundled_modules()) std::ranges::copy(module->commands, std::back_inserter(all));
  const auto found =
      std::ranges::find(all, verb, [](std::string_view syntax) { return syntax.substr(0, syntax.find(' ')); });
  return found == all.end() ? "" : *found;
}

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words{""};
  for (const char byte : line) {
    const bool divides = byte == '/' || byte == '|';
    if (divides) words.emplace_back("/");
    if (divides || byte == ',' || std::isspace(static_cast<unsigned char>(byte)) != 0) {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

Bindings bindings(const Scene& scene) {
  const Language say = scene.say;
  const Binding quit = way_out(verb::quit, say("quit", "退出"));
  if (!scene.outage.empty()) return {quit};
  if (scene.dialog != Dialog::none) return dialog_bindings(scene);
  Bindings all = activity_bindings(scene, quit);
  if (scene.is_free() && !scene.offers.empty())
    all.insert(all.begin(), {verb::accept, "a", "a", say("accept", "应战")});
  return all;
}

bool is_on_offer(const Scene& scene, std::string_view verb) {
  return std::ranges::count(bindings(scene), verb, &Binding::verb) > 0;
}

std::optional<Command> command_for_key(const Scene& scene, char pressed) {
  const auto lower = static_cast<char>(std::tolower(static_cast<unsigned char>(pressed)));
  for (const Binding& binding : bindings(scene)) {
    if (binding.keys.find(lower) == std::string::npos) continue;
    if (std::isdigit(lower) != 0) return Command{binding.verb, {std::string(1, lower)}, lower};
    return Command{binding.verb, {}, lower};
  }
  return std::nullopt;
}

std::optional<Command> parse_command(const Scene& scene, std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  std::vector<std::string> words = words_of(line);
  const GameModule& module = module_for(scene.game);
  if (words.empty()) return Command{module.empty_line};
  if (&module == &overview_module() && number_in(words.front())) words.insert(words.begin(), "choose");
  for (char& letter : words.front()) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::string_view syntax = syntax_of(words.front());
  if (syntax.empty()) return std::nullopt;
  return Command{syntax.substr(0, words.front().size()), {words.begin() + 1, words.end()}};
}

std::string command_list(const Scene& scene) {
  std::vector<std::string> list;
  for (const Binding& binding : bindings(scene)) {
    if (const std::string_view syntax = syntax_of(binding.verb); !syntax.empty()) list.emplace_back(syntax);
  }
  return join(list, " | ");
}

}  // namespace weiqian::terminal
