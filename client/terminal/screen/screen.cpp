#include "client/terminal/screen/screen.hpp"

#include <algorithm>

#include "client/terminal/game/narration.hpp"
#include "client/terminal/play/bindings.hpp"

namespace weiqian::terminal {
namespace {

Line title_bar(const Scene& scene, int columns) {
  const Language say = scene.say;
  std::string title = scene.game_name();
  std::string aside = scene.player;
  if (scene.at_table()) {
    const TableState& table = *scene.table;
    title = table_title(table, title, say);
    if (table.you.empty()) title += say(" · watching", " · 观战");
    if (table.started && !scene.table->view->progress().empty()) aside = scene.table->view->progress();
  }
  if (scene.in_tournament()) {
    const bool watches = scene.at_table() && scene.table->you.empty();
    title = scene.tournament->name + " · " + scene.game_name() + (watches ? say(" · watching", " · 观战") : "");
  }
  const Line right = clip({aside + " ", Style::bar}, columns / 3);
  const int left_columns = columns - right.width();
  return clip({" " + title, Style::bar}, left_columns - 1).pad_to(left_columns, Style::bar).append(right);
}

/// Under the title bar, all through a tournament. Between games the status line says where the player stands.
Lines tournament_banner(const Scene& scene, int columns) {
  if (!scene.in_tournament()) return {};
  Lines lines = wrap({progress_text(*scene.tournament, scene.say), Style::accent}, columns - 1);
  if (!scene.is_playing() && !scene.between_games()) {
    append(lines, wrap(standing_line(*scene.tournament, scene.say), columns - 1));
  }
  return side_by_side({}, 1, lines);
}

Lines key_bar(const Scene& scene, int columns) {
  Lines items;
  const auto add = [&](const std::string& keys, const std::string& label) {
    items.push_back(Line(" ").add(keys, Style::accent).add(" " + label + " "));
  };
  for (const Binding& binding : bindings(scene)) {
    if (binding.verb != verb::emote) {
      add(binding.key_name, binding.label);
      continue;
    }
    int number = 0;
    for (const std::string_view emote : names_of(Emote{})) add(std::to_string(++number), emote_text(scene.say, emote));
  }
  return flow(items, columns);
}

/// Broken as a shell would have it, so that it can still be copied.
Lines join_command_lines(const Scene& scene, int columns) {
  const std::string command = "   weiqian play --join " + scene.table->code;
  const std::string elsewhere = scene.server == default_server ? "" : " --server " + scene.server;
  const Line whole(command + elsewhere, Style::faint);
  if (elsewhere.empty() || whole.width() <= columns) return {whole};
  Lines lines{{command + " \\", Style::faint}};
  append(lines, wrap({"  " + elsewhere, Style::faint}, columns));
  return lines;
}

Lines seating_panel(const Scene& scene, int columns) {
  const Language say = scene.say;
  const TableState& table = *scene.table;
  Lines lines(1);
  if (!table.code.empty() && table.seating_open) {
    lines.push_back(Line(say("   Code  ", "   邀请码  ")).add(table.code, Style::alert));
    lines.emplace_back(say("   Friends join with:", "   朋友这样加入："), Style::faint);
    append(lines, join_command_lines(scene, columns));
    lines.emplace_back();
  }
  std::vector<Lines> rows;
  for (Seat seat = 0; seat < table.seats.size(); ++seat) {
    const sdk::SeatState& occupant = table.seats[seat];
    const std::string role = occupant.host ? say("host", "桌主") : occupant.ready ? say("ready", "已就绪") : "";
    const bool may_go = scene.dialog == Dialog::kicking && !table.is_mine(seat);
    const Line margin(may_go ? fmt::format(" {}", seat_key(seat)) : "  ", Style::accent);
    rows.push_back({Line(margin).append(seat_name(table, seat)), {role, Style::faint}, seat_condition(occupant, say)});
  }
  for (const std::string& name : table.expected) {
    rows.push_back({{"   " + name, Style::faint}, {say("not here yet", "还没来"), Style::faint}, {}});
  }
  append(lines, tabulate(rows, "lll"));
  if (table.mode == "private" && table.move_time) {
    lines.emplace_back();
    append(lines, wrap({"   " + move_time_text(say, *table.move_time), Style::faint}, columns, 3));
  }
  if (scene.hosts_open_table() && scene.bots_to_add > 0) {
    lines.emplace_back(say("   Bots to add: {}", "   另加 {} 个机器人", scene.bots_to_add), Style::alert);
  }
  return lines;
}

Lines result_panel(const Scene& scene, int columns) {
  Lines lines(1);
  if (scene.table->result) {
    for (const Line& line : scene.table->result_lines()) append(lines, wrap(line, columns - 2));
  }
  lines.emplace_back();
  for (const Line& line : scene.epilogue) append(lines, wrap(line, columns - 2));
  return side_by_side({}, 1, lines);
}

Lines lobby_panel(const Scene& scene, int columns) {
  Lines lines(2);
  append(lines, module_for(scene.catalog.find(scene.game)["id"].text()).emblem);
  lines.emplace_back();
  if (scene.activity == Activity::queued) {
    const Line when = scene.say("   The game starts when the table is full, or when the wait is up.",
                                "   人满即开局；时间到了，有几人就几人玩。");
    const Line alone(scene.say("   To be your own opponent, run the same command in a second terminal.",
                               "   想自己试试？在另一个终端再运行一次同样的命令。"),
                     Style::faint);
    append(lines, wrap(when, columns, 3));
    append(lines, wrap(alone, columns, 3));
  } else if (scene.in_tournament() && scene.tournament->is_in_running()) {
    const Line advice = scene.say("   Leave this open: in each round your table comes by itself.",
                                  "   请别关掉：每一轮都会自动带你入座。");
    append(lines, wrap(advice, columns, 3));
  }
  return lines;
}

Lines main_panel(const Scene& scene, Size room) {
  if (!scene.at_table()) return lobby_panel(scene, room.columns);
  const TableModel& table = *scene.table;
  if (table.is_done() && !table.view->is_modal()) return result_panel(scene, room.columns);
  return table.started ? table.view->panel(room, scene.move_is_due()) : seating_panel(scene, room.columns);
}

/// A line across the screen, with a label near its end.
Line rule(int columns, const std::string& label = "") {
  const Line end(label.empty() ? "" : " " + label + " ─", Style::faint);
  Line line;
  while (line.width() + end.width() < columns) line.add("─", Style::faint);
  return line.append(end);
}

/// As much of the log's end as fits, under a rule that names the table, and over another if there is room to spare.
Lines log_panel(const Scene& scene, Size room) {
  if (room.rows < 2 || (scene.log.empty() && !scene.at_table())) return {};
  const bool closed = room.rows > 5;
  const auto rows = static_cast<std::size_t>(room.rows - (closed ? 2 : 1));
  Lines lines;
  for (auto line = scene.log.rbegin(); line != scene.log.rend() && lines.size() < rows; ++line) {
    const Lines wrapped = side_by_side({}, 1, wrap(*line, room.columns - 1, 2));
    lines.insert(lines.begin(), wrapped.begin(), wrapped.end());
  }
  if (lines.size() > rows) lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(rows));
  lines.resize(rows);
  lines.insert(lines.begin(), rule(room.columns, scene.at_table() ? scene.table->id : ""));
  if (closed) lines.push_back(rule(room.columns));
  return lines;
}

}  // namespace

