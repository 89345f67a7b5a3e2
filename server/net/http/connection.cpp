#include "server/net/http/connection.hpp"

#include <boost/asio/write.hpp>

#include "server/net/io/socket.hpp"

namespace weiqian::net {
namespace {

/// Far longer than any handler should take: it keeps one that never answers from holding a place for good.
constexpr Duration handler_timeout = std::chrono::seconds(30);

}  // namespace

void HttpServer::Connection::enter(State state, Duration time_allowed) {
  const auto self = shared_from_this();
  if (state_ != State::closed) server_.connections_.erase(deadline_);
  if (state_ == State::idle) server_.idle_.erase(idle_entry_);
  if (state_ == State::handling || state_ == State::writing) --server_.unanswered_;
  state_ = state;
  if (state_ != State::closed) deadline_ = server_.connections_.emplace(server_.clock_ + time_allowed, self);
  if (state_ == State::idle) idle_entry_ = server_.idle_.emplace(counted_as_, this);
  if (state_ == State::handling || state_ == State::writing) ++server_.unanswered_;
}

auto HttpServer::Connection::then(void (Connection::*step)()) {
  return [self = shared_from_this(), step](boost::system::error_code error, std::size_t /*bytes*/ = 0) {
    if (self->state_ != State::closed) std::invoke(error ? &Connection::close : step, self);
  };
}

void HttpServer::Connection::start(int descriptor) {
  enter(State::reading, server_.options_.handshake_timeout);
  boost::system::error_code error;
  socket_.assign(boost::asio::ip::tcp::v6(), descriptor, error);  // The family matters only for asking addresses.
  if (error) ::close(descriptor);
  wait_for_input();
}

void HttpServer::Connection::wait_for_input() {
  socket_.async_wait(boost::asio::socket_base::wait_read, then(&Connection::receive));
}

void HttpServer::Connection::receive() {
  std::array<char, 4096> buffer;
  const auto count = bytes_received(receive_now(socket_.native_handle(), buffer));
  if (!count) return close();
  if (*count == 0 || state_ == State::closing) return wait_for_input();
  input_.append(buffer.data(), *count);
  parse();
}

void HttpServer::Connection::parse() {
  if (state_ == State::idle) enter(State::reading, server_.options_.handshake_timeout);
  if (!parser_) parser_.emplace();
  keep_alive_ = head_only_ = false;
  const RequestParser::Progress progress = parser_->read(input_, request_);
  target_ = request_.target;
  switch (progress) {
    using enum RequestParser::Progress;
    case incomplete: return wait_for_input();
    case wants_continue: return send("HTTP/1.1 100 Continue\r\n\r\n", &Connection::wait_for_input);
    case complete: return dispatch();
    case malformed: return refuse({.status = 400, .body = "that is not an HTTP request that this server takes\n"});
    case long_header: refuse({.status = 431, .body = "the request's headers are too long\n"}); break;
    case long_body: refuse({.status = 413, .body = "the request's body is too long\n"}); break;
  }
  server_.events_.limited({.setting = "request-size", .address = counted_as_, .advice = "it has no setting"});
}

void HttpServer::Connection::dispatch() {
  parser_.reset();
  Request request = std::exchange(request_, {});
  request.client =
      limit_key(client_address(peer_, request.header("x-forwarded-for"), server_.options_.trusted_proxies));
  request.forwarding_ignored =
      request.headers.contains("x-forwarded-for") && !is_among(peer_, server_.options_.trusted_proxies);
  keep_alive_ = request.keep_alive && !request.wants_websocket;
  head_only_ = request.method == "HEAD";
  takes_chunks_ = request.takes_chunks;
  if (const auto refusal = server_.requests_.admit(request.client)) {
    keep_alive_ = false;
    return refuse(*refusal);
  }
  enter(State::handling, handler_timeout);
  server_.router_.dispatch(std::move(request), [weak = weak_from_this(), number = ++exchanges_](const Response& reply) {
    const auto self = weak.lock();
    if (self && self->state_ == State::handling && self->exchanges_ == number) self->respond(reply);
  });
}

void HttpServer::Connection::respond(const Response& response) {
  if (response.upgrade) {
    response.upgrade(socket_.release(), input_);
    return close();
  }
  keep_alive_ = keep_alive_ && !server_.stopping_ && (takes_chunks_ || !response.more);
  enter(State::writing, server_.options_.close_timeout);
  if (!head_only_) shared_output_ = response.shared_body;
  if (!head_only_) more_ = response.more;
  send(serialise(response, keep_alive_, head_only_, response.more && takes_chunks_),
       more_ ? &Connection::ask_for_more : &Connection::end_exchange);
}

void HttpServer::Connection::ask_for_more() {
  enter(State::handling, handler_timeout);
  const auto more = more_;  // The last piece clears it, perhaps during the call.
  more([weak = weak_from_this(), number = ++exchanges_](const std::optional<Piece>& piece) {
    const auto self = weak.lock();
    if (self && self->state_ == State::handling && self->exchanges_ == number) self->send_piece(piece);
  });
}

void HttpServer::Connection::send_piece(const std::optional<Piece>& piece) {
  if (!piece) return close();  // With no last chunk, so the client knows that it was cut short.
  if (piece->last) more_ = nullptr;
  enter(State::writing, server_.options_.close_timeout);
  send(takes_chunks_ ? serialise(*piece) : piece->bytes, more_ ? &Connection::ask_for_more : &Connection::end_exchange);
}

void HttpServer::Connection::send(std::string bytes, void (Connection::*next)()) {
  output_ = std::move(bytes);
  const std::string_view shared = shared_output_ ? *shared_output_ : std::string_view();
  // A crowded Wi-Fi may take long over a file, so the deadline is only for taking nothing at all.
  const auto on_progress = [self = shared_from_this()](boost::system::error_code error, std::size_t sent) {
    if (sent > 0 && self->state_ == State::writing) self->enter(State::writing, self->server_.options_.close_timeout);
    return boost::asio::transfer_all()(error, sent);
  };
  const std::array<boost::asio::const_buffer, 2> buffers{boost::asio::buffer(output_), boost::asio::buffer(shared)};
  boost::asio::async_write(socket_, buffers, on_progress, then(next));
}

void HttpServer::Connection::end_exchange() {
  std::string().swap(output_);
  shared_output_.reset();
  if (keep_alive_ && !server_.stopping_) {
    enter(State::idle, server_.options_.keep_alive_timeout);
    if (!input_.empty()) return parse();
  } else {
    enter(State::closing, server_.options_.close_timeout);
    ::shutdown(socket_.native_handle(), SHUT_WR);
  }
  wait_for_input();
}

void HttpServer::Connection::time_up() {
  if (state_ == State::handling) {
    constexpr std::string_view cause = "the server could not answer in time";
    server_.events_.unavailable(cause, counted_as_);
    return more_ ? close() : refuse(busy(503, cause));
  }
  if (state_ != State::idle) {
    server_.events_.limited(
        {.setting = state_ == State::reading ? "handshake-timeout" : "close-timeout", .address = counted_as_});
  }
  close();
}

bool HttpServer::Connection::has_input() const {
  boost::system::error_code ignored;
  return socket_.available(ignored) > 0;
}

void HttpServer::Connection::close() {
  boost::system::error_code ignored;
  socket_.close(ignored);
  server_.limiter_.release(counted_as_);
  enter(State::closed);  // This may destroy the connection.
}

}  // namespace weiqian::net
