// No page can set a header of a WebSocket's request, so these need not come from a trusted proxy. Any other program
// could as well leave `Origin` out.

#include "server/net/websocket/origin.hpp"

namespace weiqian::net {
namespace {

bool is_secure(std::string_view origin) { return origin.starts_with("https://"); }

/// An origin leaves out its scheme's usual port, but a proxy may write it.
bool has_host(const std::string& origin, std::string_view host) {
  const std::string ending = "://" + lower_case(host);
  return origin.ends_with(ending) || (origin + (is_secure(origin) ? ":443" : ":80")).ends_with(ending);
}

bool is_own_origin(const Request& request, const std::string& origin) {
  const auto is_own = [&](std::string_view host) { return has_host(origin, host); };
  return is_own(request.header("host")) || std::ranges::any_of(split(request.header("x-forwarded-host")), is_own);
}

/// A proxy may replace `Host` and leave no trace of it, as nginx does by default. So our page names its origin in a
/// cookie, which browsers send only to the host that set it. With `__Host-`, not even a sibling domain can plant one.
bool has_page_cookie(const Request& request, const std::string& origin) {
  const std::string cookie = (is_secure(origin) ? "__Host-weiqian-page=" : "weiqian-page=") + origin;
  return std::ranges::count(split(request.header("cookie"), ";,"), cookie) > 0;
}

}  // namespace

bool is_cross_origin(const Request& request) {
  // Browsers send this over HTTPS and to the loopback address, and no proxy changes it.
  const std::string_view site = request.header("sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  const std::string origin = lower_case(request.header("origin"));
  return !origin.empty() && !is_own_origin(request, origin);
}

bool origin_allowed(const Request& request, std::span<const std::string> allowed) {
  const std::string origin = lower_case(request.header("origin"));
  if (allowed.empty() || origin.empty() || std::ranges::count(allowed, origin) > 0) return true;
  return is_own_origin(request, origin) || has_page_cookie(request, origin);
}

}  // namespace weiqian::net
