#pragma once

#include <deque>
#include <optional>
#include <string>

namespace weiqian::upkeep {

/// Tells from the latest WebSocket handshakes whether a proxy hides the players' addresses, which makes them all share
/// one address's limits. For one thread.
class ProxyWatch {
 public:
  void saw(const std::string& client, bool forwarding_ignored);
  void forget() { latest_.clear(); }

  /// The peer, if most came from one whose X-Forwarded-For is not trusted. Any client can send that header, so a few
  /// prove nothing.
  std::optional<std::string> untrusted_proxy() const;
  /// The address, if many have come, and all from one that is local or private. A public one may be a hall's Wi-Fi.
  std::optional<std::string> only_address() const;

 private:
  struct Handshake {
    std::string client;
    bool forwarding_ignored = false;

    bool operator==(const Handshake&) const = default;
  };

  std::deque<Handshake> latest_;
};

}  // namespace weiqian::upkeep
