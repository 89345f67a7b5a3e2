#pragma once

#include "server/core/matchmaking/matchmaker.hpp"
#include "server/core/placement/placement.hpp"
#include "server/core/runtime/batcher.hpp"
#include "server/core/runtime/ticker.hpp"
#include "server/core/storage/api_stores.hpp"

namespace weiqian::core {

/// A table that somebody other than its players asks for.
struct TableOrder {
  struct Invitee {
    PlayerRef player;
    std::string name;  // For an outside player who is new.
  };

  std::optional<std::string> game;
  std::optional<std::string> ruleset;
  std::shared_ptr<const Json> options;
  std::vector<Invitee> players;
  std::size_t bots = 0;
  bool ranked = false;
  std::optional<Duration> idle_timeout;
  Reservation reservation;
};

/// One for each, and nothing for an outside player who is new. Throws a Refusal about `players[N]` if one is unknown,
/// banned or a repeat. Runs on a worker.
std::vector<std::optional<Profile>> find_invitees(ApiStore& store, const std::vector<TableOrder::Invitee>& invitees);

class PlayersBusy : public Refusal {
 public:
  explicit PlayersBusy(std::vector<Obstacle> seats)
      : Refusal(reasons::already_seated, "some of the players sit at other tables, which `busy` lists"),
        seats_(std::move(seats)) {}

  const std::vector<Obstacle>& seats() const { return seats_; }

 private:
  std::vector<Obstacle> seats_;
};

/// Opens tables whose seats are kept for players who need not be connected.
class Reservations {
 public:
  Reservations(Context& context, Ticker& ticker, Players& players, TableRegistry& tables, Placement& placement,
               Matchmaker& matchmaker);

  /// Seats all of the players, ending their tickets and their games alone, or else throws a Refusal. Once the table is
  /// stored, returns the text of `{table, players}`. The receipt is stored with the table, with that as its body.
  /// If another node stores it first, the refusal is `already_playing`.
  Task<std::string> open(const TableOrder& order, std::optional<Receipt> receipt);

 private:
  TableRecord draft(const TableOrder& order) const;
  /// The players, who are free to be seated at once; or nobody, if that is worth trying again shortly.
  Task<std::vector<PlayerPtr>> gather(const TableOrder& order, const TableId& table,
                                      const std::optional<Receipt>& receipt);
  /// False if somebody will be free shortly.
  Task<bool> claim(const std::vector<PlayerId>& players, const TableId& table, const std::optional<Receipt>& receipt);
  void check_none_busy(const std::vector<PlayerId>& players) const;
  Table& seat(TableRecord record, const std::vector<PlayerPtr>& people);

  Context& context_;
  Ticker& ticker_;
  Players& players_;
  TableRegistry& tables_;
  Placement& placement_;
  Matchmaker& matchmaker_;
  Batcher<ExternalPlayer, Profile> newcomers_;
};

}  // namespace weiqian::core
