#pragma once

// A tournament as the HTTP API shows it. Safe on any thread; whatever is given the store belongs on a worker.

#include "server/api/call.hpp"
#include "server/api/live_games.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::api {

/// `usual_move_time` is the server's idle timeout.
Json draw_json(const core::TournamentView& view, bool with_code, Duration usual_move_time);
Json summary_json(const core::TournamentView& view, bool with_code, std::optional<Duration> next_round_in);
/// Those of the round's tables that are at these `positions`.
Json tables_json(const core::TournamentView& view, const tournament::Round& round,
                 const std::vector<std::size_t>& positions, const LiveGames& live, core::TournamentStore& store);
Json entrant_json(const core::TournamentView& view, const core::Profiles& profiles, const core::PlayerId& player);
/// The whole file.
std::string standings_csv(const core::TournamentView& view, core::TournamentStore& store, bool with_external_ids);

/// A page of a list that is in memory.
class Slice {
 public:
  /// Throws a Refusal if the cursor is not the `next` of one.
  explicit Slice(const request::Paging& paging);

  template <typename Item>
  std::span<const Item> of(const std::vector<Item>& all) const {
    const std::size_t from = std::min(from_, all.size());
    return std::span(all).subspan(from, std::min(limit_, all.size() - from));
  }
  /// The text of `{entries, next}`, for a list of `size` items.
  std::string page(Json entries, std::size_t size) const;

 private:
  std::size_t from_ = 0;
  std::size_t limit_;
};

}  // namespace weiqian::api
