#include <libpq-fe.h>

#include <algorithm>
#include <map>
#include <memory>

#include "server/core/storage/stores.hpp"
#include "server/store/options.hpp"
#include "server/store/sql/postgres_link.hpp"

namespace weiqian::store {
namespace {

using Keywords = std::map<std::string, std::string>;

constexpr const char* blanks = " \t\r\n";

/// libpq's own complaint is left out, because it quotes the text, password and all.
std::optional<Keywords> parse_keywords(std::string database) {
  database.erase(database.find_last_not_of(blanks) + 1).erase(0, database.find_first_not_of(blanks));
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> parsed(
      PQconninfoParse(database.c_str(), nullptr), PQconninfoFree);
  if (!parsed) return std::nullopt;
  Keywords keywords;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) keywords[option->keyword] = option->val;
  }
  // A bare @ or / in a URL's password spills it into these, which error messages show.
  const auto part = [&](const char* name) { return keywords.contains(name) ? keywords.at(name) : ""; };
  if (part("host").find('@', 1) != std::string::npos || part("dbname").find('@') != std::string::npos ||
      part("port").find_first_not_of("0123456789,") != std::string::npos) {
    return std::nullopt;
  }
  return keywords;
}

std::string quoted_keyword(const std::string& value) {
  std::string text = "'";
  for (const char letter : value) text.append(letter == '\'' || letter == '\\' ? "\\" : "").push_back(letter);
  return text + "'";
}

std::string hide_in_url(std::string url) {
  const std::size_t user = url.find("://") + 3;
  const std::size_t at = url.rfind('@', url.find('/', user));
  const std::size_t colon = url.find(':', user);
  if (at != std::string::npos && colon < at) url.replace(colon + 1, at - colon - 1, "***");
  for (std::size_t key = 0; (key = url.find("password=", key)) != std::string::npos;) {
    key += std::string_view("password=").size();
    url.replace(key, url.find('&', key) - key, "***");
  }
  return url;
}

[[noreturn]] void refuse_address() {
  throw core::StoreError(
      "the database address is malformed; write it as postgresql://user:password@host:port/name, "
      "with any @, / or % in the password as %40, %2F or %25");
}

std::vector<std::string> split_at_commas(const std::string& list) {
  std::vector<std::string> items(1);
  for (const char letter : list) {
    if (letter == ',') {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  return items;
}

/// One set for each host of a list. As in libpq, a single port serves them all.
std::vector<Keywords> split_by_host(const Keywords& whole) {
  std::map<std::string, std::vector<std::string>> lists;
  std::size_t count = 1;
  for (const char* name : {"host", "hostaddr", "port"}) {
    if (!whole.contains(name)) continue;
    lists[name] = split_at_commas(whole.at(name));
    count = std::max(count, lists[name].size());
  }
  std::vector<Keywords> hosts(count, whole);
  for (const auto& [name, list] : lists) {
    if (name == "port" && list.size() == 1) continue;
    if (list.size() != count) refuse_address();
    for (std::size_t index = 0; index < count; ++index) hosts[index][name] = list[index];
  }
  return hosts;
}

std::string host_and_port(Keywords host) {
  return host[host["host"].empty() ? "hostaddr" : "host"] + (host["port"].empty() ? "" : ":" + host["port"]);
}

}  // namespace

std::vector<PostgresHost> postgres_hosts(const std::string& database) {
  std::optional<Keywords> keywords = parse_keywords(database);
  if (!keywords) refuse_address();
  keywords->insert({{"connect_timeout", "5"},
                    {"keepalives_idle", "10"},
                    {"keepalives_interval", "5"},
                    {"keepalives_count", "3"},
                    {"tcp_user_timeout", "25000"}});
  (*keywords)["client_encoding"] = "UTF8";
  const std::vector<Keywords> each = split_by_host(*keywords);
  std::vector<PostgresHost> hosts;
  for (const Keywords& own : each) {
    PostgresHost& host = hosts.emplace_back();
    host.name = each.size() == 1 ? without_password(database) : host_and_port(own);
    for (const auto& [name, value] : own) {
      const std::string pair = name + "=" + quoted_keyword(value) + " ";
      host.keywords += pair;
      if (!name.ends_with("password")) host.public_keywords += pair;
      if (name == "password") host.password = value;
    }
  }
  return hosts;
}

std::string without_password(const std::string& database) {
  const std::optional<Keywords> keywords = parse_keywords(database);
  if (!keywords) return "***";  // There is no telling which part is the password.
  const std::size_t scheme_end = database.find("://");
  if (scheme_end < database.find('=')) return hide_in_url(database);
  std::string text;
  for (const auto& [name, value] : *keywords) {
    text.append(text.empty() ? "" : " ").append(name).append("=").append(name.ends_with("password") ? "***" : value);
  }
  return text;
}

}  // namespace weiqian::store
