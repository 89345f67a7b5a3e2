#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/limits.hpp"
#include "protocol/vocabulary.hpp"
#include "server/core/runtime/settings.hpp"
#include "server/net/addresses.hpp"
#include "server/net/io/submitter.hpp"

namespace weiqian::net {

struct Options {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 8080;
  /// What the flags for those two begin with, for messages.
  std::string_view flag_prefix;
  std::vector<AddressRange> trusted_proxies;
  /// In lower case, as browsers send them. Empty allows all.
  std::vector<std::string> allowed_origins;
  Batching batching = Batching::io_uring;

  std::size_t max_connections = 50'000;
  /// A hall of 1,000 phones, all coming back while their old connections have yet to time out.
  std::size_t max_connections_per_address = 2'500;
  /// By address. A phone asks for about seven things before it plays.
  core::Rate http_requests{15'000, std::chrono::minutes(1)};
  bool limit_addresses = true;
  /// For a port of the operator's tools, how many connections it takes. A few get in even when players have every
  /// descriptor.
  std::optional<std::size_t> operators_connections;
  std::size_t max_message_bytes = limits::message_bytes;
  std::size_t max_send_queue_bytes = std::size_t{1} << 20U;
  std::size_t max_send_queue_bytes_per_address = std::size_t{64} << 20U;

  Duration handshake_timeout = std::chrono::seconds(10);
  Duration keep_alive_timeout = std::chrono::seconds(5);
  /// Well inside the 60 s after which proxies commonly drop a quiet connection.
  Duration ping_interval = std::chrono::seconds(25);
  Duration ping_timeout = std::chrono::seconds(20);
  Duration close_timeout = std::chrono::seconds(5);
};

}  // namespace weiqian::net
