#include "server/net/capacity.hpp"

#include <algorithm>

namespace weiqian::net {
namespace {

/// However low the limits on WebSockets, a browser can load the page and a supervisor can check health.
constexpr std::size_t min_http_connections = 64;
/// Browsers open up to six, but those that have been answered are idle and make way.
constexpr std::size_t http_connections_per_websocket = 3;

Capacity capacity_within(const Options& options, std::size_t in_all, std::size_t per_address, std::size_t descriptors) {
  if (!options.limit_addresses) return {in_all, SIZE_MAX};
  const std::initializer_list<Capacity> bounds{
      {in_all, per_address, "raise --max-connections-per-address, or if that is a proxy, name it in --trusted-proxy"},
      {in_all, in_all - in_all / 4, "one address may have three quarters of --max-connections, so raise that"},
      {in_all, descriptors, open_files_advice}};
  return std::ranges::min(bounds, {}, &Capacity::per_address);
}

}  // namespace

Capacity websocket_capacity(const Options& options, std::size_t descriptors) {
  return capacity_within(options, options.max_connections, options.max_connections_per_address, descriptors / 2);
}

Capacity http_capacity(const Options& options, std::size_t descriptors) {
  if (options.operators_connections) return {*options.operators_connections, SIZE_MAX};
  const std::size_t per_address = options.max_connections_per_address * http_connections_per_websocket;
  return capacity_within(options, std::max(options.max_connections, min_http_connections),
                         std::max(per_address, min_http_connections), descriptors / 4);
}

}  // namespace weiqian::net
