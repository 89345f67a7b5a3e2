#include "client/terminal/game/table_model.hpp"

#include <algorithm>

#include "client/terminal/game/narration.hpp"

namespace weiqian::terminal {

Lines TableModel::load(const JsonValue& snapshot) {
  const TableState before = std::exchange(state(), read(snapshot));
  name_seats();
  const bool is_new_game = !view || game != before.game;
  if (is_new_game) view = module_for(game).open_view(*this, say_, full_screen_);
  if (is_new_game || id != before.id) {
    verifier.emplace(*this, view->draw_checker(), snapshot.type() == "replay" ? snapshot["script"] : JsonValue());
  }
  Lines told = view->load(snapshot["state"]);
  verifier->see_snapshot();
  return told;
}

Lines TableModel::follow(const JsonValue& event) {
  const std::string type = event.type();
  const TableState before = state();
  apply(event);
  if (type == "seats") name_seats();
  Lines told = type == "seats" && event["state"] ? view->load(event["state"]) : view->follow(event);
  verifier->see_event(event);
  if (type == "seats") return narrate_seats(before, *this, say_);
  if (type == "game_over") return result_lines();
  if (type != "emoted") return told;
  const std::string text = say_(": {}", "：{}", emote_text(say_, event["emote"].text()));
  return {name_line(*this, read_seat(event["seat"])).add(text, Style::accent)};
}

void TableModel::finish_from(const JsonValue& replay) {
  you = std::exchange(state(), read(replay)).you;
  name_seats();
  view->load(replay["state"]);
  for (const JsonValue& event : replay["events"].items()) {
    apply(event);
    view->follow(event);
  }
  verifier->see_snapshot();
}

void TableModel::name_seats() {
  given_names_.clear();
  for (const sdk::SeatState& seat : seats) given_names_.push_back(seat.name);
  auto given = given_names_.begin();
  for (sdk::SeatState& seat : seats) {
    const bool has_namesake = std::ranges::count(given_names_, seat.name) > 1;
    const auto number = std::count(given_names_.begin(), ++given, seat.name);
    if (has_namesake && !seat.username.empty()) {
      seat.name += " @" + seat.username;
    } else if (has_namesake && !tournament.empty() && !seat.deleted) {  // An entrant cannot take another name.
      seat.name += fmt::format(" ({})", number);
    } else {
      seat.name = occupant_name(say_, seat);
    }
  }
}

Line TableModel::headline() const {
  Line line(say_("Game over ({}). ", "对局结束（{}）。", term(say_, result->reason, module_for(game).terms)),
            Style::strong);
  if (result->standings.empty()) return line.add(say_("There is no result.", "不计结果。"));
  std::vector<std::string> first;
  for (const Seat seat : result->champions()) first.push_back(name(seat));
  if (first.empty()) return line.add(say_("Nobody won.", "本局无人获胜。"), Style::alert);
  // In a tournament, winning by the game's own measure is not what takes a player on.
  if (you.size() == 1 && tournament.empty()) {
    const auto mine = std::ranges::find(result->standings, you.front(), &sdk::Standing::seat);
    const bool won = mine != result->standings.end() && mine->won;
    line.add(won ? say_("You win! ", "你赢了！") : say_("You lose. ", "你输了。"), won ? Style::good : Style::alert);
  }
  return line.add(first.size() == 1 ? say_("{} comes first.", "{} 名列第一。", first.front())
                                    : say_("{} share first place.", "{} 并列第一。", name_list(say_, first)));
}

Lines TableModel::result_lines() const {
  constexpr int name_columns = 32;
  std::vector<Lines> rows;
  for (const sdk::Standing& place : result->standings) {
    Line verdict;
    if (tournament.empty()) {
      verdict = place.won ? Line(say_("wins", "胜"), Style::good) : Line(say_("loses", "负"), Style::faint);
    }
    if (!place.won && seats.at(place.seat).left) verdict = Line(say_("forfeit", "弃权"), Style::faint);
    rows.push_back({fmt::format("  {}.", place.rank), clip(name_line(*this, place.seat), name_columns),
                    view->score(place.score), verdict});
  }
  Lines lines{headline()};
  if (const std::string note = view->ending(); !note.empty() && !rows.empty()) lines.emplace_back(note);
  append(lines, tabulate(rows, "rlrl"));
  return lines;
}

}  // namespace weiqian::terminal
