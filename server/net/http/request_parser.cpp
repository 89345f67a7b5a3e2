#include "server/net/http/request_parser.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace weiqian::net {

namespace http = boost::beast::http;

namespace {

/// Whether a header's list has the item, with or without a `/version`. Beast's own search stops at the first version.
bool lists(std::string_view list, std::string_view wanted) {
  return std::ranges::any_of(
      split(list), [&](std::string_view item) { return lower_case(item.substr(0, item.find('/'))) == wanted; });
}

/// A later HTTP/1.x is to be read as 1.1 (RFC 9110, section 2.5), but Beast refuses it.
void lower_minor_version(std::string& request_line) {
  constexpr std::string_view before = " HTTP/1.";
  const std::size_t found = request_line.find(before);
  if (found >= request_line.find('\r')) return;
  char& minor = request_line[found + before.size()];
  if (minor > '1' && minor <= '9') minor = '1';
}

/// Beast 1.81 fails an assertion if it sees the last chunk of an empty body twice before that is whole.
bool is_part_of_last_chunk(std::string_view input) {
  constexpr std::string_view last_chunk = "0\r\n\r\n";
  return input.starts_with("0\r\n") && input.size() < last_chunk.size();
}

}  // namespace

struct RequestParser::Beast : http::request_parser<http::string_body> {
  /// Called before the body is read, since Beast mixes a chunked body's trailers in with the headers.
  Request head() const {
    Request request{.method = get().method_string(), .target = get().target()};
    for (const auto& field : get()) {
      std::string& joined = request.headers[lower_case(field.name_string())];
      joined.append(joined.empty() ? "" : ",").append(field.value());
    }
    // A request with no Host comes from a script that is likely to read until the connection ends.
    request.keep_alive = keep_alive() && request.headers.contains("host");
    request.takes_chunks = get().version() == 11;
    request.wants_websocket = get().method() == http::verb::get && get().version() == 11 &&
                              lists(request.header("connection"), "upgrade") &&
                              lists(request.header("upgrade"), "websocket");
    return request;
  }
};

RequestParser::RequestParser() : beast_(std::make_unique<Beast>()) {
  beast_->header_limit(max_header_bytes);
  beast_->body_limit(max_body_bytes);
}

RequestParser::~RequestParser() = default;

RequestParser::Progress RequestParser::read(std::string& input, Request& request) {
  if (!beast_->got_some()) {
    // Empty lines may come first (RFC 9112, section 2.2).
    for (; input.starts_with("\r\n"); header_bytes_ += 2) input.erase(0, 2);
    if (header_bytes_ > max_header_bytes) return Progress::long_header;
    if (input == "\r") return Progress::incomplete;
  }
  if (!has_request_line_) lower_minor_version(input);

  Progress unfinished = Progress::incomplete;
  for (boost::system::error_code error; !error && !input.empty() && !beast_->is_done();) {
    const bool in_header = !beast_->is_header_done();
    if (!in_header && beast_->chunked() && is_part_of_last_chunk(input)) break;
    const std::size_t used = beast_->put(boost::asio::buffer(input), error);
    input.erase(0, used);
    has_request_line_ = has_request_line_ || used > 0;
    if (in_header) request.target = std::string(beast_->get().target());  // For the wording of a refusal.
    // Beast's own limit leaves out what it took in earlier calls, and what stands between a body's chunks.
    header_bytes_ = in_header ? header_bytes_ + used : 0;
    const std::size_t waiting = error == http::error::need_more ? input.size() : 0;
    if (error == http::error::header_limit || header_bytes_ + waiting > max_header_bytes) return Progress::long_header;
    if (error == http::error::body_limit) return Progress::long_body;
    if (error && error != http::error::need_more) return Progress::malformed;
    if (!in_header || !beast_->is_header_done()) continue;

    request = beast_->head();
    // Nothing would tell where such a body ends and the next request begins.
    if (request.headers.contains("transfer-encoding") && !beast_->chunked()) return Progress::malformed;
    if (lower_case(request.header("expect")) == "100-continue") unfinished = Progress::wants_continue;
  }
  if (!beast_->is_done()) return unfinished;
  request.body = std::move(beast_->get().body());
  return Progress::complete;
}

}  // namespace weiqian::net
