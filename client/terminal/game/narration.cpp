#include "client/terminal/game/narration.hpp"

namespace weiqian::terminal {
namespace {

Line seat_news(const sdk::SeatState& before, const TableState& table, Seat seat, Language say) {
  const sdk::SeatState& now = table.seats[seat];
  if (now.stalled && !before.stalled) {
    return {table.is_me(seat) ? say("You were slow too often, so you are on auto until this game ends.",
                                    "你多次用时过半，本局余下都由托管代玩。")
                              : say("{} was slow too often, and is on auto until this game ends.",
                                    "{} 多次太慢，本局余下都由托管代玩。", now.name),
            Style::alert};
  }
  if (now.on_auto != before.on_auto) {
    return now.on_auto ? say("{} is on auto.", "{} 开启了托管。", now.name)
                       : say("{} is off auto.", "{} 取消了托管。", now.name);
  }
  if (now.host && !before.host && table.seating_open) return say("{} is now the host.", "现在 {} 是桌主。", now.name);
  if (now.connected == before.connected || now.left || table.is_mine(seat) || table.result) return {};
  return {now.connected ? say("{} is back.", "{} 回来了。", now.name)
                        : say("{} has lost the connection.", "{} 掉线了。", now.name),
          Style::faint};
}

std::string departure_text(const TableState& table, const JsonValue& left, Language say) {
  const std::string& name = table.name(read_seat(left["seat"]));
  const std::string reason = left["reason"].text();
  if (reason == "kicked") return say("The host freed the seat of {}.", "桌主空出了 {} 的座位。", name);
  if (reason == "no_show") return say("{} has not come, and forfeits.", "{} 没有到场，判负。", name);
  if (reason != "idle") return say("{} has left.", "{} 离桌了。", name);
  return table.seating_open ? say("{} was away, and gives up the seat.", "{} 久未回来，座位让了出来。", name)
                            : say("{} ran out of time and forfeits.", "{} 超时，判负离桌。", name);
}

}  // namespace

Line name_line(const TableState& table, Seat seat) {
  return {table.name(seat), table.is_me(seat) ? Style::accent : Style::plain};
}

Line seat_name(const TableState& table, Seat seat) {
  const bool mine = table.is_me(seat);
  return {(mine ? "*" : " ") + table.name(seat), table.seats.at(seat).left ? Style::faint
                                                 : mine                    ? Style::accent
                                                                           : Style::plain};
}

Line seat_condition(const sdk::SeatState& seat, Language say) {
  if (seat.left) return {say("left", "离桌"), Style::faint};
  if (seat.stalled) return {say("slow", "太慢"), Style::alert};
  if (!seat.connected && !seat.bot) return {say("away", "掉线"), Style::red};
  return seat.on_auto && !seat.bot ? Line(say("auto", "托管"), Style::alert) : Line();
}

Lines narrate_seats(const TableState& before, const TableState& after, Language say) {
  Lines lines;
  if (after.seats.size() < before.seats.size()) return lines;
  for (Seat seat = 0; seat < after.seats.size(); ++seat) {
    const Line news = seat < before.seats.size() ? seat_news(before.seats[seat], after, seat, say)
                                                 : Line(say("{} sits down.", "{} 入座。", after.name(seat)));
    if (!news.empty()) lines.push_back(news);
  }
  if (after.move_time && after.move_time != before.move_time) lines.emplace_back(move_time_text(say, *after.move_time));
  if (!after.expected.empty() && after.expected != before.expected) lines.push_back(expected_line(after, say));
  return lines;
}

Line expected_line(const TableState& table, Language say) {
  return {say("Still expected: {}", "还没来：{}", name_list(say, table.expected)), Style::alert};
}

Lines narrate_common(const TableState& table, const JsonValue& event, Language say) {
  if (event.type() == "started") return {Line(say("The game begins.", "对局开始。"), Style::strong)};
  if (event.type() != "left") return {};
  return {Line(departure_text(table, event, say), Style::alert)};
}

std::string table_title(const TableState& table, const std::string& game_name, Language say) {
  const std::string kind =
      table.tournament.empty() ? term(say, table.mode) : say("tournament, round {}", "比赛第 {} 轮", table.round);
  std::vector<std::string> parts{game_name, kind, say(table.ruleset)};
  if (table.ranked) parts.push_back(say("ranked", "排位"));
  if (table.scripted) parts.push_back(say("scripted", "脚本"));
  return join(parts, " · ");
}

}  // namespace weiqian::terminal
