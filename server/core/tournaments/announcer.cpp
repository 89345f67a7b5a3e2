#include "server/core/tournaments/announcer.hpp"

#include <fmt/format.h>

namespace weiqian::core {
namespace {

constexpr Duration least_gap_between_news = std::chrono::seconds(1);
/// Each look goes through all the entrants.
constexpr Duration least_gap_between_looks = std::chrono::milliseconds(100);

}  // namespace

std::optional<Duration> TournamentNews::next_round_in(const Timeline& timeline) const {
  return view->next_round_in(timeline.wall(), no_draw_before - timeline.now());
}

std::string TournamentNews::shared_fields(const Timeline& timeline) const {
  std::optional<TableId> watch = view->table_to_watch();
  if (watch && !view->tables_playing.empty() && !opened.contains(*watch)) watch.reset();
  return view->summary(false, next_round_in(timeline), watch).take();
}

std::string TournamentNews::fields_for(const PlayerId& player, std::string_view shared) const {
  const auto found = view->positions.find(player);
  EntrantPosition own = found == view->positions.end() ? EntrantPosition{EntrantStatus::withdrawn} : found->second;
  if (own.table && !opened.contains(*own.table)) {
    own.status = EntrantStatus::waiting;
    own.table.reset();
  }
  ObjectText you;
  you.add("status", name_of(own.status)).add("table", own.table).add("rank", own.rank);
  you.add("score", JsonText{fmt::format("{}", own.score)}).add("missed", own.missed);
  shared.remove_suffix(1);
  return fmt::format(R"({},"you":{}}})", shared, you.take());
}

void Announcer::news_changed() {
  ++edition_;
  look_again();
}

void Announcer::tell_all() {
  if (context_.stopping || !news_.view) return;
  const Instant now = context_.timeline.now();
  next_look_ = now + least_gap_between_looks;
  const Tournament& tournament = news_.view->tournament;
  const std::string shared = news_.shared_fields(context_.timeline);
  for (const Entrant& entrant : tournament.entrants) {
    const PlayerPtr player = players_.find(entrant.player);
    if (!player || !player->connection) continue;
    const auto told = told_.find(entrant.player);
    const bool knows = told != told_.end() && told->second.connection == player->connection;
    // Its end, or their own, is news only to somebody who has been following it, and follows no other by now.
    const bool follows = player->profile.tournament == tournament.id;
    if (!follows && (tournament.ended() || !entrant.takes_part())) continue;
    if (knows && told->second.edition == edition_) continue;
    if (knows && now < told->second.at + least_gap_between_news) {
      timer_.arm_by(std::max(told->second.at + least_gap_between_news, next_look_));
    } else {
      tell(*player, {*player->connection}, shared);
    }
  }
}

void Announcer::tell(Player& player, const ReplyTo& to, std::string_view shared) {
  const TournamentView& view = *news_.view;
  const auto position = view.positions.find(player.id());
  if (position != view.positions.end() && position->second.status <= EntrantStatus::absent) {
    player.profile.tournament = view.tournament.id;
  } else if (player.profile.tournament == view.tournament.id) {
    player.profile.tournament.reset();
  }
  told_[player.id()] = {to.connection, edition_, context_.timeline.now()};
  reply(context_, to, "tournament", news_.fields_for(player.id(), shared));
}

}  // namespace weiqian::core
