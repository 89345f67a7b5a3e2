#pragma once

#include <span>

#include "server/net/http/message.hpp"

namespace weiqian::net {

/// Whether the page that asks for a WebSocket is listed, or is the server's own. An empty list allows all.
bool origin_allowed(const Request& request, std::span<const std::string> allowed);

/// Whether a browser sent the request for a page of another origin. Another port of the same host is another origin.
bool is_cross_origin(const Request& request);

}  // namespace weiqian::net
