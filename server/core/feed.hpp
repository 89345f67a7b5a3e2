#pragma once

#include <vector>

#include "server/core/clients.hpp"
#include "server/core/outbox.hpp"
#include "server/core/table_view.hpp"

namespace weiqian::core {

/// A table's numbered events: who hears them, and the last few for whoever missed some.
class Feed {
 public:
  struct Viewer {
    Client* client;
    SeatSet seats;
    ConnectionId connection = client->id;  // So that sending an event need not touch each client.
  };

  Feed(const TableId& table, Outbox& outbox) : table_(table), outbox_(outbox) {}

  void publish(EventPtr event, std::optional<Duration> timeout);
  std::uint64_t seq() const { return seq_; }

  bool reaches_back_to(std::uint64_t seq) const { return seq <= seq_ && seq_ - seq <= kept_.size(); }
  void send_after(std::uint64_t seq, const Viewer& viewer) const;
  void forget_events();

  void add(Client& client, Table& table, SeatSet seats);
  void remove(Client& client);
  void remove_all();
  std::vector<Viewer>& viewers() { return viewers_; }
  const std::vector<Viewer>& viewers() const { return viewers_; }
  std::size_t spectators() const;

 private:
  struct Kept {
    EventPtr event;
    std::optional<Duration> timeout;
  };

  const TableId& table_;
  Outbox& outbox_;
  std::vector<Viewer> viewers_;
  std::vector<Kept> kept_;  // A ring, once it is full.
  std::size_t oldest_ = 0;
  std::uint64_t seq_ = 0;
};

}  // namespace weiqian::core