Lines draw_screen(const Scene& scene, Size size, Time now) {
  // A smaller screen shows a corner of this one, with the last lines, which say what is awaited and how to get out.
  const Size canvas{std::max(size.columns, 30), std::max(size.rows, 8)};
  Lines foot = wrap(scene.alert, canvas.columns - 1);
  foot.resize(scene.alert.empty() ? 0 : std::min<std::size_t>(foot.size(), 2));
  if (!scene.notice.empty()) {
    const Lines notice = wrap(scene.notice, canvas.columns - 1);
    foot.insert(foot.begin(), notice.begin(), notice.begin() + std::min<std::ptrdiff_t>(std::ssize(notice), 3));
  }
  if (scene.is_free() && !scene.offers.empty()) foot.push_back(offer_line(scene.offers.back(), scene.say));
  append(foot, wrap(status_line(scene, now), canvas.columns - 1));
  foot = side_by_side({}, 1, foot);
  append(foot, key_bar(scene, canvas.columns));

  Lines screen{title_bar(scene, canvas.columns)};
  append(screen, tournament_banner(scene, canvas.columns));
  const Size room{canvas.columns, std::max(0, canvas.rows - static_cast<int>(screen.size() + foot.size()))};
  Lines body = main_panel(scene, room);
  append(body, log_panel(scene, {room.columns, room.rows - static_cast<int>(body.size())}));
  body.resize(static_cast<std::size_t>(room.rows));

  append(screen, body);
  append(screen, foot);
  screen.erase(screen.begin(), screen.end() - std::max(size.rows, 0));
  for (Line& line : screen) line = clip(line.text().empty() ? Line() : line, size.columns);
  return screen;
}

}  // namespace weiqian::terminal
