#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weiqian::sdk {

inline constexpr std::string_view default_server = "ws://127.0.0.1:8080/ws";

/// Where a server's WebSocket is.
struct Address {
  bool secure = false;
  std::string host;  // In lower case; an IPv6 address has no brackets.
  std::uint16_t port = 0;
  std::string path;

  /// The host and port as an HTTP `Host` header has them.
  std::string authority() const;
  std::string url() const;
  /// Of a route, such as `/catalog.json`, that the server has beside its WebSocket.
  std::string http_url(std::string_view route) const;
  bool operator==(const Address&) const = default;
};

/// Reads an address as people type it: `host`, `host:port`, or a ws, wss, http or https URL, with or without `/ws`.
std::optional<Address> parse_address(std::string_view typed);

}  // namespace weiqian::sdk
