#pragma once

#include "server/core/sessions/messages.hpp"
#include "server/core/sessions/players.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::core {

/// What one node can say of a tournament.
struct TournamentNews {
  ViewPtr view;
  std::set<TableId> opened;  // Nobody is sent to a table of this round before it is among these.
  Instant no_draw_before{};

  std::optional<Duration> next_round_in(const Timeline& timeline) const;
  /// The fields of the `tournament` message that all entrants share.
  std::string shared_fields(const Timeline& timeline) const;
  std::string fields_for(const PlayerId& player, std::string_view shared) const;
};

/// Sends a tournament's `tournament` message to its entrants on this node, when it has changed, once a second at most.
class Announcer {
 public:
  Announcer(Context& context, const Players& players, const TournamentNews& news)
      : context_(context), players_(players), news_(news), timer_(context.timeline, [this] { tell_all(); }) {}

  void news_changed();
  /// An entrant has connected.
  void look_again() { timer_.arm_by(next_look_); }
  /// At once, since they asked.
  void answer(Player& player, const ReplyTo& to) { tell(player, to, news_.shared_fields(context_.timeline)); }
  bool has_more_to_tell() const { return timer_.armed(); }

 private:
  struct Told {
    ConnectionId connection = 0;
    std::uint64_t edition = 0;
    Instant at{};
  };

  void tell_all();
  void tell(Player& player, const ReplyTo& to, std::string_view shared);

  Context& context_;
  const Players& players_;
  const TournamentNews& news_;
  std::uint64_t edition_ = 0;
  std::unordered_map<PlayerId, Told> told_;
  Instant next_look_{};
  Timer timer_;
};

}  // namespace weiqian::core
