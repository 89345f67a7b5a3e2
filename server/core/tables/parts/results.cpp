#include "server/core/tables/parts/results.hpp"

#include <algorithm>

#include "games/kit/play_out.hpp"

namespace weiqian::core {
namespace {

Duration wait_earned(int strikes, Duration first_wait) {
  constexpr int most_doublings = 6;
  return first_wait * (1 << std::clamp(strikes - 1, 0, most_doublings));
}

}  // namespace

Cooldown credible(const Cooldown& cooldown, Duration first_wait, Instant now) {
  constexpr Duration skew_between_nodes = std::chrono::minutes(1);
  return cooldown.until > now + wait_earned(cooldown.strikes, first_wait) + skew_between_nodes ? Cooldown() : cooldown;
}

Cooldown after_forfeit(const Cooldown& before, Duration first_wait, Instant now) {
  constexpr Duration forgiven_after = std::chrono::hours(24);
  const int strikes = 1 + (now - before.until < forgiven_after ? credible(before, first_wait, now).strikes : 0);
  return {strikes, now + wait_earned(strikes, first_wait)};
}

void Results::add_forfeit(const Profile& player, Instant at) {
  SeatResult& result = add(player, at);
  result.reason = name_of(table_.play.leave_reason(result.seat).value());
  result.won = false;
  if (table_.policy.cooldown) result.cooldown = player.cooldown;
}

void Results::end(Instant at) {
  ended_at_ = at;
  const games::Playthrough& play = table_.play;
  if (!table_.policy.ranked || play.leavers().empty() || table_.stayers().empty() || play.result()->standings.empty()) {
    return;
  }
  if (const std::optional<games::Result> result = games::play_out(play)) {
    winners_played_out_.emplace();
    for (const games::Standing& standing : result->standings) {
      if (standing.won) winners_played_out_->insert(standing.seat);
    }
  }
}

void Results::add_finish(const Profile& player, Instant at) {
  if (!table_.worth_keeping()) return;
  const games::Ending ending = table_.play.result()->ending;
  SeatResult& result = add(player, at);
  result.reason = name_of(ending);
  if (const games::Standing* standing = standing_of(result.seat)) {
    result.rank = standing->rank;
    result.won = standing->won;
    result.played_to_end = ending != games::endings::last_seat;
    if (winners_played_out_) result.won_played_out = winners_played_out_->contains(result.seat);
  }
}

SeatResult& Results::add(const Profile& player, Instant at) {
  const Seat seat = table_.seats.of(player.id).front();
  return unsaved_.emplace_back(SeatResult{.seat = seat,
                                          .player = player.id,
                                          .name = player.name,
                                          .game = std::string(table_.game().id()),
                                          .mode = std::string(name_of(table_.mode)),
                                          .ranked = table_.policy.ranked,
                                          .seats = table_.seats.size(),
                                          .score = table_.play.match().score(seat),
                                          .at = at});
}

std::vector<PlayerId> Results::saved(std::size_t count) {
  std::vector<PlayerId> players;
  for (SeatResult& result : std::span(unsaved_).first(count)) players.push_back(std::move(result.player));
  unsaved_.erase(unsaved_.begin(), unsaved_.begin() + static_cast<std::ptrdiff_t>(count));
  unsaved_.shrink_to_fit();
  return players;
}

std::optional<GameResult> Results::whole() const {
  const SeatSet people = table_.seats.people();
  if (!table_.over() || !table_.worth_keeping() || people.empty()) return std::nullopt;
  if (!table_.reservation && people == table_.seats.of(*table_.seats[people.front()].player)) return std::nullopt;
  GameResult result{.table = table_.id,
                    .game = std::string(table_.game().id()),
                    .mode = std::string(name_of(table_.mode)),
                    .ranked = table_.policy.ranked,
                    .ended_at = ended_at_,
                    .reason = std::string(name_of(table_.play.result()->ending)),
                    .metadata = table_.reservation ? table_.reservation->metadata : std::string()};
  // A tournament goes on from this result, so it must say who was not there even if a crash has come between.
  const bool never_begun = table_.tournament && !table_.play.started() && table_.play.result()->standings.empty();
  const SeatSet never_came = never_begun ? table_.absentees() : SeatSet();
  if (table_.tournament) {
    result.tournament = TournamentGame{table_.tournament->id, table_.tournament->round};
    for (const games::Standing& each : table_.play.result()->standings) result.tournament->order.push_back(each.seat);
  }
  for (const Seat seat : table_.seats.all()) {
    GameResult::Standing& entry = result.standings.emplace_back(GameResult::Standing{
        seat, table_.seats[seat].player, table_.seats[seat].name, table_.play.match().score(seat)});
    entry.left = table_.play.leave_reason(seat);
    if (entry.left) {
      entry.won = false;
    } else if ((nobody_came_ && entry.player) || never_came.contains(seat)) {
      entry.left = LeaveReason::no_show;
    } else if (const games::Standing* standing = standing_of(seat)) {
      entry.rank = standing->rank;
      entry.won = standing->won;
    }
  }
  return result;
}

const games::Standing* Results::standing_of(Seat seat) const {
  const std::vector<games::Standing>& standings = table_.play.result()->standings;
  const auto found = std::ranges::find(standings, seat, &games::Standing::seat);
  return found == standings.end() ? nullptr : &*found;
}

}  // namespace weiqian::core
