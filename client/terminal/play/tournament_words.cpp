#include "client/terminal/play/tournament_words.hpp"

namespace weiqian::terminal {
namespace {

std::string place_text(const TournamentState& tournament, Language say) {
  const std::string place = say("place {} of {}", "第 {} 名（共 {} 人）", *tournament.you.rank, tournament.entrants);
  return tournament.format == "swiss" ? say("{}, with {:.1f} points", "{}，积 {:.1f} 分", place, tournament.you.score)
                                      : place;
}

Line last_word(const TournamentState& tournament, Language say) {
  const sdk::OwnEntry& you = tournament.you;
  if (you.status == "removed") return {say("The organiser has removed you.", "主办方已把你移出比赛。"), Style::alert};
  if (you.status == "withdrawn") return say("You have left the tournament.", "你已退出比赛。");
  if (tournament.status == "cancelled") {
    return {say("The organiser has called the tournament off.", "主办方取消了比赛。"), Style::alert};
  }
  if (!you.rank) return say("The tournament is over.", "比赛结束了。");
  if (*you.rank > 1) return {say("You finished in {}.", "你最终获得{}。", place_text(tournament, say)), Style::strong};
  return {tournament.champions.size() > 1 ? say("You share first place!", "你并列第一！")
                                          : say("You are the champion!", "你是冠军！"),
          Style::good};
}

Line own_place(const TournamentState& tournament, Language say) {
  const sdk::OwnEntry& you = tournament.you;
  if (tournament.is_done()) return last_word(tournament, say);
  if (tournament.status == "open") return {say("You have entered.", "你已报名。"), Style::good};
  if (you.status == "playing") return say("You are playing in round {}.", "你正在参加第 {} 轮。", tournament.round);
  if (you.status == "through") return {say("You go on to the next round!", "你晋级了！"), Style::good};
  if (you.status == "bye") return {say("You have a bye, and sit this round out.", "你本轮轮空。"), Style::good};
  if (!you.rank) return say("Your table is being made ready.", "正在为你排座。");
  const std::string place = place_text(tournament, say);
  if (you.status == "out") return {say("You are out, so far in {}.", "你已出局，暂列{}。", place), Style::alert};
  return say("So far you are in {}.", "你暂列{}。", place);
}

}  // namespace

std::string progress_text(const TournamentState& tournament, Language say) {
  const std::string entered = say("{} entered", "{} 人报名", tournament.entrants);
  if (tournament.status == "open") return say("Entry is open · {}", "正在报名 · {}", entered);
  if (tournament.status == "cancelled") return say("Called off · {}", "已取消 · {}", entered);
  if (tournament.status == "over") {
    if (tournament.champions.empty()) return say("Over · {}", "已结束 · {}", entered);
    return say("Won by {} · {}", "冠军：{} · {}", name_list(say, tournament.champions), entered);
  }
  std::vector<std::string> parts{tournament.is_final
                                     ? say("The final", "决赛")
                                     : say("Round {} of {}", "第 {} 轮，共 {} 轮", tournament.round, tournament.rounds),
                                 entered};
  if (tournament.format == "knockout") parts.push_back(say("{} still in", "还剩 {} 人", tournament.remaining));
  if (const int tables = tournament.tables_playing; tables > 0) {
    parts.push_back(tables == 1 ? say("1 table playing", "1 桌在玩") : say("{} tables playing", "{} 桌在玩", tables));
  }
  return join(parts, " · ");
}

Line standing_line(const TournamentState& tournament, Language say) {
  const sdk::OwnEntry& you = tournament.you;
  // It explains the end of a knockout; in a Swiss tournament it is soon history.
  const bool still_matters = you.missed && (tournament.format == "knockout" || you.missed == tournament.round);
  if (!still_matters) return own_place(tournament, say);
  return Line(say("You missed round {}. ", "你缺席了第 {} 轮。", *you.missed), Style::alert)
      .append(own_place(tournament, say));
}

std::string next_round_text(const TournamentState& tournament, std::optional<Duration> left, Language say) {
  if (tournament.is_done() || tournament.tables_playing > 0) return {};
  if (left) return say("Next round in {}", "距下一轮还有 {}", clock_text(*left));
  return tournament.round == 0 ? say("Waiting for the organiser to start", "等主办方开赛")
                               : say("Waiting for the organiser to start the next round", "等主办方开始下一轮");
}

Lines checking_lines(const TournamentState& tournament, Language say) {
  if (tournament.status != "over") return {};
  return {{say("To check the draw: weiqian verify {}", "核对抽签：weiqian verify {}", tournament.id), Style::faint}};
}

}  // namespace weiqian::terminal
