#pragma once

// HTTP as plain values, so that deciding what to answer needs neither Beast nor a socket.

#include <chrono>
#include <functional>
#include <memory>
#include <utility>

#include "server/net/text.hpp"

namespace weiqian::net {

struct Request {
  std::string method;
  std::string target;
  Dictionary headers;  // By name in lower case. The values of a repeated one are joined by commas.
  std::string body;
  bool keep_alive = false;
  bool wants_websocket = false;
  bool takes_chunks = false;

  /// Whom limits count it against: the peer, or the client that a trusted proxy names.
  std::string client;
  /// It has an X-Forwarded-For, and the peer is no trusted proxy.
  bool forwarding_ignored = false;
  /// The router fills these two from the target. They are percent-decoded, so they may hold any bytes.
  Dictionary parameters;
  Dictionary query;

  std::string_view header(std::string_view name) const { return lookup(headers, name); }
};

/// A part of a body that is made as it is sent.
struct Piece {
  std::string bytes;
  bool last = false;
};
/// Takes the next piece, or nothing if the body cannot be finished.
using TakePiece = std::function<void(const std::optional<Piece>&)>;

struct Response {
  unsigned status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string_view, std::string>> headers;
  /// In place of `body`, for a file: thousands of slow readers then hold one copy.
  std::shared_ptr<const std::string> shared_body;
  /// If set, `body` is only the beginning: this is asked for another piece each time that the last has been sent.
  std::function<void(const TakePiece&)> more;
  /// If set, nothing is sent: this takes over the socket, with the bytes that followed the request.
  std::function<void(int descriptor, std::string_view unread)> upgrade;
};

/// All but `shared_body` or `more`, which is to follow. Unless `chunked`, the end of `more` is that of the connection.
std::string serialise(const Response& response, bool keep_alive = false, bool head_only = false, bool chunked = false);
/// In the chunked transfer coding.
std::string serialise(const Piece& piece);
/// Such as "Not Found".
std::string_view status_phrase(unsigned status);

/// One line of text, which is not to be cached.
Response status_line(unsigned status, std::string_view text);
/// A refusal that is worth trying again after `wait`.
Response busy(unsigned status, std::string_view explanation, std::chrono::milliseconds wait = std::chrono::seconds(1));

}  // namespace weiqian::net
