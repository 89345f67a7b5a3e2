#pragma once

#include <vector>

#include "protocol/requests.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/core/tables/parts/output_gate.hpp"
#include "server/core/tables/state/snapshot.hpp"
#include "server/core/tables/tracker.hpp"

namespace weiqian::core {

/// Who hears a table's numbered events, and the last few of them for whoever missed some.
class Audience {
 public:
  struct Viewer {
    const Player* player;
    ConnectionId connection;  // So that sending an event need not touch each player.
    SeatSet seats;            // Empty for a spectator.
  };

  Audience(const TableState& table, TableHandle handle, OutputGate& gate, Tracker& tracker)
      : table_(table), gate_(gate), tracker_(tracker), handle_(handle) {}

  /// A seat's `left` is the last event that its viewer gets.
  void publish(EventPtr event, std::optional<Duration> timeout);
  void send_snapshot(const ReplyTo& to, const games::View& view);

  /// Answers with the events past `after`, or else a snapshot, and then sends all that follows.
  void admit(const Player& player, const ReplyTo& to, const games::View& view,
             const std::optional<request::Position>& after);
  /// Returns the seats that they viewed from.
  SeatSet remove(const Player& player);
  /// The seats are numbered anew, which only a snapshot's `you` can tell.
  void renumber(std::optional<Duration> timeout);
  /// No event will follow.
  void dismiss();

  std::uint64_t seq() const { return seq_; }
  const std::vector<Viewer>& viewers() const { return viewers_; }
  std::size_t spectators() const;

 private:
  struct Kept {
    EventPtr event;
    std::optional<Duration> timeout;
  };

  void forget_events();

  const TableState& table_;
  OutputGate& gate_;
  Tracker& tracker_;
  TableHandle handle_;
  std::vector<Viewer> viewers_;
  std::vector<Kept> kept_;  // A ring, once it is full.
  std::size_t oldest_ = 0;
  std::uint64_t seq_ = 0;
  std::uint64_t resumable_from_ = 0;  // Whoever heard less may have missed their new seat number.
};

}  // namespace weiqian::core
