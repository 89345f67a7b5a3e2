#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>

#include "server/net/options.hpp"

namespace weiqian::net {

/// Accepts sockets, and neither spins nor gives up when descriptors run out.
class Acceptor {
 public:
  /// Takes over the descriptor, which does not block.
  using Accept = std::function<void(int descriptor, const Address& peer)>;

  /// Binds at once. Throws std::runtime_error with the cause and the cure.
  Acceptor(boost::asio::io_context& io, const Options& options, Accept accept,
           std::function<void()> out_of_descriptors);

  std::string authority() const;
  std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

 private:
  void wait();
  void accept_some();

  boost::asio::ip::tcp::acceptor acceptor_;
  boost::asio::steady_timer pause_;
  Accept accept_;
  std::function<void()> out_of_descriptors_;
};

}  // namespace weiqian::net
