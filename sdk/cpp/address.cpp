#include "sdk/cpp/address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace weiqian::sdk {
namespace {

constexpr std::uint16_t server_default_port = 8080;

std::uint16_t scheme_port(bool secure) { return secure ? 443 : 80; }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

bool read_authority(std::string_view authority, Address& address) {
  const bool bracketed = authority.starts_with('[');
  const std::size_t host_end = authority.find(bracketed ? ']' : ':');
  if (bracketed && host_end == std::string_view::npos) return false;
  address.host = lower_case(bracketed ? authority.substr(1, host_end - 1) : authority.substr(0, host_end));
  const std::string_view allowed = bracketed ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  if (address.host.empty() || address.host.find_first_not_of(allowed) != std::string::npos) return false;

  authority.remove_prefix(address.host.size() + (bracketed ? 2 : 0));
  if (authority.empty()) return true;
  const char* const end = authority.data() + authority.size();
  const auto [stop, error] = std::from_chars(authority.data() + 1, end, address.port);
  return authority.front() == ':' && error == std::errc() && stop == end && address.port != 0;
}

}  // namespace

std::string Address::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
  return port == scheme_port(secure) ? name : name + ':' + std::to_string(port);
}

std::string Address::url() const { return (secure ? "wss://" : "ws://") + authority() + path; }

std::string Address::http_url(std::string_view route) const {
  const std::string folder = path.substr(0, path.rfind('/', path.find('?')));
  return (secure ? "https://" : "http://") + authority() + folder + std::string(route);
}

std::optional<Address> parse_address(std::string_view typed) {
  constexpr std::string_view blank = " \t\r\n";
  typed.remove_prefix(std::min(typed.find_first_not_of(blank), typed.size()));
  typed = typed.substr(0, typed.find_last_not_of(blank) + 1);
  typed = typed.substr(0, typed.find('#'));
  if (!std::ranges::all_of(typed, [](char byte) { return byte > ' ' && byte <= '~'; })) return std::nullopt;

  Address address{.port = server_default_port};
  bool is_socket_url = false;
  if (const std::size_t end = typed.find("://"); end != std::string_view::npos) {
    const std::string scheme = lower_case(typed.substr(0, end));
    if (scheme != "ws" && scheme != "wss" && scheme != "http" && scheme != "https") return std::nullopt;
    is_socket_url = scheme.front() == 'w';
    address.secure = scheme == "wss" || scheme == "https";
    address.port = scheme_port(address.secure);
    typed.remove_prefix(end + 3);
  }
  const std::size_t path_start = std::min(typed.find_first_of("/?"), typed.size());
  if (!read_authority(typed.substr(0, path_start), address)) return std::nullopt;

  const std::size_t query_start = std::min(typed.find('?'), typed.size());
  address.path = typed.substr(path_start, query_start - path_start);
  while (address.path.ends_with('/')) address.path.pop_back();
  // A ws URL's own path is exact, since a proxy may route by it. Any other names the page beside the socket.
  if (address.path.empty() || (!is_socket_url && !address.path.ends_with("/ws"))) address.path += "/ws";
  if (is_socket_url) address.path += typed.substr(query_start);
  return address;
}

}  // namespace weiqian::sdk
