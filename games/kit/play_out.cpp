#include "games/kit/play_out.hpp"

#include <algorithm>
#include <deque>

#include "protocol/json/values.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::games {
namespace {

using SeatMoves = std::deque<std::pair<Seat, Json>>;

/// The first so many moves of a record.
SeatMoves moves_made(const Playthrough& played, std::size_t most) {
  SeatMoves moves;
  for (std::string_view rest = played.moves(); !rest.empty() && moves.size() < most;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (std::ranges::count(Playthrough::keywords, line.substr(0, line.find(' '))) == 0) {
      moves.push_back(played.match().read_note(line));
    }
  }
  return moves;
}

/// Makes the earliest of the moves that is now due. False if none is.
bool repeat_a_move(Playthrough& again, SeatMoves& moves) {
  const SeatSet awaited = again.match().awaited().seats;
  const auto due = std::ranges::find_if(moves, [&](const auto& move) { return awaited.contains(move.first); });
  if (due == moves.end()) return false;
  const Seat seat = due->first;
  try {
    again.play(SeatSet::only(seat), due->second);
    moves.erase(due);
  } catch (const Refusal&) {
    // With everybody there, this seat faces another position, so its later moves mean nothing either.
    std::erase_if(moves, [&](const auto& move) { return move.first == seat; });
  }
  return true;
}

}  // namespace

std::optional<Result> play_out(const Playthrough& played) {
  const std::size_t most = played.setup().rules->game().most_moves_played_out();
  if (!played.started() || most == 0) return std::nullopt;
  SeatMoves moves = moves_made(played, most);
  Playthrough again(played.setup(), played.secret());
  again.start(played.entropy());
  for (std::size_t count = 0; count < most && !again.result(); ++count) {
    if (repeat_a_move(again, moves)) continue;
    const Seat seat = again.match().awaited().seats.front();
    again.play(SeatSet::only(seat), again.match().bot_move(seat).work_out());
  }
  return again.result();
}

}  // namespace weiqian::games
