#include "server/net/http/server.hpp"

#include "server/net/http/connection.hpp"
#include "server/net/io/open_files.hpp"
#include "server/net/io/socket.hpp"

namespace weiqian::net {
namespace {

/// So many of an operator's port may come out of the descriptors that are kept for storage.
constexpr std::size_t privileged_connections = 8;

/// Answers without waiting for the request, so that a refused client holds no descriptor.
void turn_away(int descriptor, const Response& refusal) {
  send_now(descriptor, serialise(refusal));
  ::shutdown(descriptor, SHUT_WR);
  std::array<char, 4096> request;  // Closing with input unread resets the link, which can destroy the answer.
  receive_now(descriptor, request);
  ::close(descriptor);
}

}  // namespace

HttpServer::HttpServer(boost::asio::io_context& io, const Options& options, Router router, NetworkEvents& events)
    : io_(io),
      options_(options),
      router_(std::move(router)),
      events_(events),
      limiter_(http_capacity(options, descriptors_for_sockets()), events),
      requests_(options, events),
      acceptor_(io, options, std::bind_front(&HttpServer::accept, this), [this] {
        events_.limited({.setting = "open-files", .advice = open_files_advice});
        while (evict()) continue;
      }) {}

HttpServer::~HttpServer() {
  while (!connections_.empty()) connections_.begin()->second->close();
}

void HttpServer::accept(int descriptor, const Address& peer) {
  // A proxy's clients are told apart only once their request has been read.
  std::string address = is_among(peer, options_.trusted_proxies) ? "" : limit_key(peer);
  if (const auto refusal = requests_.preview(address)) return turn_away(descriptor, *refusal);
  const bool privileged = options_.operators_connections && connections_.size() < privileged_connections;
  // Descriptors are handed out lowest first, so a high one means that all below it are taken.
  while (!privileged && std::cmp_greater_equal(descriptor, descriptors_for_sockets())) {
    const int lower = evict() ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (lower < 0) {
      events_.limited({.setting = "open-files", .address = address, .advice = open_files_advice});
      return turn_away(descriptor, busy(503, "the server is full"));
    }
    ::close(std::exchange(descriptor, lower));
  }
  if (limiter_.full_at(address)) evict(address);
  if (limiter_.full()) evict();
  if (const auto refusal = limiter_.admit(address)) return turn_away(descriptor, *refusal);
  std::make_shared<Connection>(*this, peer, std::move(address))->start(descriptor);
}

bool HttpServer::evict(const std::optional<std::string>& address) {
  const auto [first, last] = address ? idle_.equal_range(*address) : std::pair(idle_.begin(), idle_.end());
  const auto found = std::find_if(first, last, [](const auto& entry) { return !entry.second->has_input(); });
  if (found == last) return false;
  found->second->close();
  return true;
}

void HttpServer::reconfigure(const Options& options) {
  options_ = options;
  limiter_.set_capacity(http_capacity(options, descriptors_for_sockets()));
  requests_.reconfigure(options);
}

void HttpServer::tick(Duration elapsed) {
  clock_ += elapsed;
  requests_.tick(elapsed);
  while (!connections_.empty() && connections_.begin()->first < clock_) connections_.begin()->second->time_up();
}

void HttpServer::stop() {
  stopping_ = true;
  while (evict()) continue;
}

}  // namespace weiqian::net
