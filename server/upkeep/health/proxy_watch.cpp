#include "server/upkeep/health/proxy_watch.hpp"

#include <algorithm>

#include "server/net/addresses.hpp"

namespace weiqian::upkeep {
namespace {

constexpr std::size_t handshakes_kept = 50;

bool is_private(const std::string& client) {
  std::vector<net::AddressRange> ranges;
  // ::1 is counted by its /64.
  for (const char* range : {"127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "::/128"}) {
    ranges.push_back(net::parse_range(range).value());
  }
  const std::optional<net::AddressRange> own = net::parse_range(client);
  return own && net::is_among(own->address(), ranges);
}

}  // namespace

void ProxyWatch::saw(const std::string& client, bool forwarding_ignored) {
  if (latest_.size() == handshakes_kept) latest_.pop_front();
  latest_.push_back({client, forwarding_ignored});
}

std::optional<std::string> ProxyWatch::untrusted_proxy() const {
  const auto found = std::ranges::find_if(latest_, [&](const Handshake& one) {
    return one.forwarding_ignored && 2 * std::ranges::count(latest_, one) > std::ssize(latest_);
  });
  return found == latest_.end() ? std::nullopt : std::optional(found->client);
}

std::optional<std::string> ProxyWatch::only_address() const {
  if (latest_.size() < handshakes_kept) return std::nullopt;
  const std::string& first = latest_.front().client;
  const bool alike = std::ranges::count(latest_, first, &Handshake::client) == std::ssize(latest_);
  return alike && is_private(first) ? std::optional(first) : std::nullopt;
}

}  // namespace weiqian::upkeep
