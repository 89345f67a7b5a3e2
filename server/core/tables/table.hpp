#pragma once

#include "server/core/tables/parts/absences.hpp"
#include "server/core/tables/parts/audience.hpp"
#include "server/core/tables/parts/bot_driver.hpp"
#include "server/core/tables/parts/durability.hpp"
#include "server/core/tables/parts/lifetime.hpp"
#include "server/core/tables/parts/stall_watch.hpp"
#include "server/core/tables/parts/turn_clock.hpp"

namespace weiqian::core {

class TableOwner {
 public:
  virtual ~TableOwner() = default;
  /// Its game is over in memory. Whatever follows a game waits for its stored GameResult instead.
  virtual void ended(TableHandle table) = 0;
  /// It is over and stored, and nobody is likely to ask for it.
  virtual void retire(TableHandle table) = 0;
  /// It is stored, and may wait there for its player, who has gone.
  virtual void sleep(TableHandle table) = 0;
  /// It is a rematch, and a change of it has been stored.
  virtual void rematch_stored(TableHandle table) = 0;
  /// Another node has it now.
  virtual void lost(TableHandle table) = 0;
};

/// One table, from seating to its result. It changes the TableState, and tells its parts what follows from that.
///
/// A change takes effect at once, in memory. Unless it would come out the same after a crash, the gate then keeps it
/// from everyone until the journal has stored it. Functions that act for a player throw a Refusal before any change.
class Table final : public Journalled {
 public:
  struct Services {
    Context& context;
    Journal& journal;
    Tracker& tracker;
    TableOwner& owner;
  };

  enum class Origin : std::uint8_t {
    created,
    restored,  // From the store, where another node may have had it. Its first write shows that it is this one's.
    reopened,  // From the store, at a single server's start.
  };

  /// The tracker has `people` seated at `handle` already.
  Table(const Services& services, TableHandle handle, TableState state, std::vector<PlayerPtr> people, Origin origin);
  /// Sets the clocks going. Call it once, when a shared_ptr owns the table.
  void open(Origin origin);

  const TableId& id() const { return state_.id; }
  TableHandle handle() const { return handle_; }
  const TableState& state() const { return state_; }
  const Audience& audience() const { return audience_; }
  /// For messages that must keep their place among the table's own.
  OutputGate& gate() { return gate_; }
  games::View view(SeatSet seats) const { return {seats, clock_.left()}; }
  /// When a seat last changed hands, or a move was made. It starts again with the server.
  Instant active_at() const { return life_.active_at(); }

  /// Whether a newcomer can have a seat, if only that of somebody absent.
  bool admits() const { return state_.has_room() || (absences_ && absences_->yielding()); }
  /// It must admit them. `attending` says that attend() follows at once.
  void add_player(PlayerPtr player, bool attending);
  void unseat(Seat seat, Unseating why);
  void set_policy(const TablePolicy& policy);
  void close_seating(std::size_t more_bots = 0);
  void ready(const Player& player, const std::string& entropy);
  void set_auto(const Player& player, bool on);
  /// Their name or their tokens have changed.
  void refresh(const Player& player);
  /// `cause` is for the log, if they do not go of their own will. The other players are told only that they quit.
  void leave(const Player& player, std::string_view cause = {});
  /// For the operator: closes open seating, or begins without those who have not come. Throws if play has begun.
  void hurry(std::size_t more_bots);
  /// Forfeits a seat of a tournament's table, whose player has left the tournament.
  void expel(Seat seat);

  /// Answers with the events past `after`, or else a snapshot, and sends what follows if it is still theirs to hear.
  void attend(const Player& player, const ReplyTo& to, const std::optional<request::Position>& after = std::nullopt);
  /// The player must be viewing no table.
  void watch(const Player& player, const ReplyTo& to, const std::optional<request::Position>& after);
  void detach(const Player& player);
  void emote(const Player& player, Emote emote);

  void move(SeatSet seats, const Json& request);
  void halt(games::Ending ending) { apply(state_.play.halt(ending)); }

  /// Call it in the same turn as open().
  void store_with_first_write(const Receipt& receipt) { durability_.store_with_first_write(receipt); }
  /// Stands still until a write has shown that this node still owns it.
  void confirm_ownership();
  /// The same if that is in doubt, but with its clock running, as for any write. Call it before showing the table.
  void confirm_if_in_doubt();
  /// Its clock stands still for so long, whatever is played meanwhile.
  void delay_clock(Duration delay) { clock_.delay(delay); }
  /// Goes soon if it is over and stored, and each of its players has sat down again.
  void retire_if_unwanted();
  /// Lets go of everyone, for good. Returns the connections that were hearing from it.
  std::vector<ConnectionId> dissolve();

 private:
  std::optional<PendingWrite> unsaved() const override;
  void saved(const Progress& progress, const WriteOutcome& outcome) override;
  void fenced() override;

  Context& context() const { return services_.context; }
  bool seats(const Player& player) const { return services_.tracker.of(player).seat == handle_; }
  Player& person(const PlayerId& player) const;
  Profile absent_person(Seat seat) const { return {*state_.seats[seat].player, state_.seats[seat].name}; }

  void pass_hosting(Seat to);
  void seating_changed();
  void publish_seats(bool with_state = false);
  void begin_if_ready();
  void begin();
  void begin_without_absentees();
  void go_on_without(SeatSet seats, LeaveReason reason);
  void count_slow_move(SeatSet seats);
  void forfeit(SeatSet seats, LeaveReason reason, std::string_view cause = {});
  void apply(games::Step step);
  void conclude();
  void changed(Change change);
  void restart_clocks();
  void time_up();
  void renew_life();
  void review_life();

  const Services& services_;
  const TableHandle handle_;
  bool dissolved_ = false;
  TableState state_;
  std::vector<PlayerPtr> people_;  // Leavers too, who have yet to hear that their result is stored.
  OutputGate gate_;
  Audience audience_;
  TurnClock clock_;
  StallWatch stalls_;
  BotDriver bots_;
  Results results_;
  Durability durability_;
  std::unique_ptr<Absences> absences_;  // Only where seating began open, which at most tables it does not.
  Lifetime life_;
};

}  // namespace weiqian::core
