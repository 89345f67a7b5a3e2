#include "client/terminal/play/scene.hpp"

namespace weiqian::terminal {
namespace {

Line leaving_question(const Scene& scene) {
  const Language say = scene.say;
  const TableState& table = *scene.table;
  if (table.seating_open) {
    return {say("Leave this table? It costs nothing yet.", "要离桌吗？现在离开没有损失。"), Style::alert};
  }
  if (table.ranked) {
    return {say("Leave? It counts as a loss, and you must wait to queue again.",
                "要离桌吗？这会记一场负，还要等一阵才能再排队。"),
            Style::alert};
  }
  return {table.mode == "private" ? say("Leave? You forfeit this game.", "要离桌吗？这局会判你负。")
                                  : say("Leave? The game ends with no result.", "要离桌吗？这局将不计结果。"),
          Style::alert};
}

Line withdrawal_question(const Scene& scene) {
  const Language say = scene.say;
  return {scene.is_playing() ? say("Leave the tournament? You forfeit this game, and play no more rounds.",
                                   "要退出比赛吗？这局会判你负，后面的轮次也不再参加。")
                             : say("Leave the tournament? You give up your place.", "要退出比赛吗？你的名额不再保留。"),
          Style::alert};
}

std::string departure_status(const Scene& scene) {
  const Language say = scene.say;
  if (scene.departure == "kicked") return say("The host freed your seat", "桌主空出了你的座位");
  if (scene.table->seating_open) return say("You no longer have a seat at this table", "你在这张桌已经没有座位了");
  const std::string cause = scene.departure == "idle" ? say("Your time ran out", "你超时了")
                                                      : say("You are out of this game", "你已离开这局");
  return cause + (scene.table->goes_on() ? say(". The others play on", "，其余的人继续")
                                         : say(", and the game is over", "，对局就此结束"));
}

Line table_status(const Scene& scene) {
  const Language say = scene.say;
  const TableState& table = *scene.table;
  if (scene.dialog == Dialog::leaving) return leaving_question(scene);
  if (table.result) return say("The game is over", "对局已结束");
  if (table.is_done()) return departure_line(scene);
  if (scene.dialog == Dialog::kicking) return {say("Free whose seat?", "空出谁的座位？"), Style::alert};
  if (scene.hosts_open_table()) return {say("Start when everyone is here", "人到齐后即可开始"), Style::good};
  if (table.seating_open) return say("Waiting for the host to start", "等桌主开始");
  if (!table.started) return say("Waiting for everyone to be ready", "等各家就绪");
  return scene.table->view->status(scene.move_is_due());
}

Line activity_status(const Scene& scene) {
  const Language say = scene.say;
  switch (scene.activity) {
    case Activity::entering:
    case Activity::entered: break;
    case Activity::unfinished: return {say("You have an unfinished game.", "你还有一局没下完。"), Style::alert};
    case Activity::queued: return say("Looking for players ({} waiting)", "正在匹配（{} 人在等）", scene.waiting);
    case Activity::unmatched:
      return {say("Wait for people, or play against bots?", "继续等人，还是和机器人玩？"), Style::alert};
    case Activity::too_late: return {say("Watch that table instead?", "改为观战吗？"), Style::alert};
    case Activity::at_table: return table_status(scene);
  }
  return say("Connecting to {}…", "正在连接 {}…", scene.server);
}

}  // namespace

void Scene::tell(const Line& line) {
  constexpr std::size_t lines_kept = 200;
  unprinted.push_back(log.emplace_back(line));
  if (log.size() > lines_kept) log.erase(log.begin());
}

Line status_line(const Scene& scene, Time now) {
  if (!scene.outage.empty()) return scene.outage;
  if (scene.in_tournament() && scene.dialog == Dialog::leaving) return withdrawal_question(scene);
  if (scene.between_games()) return tournament_status(scene, now);
  Line line = activity_status(scene);
  if (!scene.deadline) return line;
  const auto left = std::chrono::ceil<Duration>(*scene.deadline - now);
  const bool urgent = scene.move_is_due() && left <= std::chrono::seconds(10);
  return line.add("  ").add(clock_text(left), urgent ? Style::red : Style::strong);
}

Line tournament_status(const Scene& scene, Time now) {
  const TournamentState& tournament = *scene.tournament;
  if (!tournament.is_done() && scene.shows(tournament.you.table)) {
    return scene.say("Your game has ended.", "你这一局结束了。");
  }
  std::optional<Duration> left;
  if (scene.next_round_at) left = std::chrono::ceil<Duration>(*scene.next_round_at - now);
  const std::string next = next_round_text(tournament, left, scene.say);
  return standing_line(tournament, scene.say).add(next.empty() ? "" : scene.say(" {}", "{}", next));
}

Line departure_line(const Scene& scene) { return {departure_status(scene), Style::alert}; }

Line offer_line(const RematchOffer& offer, Language say) {
  return {say("{} asks for a rematch.", "{} 想再来一局。", offer.host), Style::alert};
}

}  // namespace weiqian::terminal
