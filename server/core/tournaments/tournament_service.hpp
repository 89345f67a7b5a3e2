#pragma once

#include "server/core/matchmaking/matchmaker.hpp"
#include "server/core/runtime/batcher.hpp"
#include "server/core/sessions/rate_limiter.hpp"
#include "server/core/tournaments/director.hpp"
#include "server/core/tournaments/live_tournament.hpp"
#include "server/core/tournaments/tournament_gauges.hpp"

namespace weiqian::core {

/// Tournaments, for the rest of the server. With none under way it has no timer, and asks the store nothing.
class TournamentService {
 public:
  using Change = std::function<ViewPtr(Director&)>;

  TournamentService(Context& context, RateLimiter& limiter, Players& players, TableRegistry& tables,
                    Matchmaker& matchmaker);

  /// The latest view, by id or code. A wrong code counts against the `guesser`, if there is one.
  Task<ViewPtr> find(std::string key, const Principal* guesser);
  /// The view that this node last had, or null.
  ViewPtr known(const std::string& key) const;
  /// Makes a change on a worker, and ends once this node has acted on it.
  Task<ViewPtr> change(Change edit);
  std::optional<Duration> next_round_in(const TournamentView& view) const;
  TournamentGauges gauges() const;

  /// Answers with `tournament`.
  Task<> enter(const Principal& caller, const ReplyTo& to, const request::EnterTournament& request);
  Task<> leave(Player& player);
  /// The player has just been welcomed.
  void greet(const Player& player, bool seated);
  /// The player has been banned or deleted.
  void drop(const PlayerId& player);

  void changed(const TournamentId& id) { follow(id).step_soon(); }
  /// One of a tournament's tables has opened here, or come from the store.
  void table_came(Table& table);

 private:
  struct Entry {
    std::string key;
    ViewPtr known;
    Director::Application application;
  };

  static std::vector<Attempt<ViewPtr>> store_entries(Stores& stores, const std::vector<Entry>& entries, Instant now);
  LiveTournament& follow(const TournamentId& id);
  void learn(const ViewPtr& view);
  /// Awaits `work`, which looks the key up, and charges the guesser if that is a wrong code.
  Task<ViewPtr> look_up(std::string key, const Principal* guesser, Task<ViewPtr> work);
  Task<ViewPtr> read(std::string key);
  Task<ViewPtr> apply(Entry entry);

  Context& context_;
  RateLimiter& limiter_;
  Players& players_;
  TableRegistry& tables_;
  Matchmaker& matchmaker_;
  Batcher<Entry, Attempt<ViewPtr>> entries_;
  std::map<TournamentId, std::shared_ptr<LiveTournament>> live_;
  /// The one that was last read of those that have ended, since a whole hall asks for that at once.
  ViewPtr ended_;
  Timer ended_expiry_;
};

}  // namespace weiqian::core
