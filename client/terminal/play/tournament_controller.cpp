#include "client/terminal/play/tournament_controller.hpp"

#include "client/terminal/play/bindings.hpp"

namespace weiqian::terminal {

void TournamentController::hear(const JsonValue& news, Time now) {
  const TournamentState& tournament = scene_.tournament.emplace(TournamentState::read(news));
  scene_.next_round_at = tournament.next_round_in ? std::optional(now + *tournament.next_round_in) : std::nullopt;
  if (tournament.is_done() && scene_.dialog == Dialog::leaving) scene_.dialog = Dialog::none;
}

void TournamentController::narrate(Time now) {
  if (!scene_.between_games()) return;
  const TournamentState& tournament = *scene_.tournament;
  const Language say = scene_.say;
  Lines& lines = scene_.unprinted;
  if (std::exchange(introduced_, tournament.id) != tournament.id) {
    lines.emplace_back(say("Tournament: {} ({})", "比赛：{}（{}）", tournament.name, scene_.game_name()),
                       Style::strong);
    lines.emplace_back(say("Commitment to the draw: {}", "抽签的承诺：{}", tournament.commitment), Style::faint);
  }
  // The news of a game's end comes a moment after its result.
  if (tournament.you.status == "playing" && !tournament.is_done()) return;
  if (const std::string progress = progress_text(tournament, say);
      std::exchange(told_progress_, progress) != progress) {
    lines.push_back(Line(progress).add(tournament.is_done() ? "" : "  [" + command_list(scene_) + "]", Style::faint));
  }
  // A rank changes with every table that ends, so it is told only at each new stage.
  const std::string stage = fmt::format("{} {} {} {}", tournament.status, tournament.round, tournament.you.status,
                                        tournament.tables_playing > 0);
  if (std::exchange(told_stage_, stage) == stage) return;
  lines.push_back(tournament_status(scene_, now));
  append(lines, checking_lines(tournament, say));
}

bool TournamentController::advance() {
  if (!scene_.tournament || scene_.tournament->is_done() || scene_.is_playing()) return false;
  const TournamentState& tournament = *scene_.tournament;
  if (!tournament.you.table.empty() && !scene_.shows(tournament.you.table)) {
    requests_.send(sdk::request("resume").with("table", tournament.you.table));
  } else if (tournament.you.status == "absent" && came_back_in_round_ < tournament.round) {
    came_back_in_round_ = tournament.round;
    requests_.send(sdk::return_to_tournament(tournament.id));
  } else if (scene_.full_screen && tournament.is_final && scene_.may_watch() && watched_ != tournament.to_watch) {
    watch();
  }
  return !requests_.is_idle();
}

void TournamentController::watch() {
  watched_ = scene_.tournament->to_watch;
  if (!requests_.awaits("watch")) requests_.send(sdk::request("watch").with("table", watched_));
}

}  // namespace weiqian::terminal
