#pragma once

#include <string>
#include <vector>

#include "server/core/runtime/context.hpp"

namespace weiqian::core {

/// Counts a table's changes.
using Version = std::uint64_t;

/// A table's way out. It keeps messages back, in order, until the changes that they tell of are stored.
class OutputGate {
 public:
  explicit OutputGate(Context& context) : context_(context) {}

  void send(ConnectionId connection, std::string_view message);
  /// Resolves when a message that was sent now would go out. Refused if the table leaves this node first.
  Future<> passage();
  /// Holds everything sent from now on until that version is stored.
  void hold_for(Version version);
  void release(Version stored);
  /// Drops what is held, and tells whom it was for.
  std::vector<ConnectionId> discard();

  /// Whether players have heard nothing for longer than an ordinary write takes. Clocks and bots then stand still.
  bool held_up() const;
  /// Counts the present hold as a long one from its start.
  void declare_outage() { held_since_ = Instant{}; }
  /// Throws `unavailable` while so much is held up that a request would only add to it.
  void check_responsive() const;

 private:
  struct Held {
    Version version;
    ConnectionId connection;
    std::string message;
  };

  bool holding() const { return awaited_ > stored_; }

  Context& context_;
  std::vector<Held> held_;
  std::vector<std::pair<Version, Future<>>> passages_;
  Version awaited_ = 0;
  Version stored_ = 0;
  Instant held_since_{};
};

}  // namespace weiqian::core
