#include "server/net/websocket/gateway.hpp"

#include "server/net/websocket/origin.hpp"

namespace weiqian::net {
namespace {

/// An id is a serial number above the socket's descriptor, so finding a connection is indexing an array.
constexpr unsigned descriptor_bits = 24;
constexpr std::size_t ticks_per_sweep = 5;
constexpr std::size_t max_origin_shown = 200;
static_assert(Poller::batch_size <= CallBatch::capacity, "the receives of one turn are made in one batch");

std::size_t descriptor_of(core::ConnectionId id) { return id & ((1U << descriptor_bits) - 1); }

}  // namespace

Gateway::Gateway(boost::asio::io_context& io, const Options& options, NetworkEvents& events)
    : io_(io), context_{options, events}, calls_(options.batching), activity_(io, context_.poller.descriptor()) {
  wait();
}

Response Gateway::upgrade(const Request& request) {
  if (!request.wants_websocket) {
    return {.status = 426, .body = "connect to this address with a WebSocket\n", .headers = {{"Upgrade", "websocket"}}};
  }
  if (stopping_) {
    constexpr std::string_view cause = "the server is stopping";
    context_.events.unavailable(cause, request.client);
    return busy(503, cause);
  }
  if (!origin_allowed(request, context_.options.allowed_origins)) {
    const std::string origin(request.header("origin").substr(0, max_origin_shown));
    const std::string advice = "to let its pages in, add this origin to --allowed-origin: " + origin;
    context_.events.limited({.setting = "allowed-origin", .address = request.client, .advice = advice});
    return status_line(403, "pages from " + origin + " may not connect until the operator adds it to allowed-origin");
  }
  if (const auto refusal = context_.limiter.admit(request.client)) return *refusal;
  return {.upgrade = [this, &request](int descriptor, std::string_view unread) {
    add(descriptor, request.client).start(answer_handshake(io_, request), unread);
  }};
}

WebSocketConnection& Gateway::add(int descriptor, const std::string& address) {
  const auto slot = static_cast<std::size_t>(descriptor);
  if (slot >= connections_.size()) {
    connections_.resize(slot + 1);
    context_.deadlines.resize(slot + 1);
  }
  const core::ConnectionId id = (++serial_ << descriptor_bits) | slot;
  connections_[slot] = std::make_unique<WebSocketConnection>(context_, id, descriptor, address);
  calls_.retain(descriptor);
  return *connections_[slot];
}

WebSocketConnection* Gateway::find(core::ConnectionId id) const {
  const std::size_t slot = descriptor_of(id);
  WebSocketConnection* const connection = slot < connections_.size() ? connections_[slot].get() : nullptr;
  return connection != nullptr && connection->id() == id ? connection : nullptr;
}

void Gateway::wait() {
  activity_.async_wait(boost::asio::posix::descriptor_base::wait_read, [this](boost::system::error_code error) {
    if (error) return;
    receive_batch();
    wait();
  });
}

void Gateway::run_calls(const auto& take_result) {
  const std::span<const int> results = calls_.run();
  for (std::size_t index = 0; index < results.size(); ++index) take_result(index, results[index]);
  callers_.clear();
}

void Gateway::receive_batch() {
  for (const Poller::Ready& ready : context_.poller.wait({})) {
    WebSocketConnection* const connection = find(ready.token);
    if (connection == nullptr) continue;
    if (ready.writable) connection->request_flush();
    if (!ready.readable) continue;
    calls_.receive(connection->descriptor(), buffers_[callers_.size()]);
    callers_.push_back(connection);
  }
  run_calls([this](std::size_t index, int result) { callers_[index]->received(result, buffers_[index]); });
}

void Gateway::send_batch(std::span<const core::ConnectionId> ids) {
  for (const core::ConnectionId id : ids) {
    WebSocketConnection* const connection = find(id);
    const std::string_view bytes = connection != nullptr ? connection->begin_flush() : std::string_view();
    if (bytes.empty()) continue;
    calls_.send(connection->descriptor(), bytes);
    callers_.push_back(connection);
  }
  run_calls([this](std::size_t index, int result) { callers_[index]->sent(result); });
}

void Gateway::send(core::ConnectionId connection, std::string_view message) {
  if (WebSocketConnection* const found = find(connection)) found->send(message);
}

void Gateway::close(core::ConnectionId connection, CloseCode code, std::string_view reason) {
  if (WebSocketConnection* const found = find(connection)) found->dismiss(code, reason);
}

void Gateway::flush() {
  // Reporting a closing makes more messages.
  while (!context_.due.empty()) {
    flushing_.clear();
    flushing_.swap(context_.due);
    for (std::size_t done = 0; done < flushing_.size(); done += CallBatch::capacity) {
      send_batch(std::span(flushing_).subspan(done, std::min(flushing_.size() - done, CallBatch::capacity)));
    }
    for (const core::ConnectionId id : flushing_) {
      WebSocketConnection* const connection = find(id);
      if (connection == nullptr || connection->end_flush()) continue;
      calls_.release(static_cast<int>(descriptor_of(id)));
      connections_[descriptor_of(id)].reset();
    }
  }
}

void Gateway::reconfigure(const Options& options) {
  context_.options = options;
  context_.limiter.set_capacity(websocket_capacity(options, descriptors_for_sockets()));
  context_.readers.set_limit(options.max_message_bytes);
}

void Gateway::tick(Duration elapsed) {
  context_.clock += elapsed;
  for (std::size_t slot = ticks_++ % ticks_per_sweep; slot < connections_.size(); slot += ticks_per_sweep) {
    if (context_.clock > context_.deadlines[slot] && connections_[slot]) connections_[slot]->time_up();
  }
}

}  // namespace weiqian::net
