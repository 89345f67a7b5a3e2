#pragma once

#include <map>
#include <memory>

#include "server/net/connection_limiter.hpp"
#include "server/net/http/request_limiter.hpp"
#include "server/net/http/router.hpp"
#include "server/net/io/acceptor.hpp"
#include "server/net/options.hpp"

namespace weiqian::net {

/// A port, and each of its connections until that closes or is upgraded. It runs on the one thread that runs `io`.
///
/// A connection that is idle between requests is closed whenever its place or its descriptor is needed.
class HttpServer {
 public:
  /// Binds at once. Throws std::runtime_error with the cause and the cure.
  HttpServer(boost::asio::io_context& io, const Options& options, Router router, NetworkEvents& events);
  ~HttpServer();

  /// `http://HOST:PORT`, with the port that was really bound.
  std::string url() const { return "http://" + acceptor_.authority(); }
  std::uint16_t port() const { return acceptor_.port(); }

  /// Takes all but the address and the port.
  void reconfigure(const Options& options);
  /// Moves the clock for deadlines.
  void tick(Duration elapsed);
  /// Keeps no connection alive from now on. Requests are still answered, for the health checks.
  void stop();
  /// Whether every request that was read has had its response sent.
  bool drained() const { return unanswered_ == 0; }

 private:
  class Connection;
  using Deadlines = std::multimap<Duration, std::shared_ptr<Connection>>;
  using ByAddress = std::multimap<std::string, Connection*>;

  void accept(int descriptor, const Address& peer);
  /// Closes one idle connection, at `address` or else at any. False if there is none.
  bool evict(const std::optional<std::string>& address = std::nullopt);

  boost::asio::io_context& io_;
  Options options_;
  Router router_;
  NetworkEvents& events_;
  ConnectionLimiter limiter_;
  RequestLimiter requests_;
  Duration clock_{};
  Deadlines connections_;
  ByAddress idle_;  // Within an address, the longest idle comes first.
  std::size_t unanswered_ = 0;
  bool stopping_ = false;
  Acceptor acceptor_;
};

}  // namespace weiqian::net
