#pragma once

// The kinds of value that a setting can take.

#include <fmt/format.h>

#include "server/app/config/quantities.hpp"
#include "server/app/config/settings.hpp"
#include "server/net/text.hpp"

namespace weiqian::app::bindings {

using Shape = Binding::Shape;

inline constexpr int largest_count = 10'000'000;

[[noreturn]] inline void expected(std::string_view what, std::string_view text) {
  throw BadSetting(fmt::format("expected {}, not \"{}\"", what, text));
}

template <typename Number>
Number whole_number(std::string_view text, Number least, Number most) {
  const auto number = net::parse_whole<Number>(text);
  if (!number || *number < least || *number > most) {
    expected(fmt::format("a whole number from {} to {}", least, most), text);
  }
  return *number;
}

template <typename Number>
Binding number(Number& field, std::string_view placeholder, Number least, Number most) {
  return {Shape::number, placeholder,
          [&field, least, most](std::string_view text) { field = whole_number(text, least, most); },
          [&field] { return std::to_string(field); }};
}

/// `names` are in the enum's order.
template <typename Enum>
Binding choice(Enum& field, std::string_view placeholder, const auto& names) {
  const auto read = [&field, names](std::string_view text) {
    const auto found = std::find(names.begin(), names.end(), net::lower_case(text));
    if (found == names.end()) expected(fmt::format("one of {}", fmt::join(names, ", ")), text);
    field = static_cast<Enum>(found - names.begin());
  };
  return {Shape::text, placeholder, read, [&field, names] { return std::string(names[static_cast<unsigned>(field)]); }};
}

/// As a browser would send it: lower case, with no default port and no slash at the end.
inline std::string plain_origin(std::string_view text) {
  std::string origin = net::lower_case(text);
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t scheme_end = origin.find("://");
  if (scheme_end == std::string::npos || origin.find_first_of("/*", scheme_end + 3) != std::string::npos) {
    expected("an origin such as https://games.example.org", text);
  }
  if ((origin.starts_with("https:") && origin.ends_with(":443")) ||
      (origin.starts_with("http:") && origin.ends_with(":80"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

inline Binding flag(bool& field) {
  const auto read = [&field](std::string_view text) {
    const std::string word = net::lower_case(text);
    field = word == "true" || word == "yes" || word == "on" || word == "1";
    if (!field && word != "false" && word != "no" && word != "off" && word != "0") expected("true or false", text);
  };
  return {Shape::flag, "", read, [&field] { return field ? "true" : "false"; }};
}

inline Binding count(std::size_t& field, std::size_t least = 1) {
  return number<std::size_t>(field, "N", least, largest_count);
}

inline Binding port(std::uint16_t& field) { return number<std::uint16_t>(field, "PORT", 0, UINT16_MAX); }

inline Binding port(std::optional<std::uint16_t>& field) {
  return {Shape::number, "PORT", [&field](std::string_view text) { port(field.emplace()).read(text); },
          [&field] { return field ? std::to_string(*field) : ""; }};
}

inline Binding duration(Duration& field, Duration least = Duration(1), Duration most = std::chrono::days(365)) {
  const auto read = [&field, least, most](std::string_view text) {
    const auto parsed = parse_duration(text);
    if (!parsed) expected("a duration with its unit, such as 30s, 250ms or 2m", text);
    if (*parsed < least || *parsed > most) {
      expected(fmt::format("a duration from {} to {}", show_duration(least), show_duration(most)), text);
    }
    field = *parsed;
  };
  return {Shape::text, "DURATION", read, [&field] { return show_duration(field); }};
}

/// Nobody is there to ask whether `6m` was meant as minutes, so under a day is refused.
inline Binding age(std::optional<Duration>& field) {
  const auto read = [&field](std::string_view text) {
    field = parse_age(text);
    if (text.empty() || field >= std::chrono::days(1)) return;
    expected("an age of a day or more, such as 90d, 6mo or 1y", text);
  };
  return {Shape::text, "AGE", read, [&field] { return field ? show_duration(*field) : ""; }};
}

inline Binding size(std::size_t& field, std::size_t least) {
  const auto read = [&field, least](std::string_view text) {
    const auto parsed = parse_size(text);
    if (!parsed || *parsed < least) {
      expected(fmt::format("a size of {} or more, such as 64KiB", show_size(least)), text);
    }
    field = *parsed;
  };
  return {Shape::text, "SIZE", read, [&field] { return show_size(field); }};
}

inline Binding rate(core::Rate& field) {
  const auto read = [&field](std::string_view text) {
    const auto parts = net::split(text, "/");
    if (parts.size() != 2) expected("a count and a period, such as 100/2s", text);
    field.count = whole_number(parts[0], 1, largest_count);
    const bool unit_alone = parts[1].find_first_of("0123456789") == std::string_view::npos;
    duration(field.period).read(fmt::format("{}{}", unit_alone ? "1" : "", parts[1]));
  };
  return {Shape::text, "COUNT/PERIOD", read,
          [&field] { return fmt::format("{}/{}", field.count, show_duration(field.period)); }};
}

inline Binding path(std::filesystem::path& field, std::string_view placeholder) {
  return {Shape::path, placeholder, [&field](std::string_view text) { field = text; },
          [&field] { return field.string(); }};
}

inline Binding address(std::string& field) {
  const auto read = [&field](std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    const auto parsed = net::parse_address(net::lower_case(text) == "localhost" ? "127.0.0.1" : text);
    if (!parsed) expected("an IP address with no port, such as 127.0.0.1, 0.0.0.0 or ::", text);
    field = net::text_of(*parsed);
  };
  return {Shape::text, "ADDRESS", read, [&field] { return field; }};
}

inline Binding address_ranges(std::vector<net::AddressRange>& field) {
  const auto read = [&field](std::string_view text) {
    field.clear();
    for (const std::string_view item : net::split(text, ", ")) {
      const auto range = net::parse_range(item);
      if (!range) expected("an IP address, or a range such as 10.0.0.0/8", item);
      field.push_back(*range);
    }
  };
  const auto show = [&field] {
    std::string text;
    for (const net::AddressRange& range : field) text += (text.empty() ? "" : ",") + net::text_of(range);
    return text;
  };
  return {Shape::list, "RANGE,...", read, show};
}

inline Binding origins(std::vector<std::string>& field) {
  const auto read = [&field](std::string_view text) {
    field.clear();
    if (text == "*") return;
    for (const std::string_view item : net::split(text, ", ")) field.push_back(plain_origin(item));
  };
  return {Shape::list, "ORIGIN,...", read, [&field] { return fmt::format("{}", fmt::join(field, ",")); }};
}

/// These go into a Content-Security-Policy, where `*` or a stray `;` would change what it allows.
inline Binding frame_origins(std::vector<std::string>& field) {
  Binding binding = origins(field);
  binding.read = [read = binding.read](std::string_view text) {
    if (net::lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-:/, ") != std::string::npos) {
      expected("an origin such as https://club.example.org", text);
    }
    read(text);
  };
  return binding;
}

inline Binding any_text(std::string& field) {
  return {Shape::text, "TEXT", [&field](std::string_view text) { field = text; }, [&field] { return field; }};
}

/// A password or a query may be a secret, so neither is shown, and a faulty address is not repeated.
inline Binding http_url(std::string& field) {
  const auto read = [&field](std::string_view text) {
    const bool plausible = (text.starts_with("http://") || text.starts_with("https://")) && !text.ends_with("//") &&
                           text.find_first_of(" \t\r\n") == std::string_view::npos;
    if (!text.empty() && !plausible) throw BadSetting("expected an address such as https://club.example.org/path");
    field = text;
  };
  const auto show = [&field] {
    std::string shown = field;
    const std::size_t host = shown.find("://") + 3;
    if (const std::size_t at = shown.rfind('@'); at != std::string::npos) shown.replace(host, at - host, "***");
    if (const std::size_t query = shown.find('?'); query != std::string::npos)
      shown.replace(query, shown.size(), "?***");
    return shown;
  };
  return {Shape::text, "URL", read, show};
}

inline Binding websocket_url(std::string& field) {
  const auto read = [&field](std::string_view text) {
    const bool plausible = (text.starts_with("ws://") || text.starts_with("wss://")) && !text.ends_with("//");
    if (!text.empty() && !plausible) expected("an address such as wss://games.example.org/node1/ws", text);
    field = text;
  };
  return {Shape::text, "URL", read, [&field] { return field; }};
}

inline Binding database(std::string& field) {
  const auto read = [&field](std::string_view text) {
    const bool is_url = text.starts_with("postgres://") || text.starts_with("postgresql://");
    const bool is_keywords = text.find('=') < text.find("://");
    // The text is not repeated, since it may hold a password.
    if (!text.empty() && !is_url && !is_keywords) {
      throw BadSetting("expected a URL such as postgresql://user@host/weiqian; leave it out to use SQLite");
    }
    field = text;
  };
  return {Shape::text, "URL", read, [&field] { return store::without_password(field); }};
}

inline Binding log_level(LogLevel& field) {
  Binding binding = choice(field, "LEVEL", std::array{"debug", "info", "warning", "error"});
  binding.read = [read = binding.read](std::string_view text) {
    read(net::lower_case(text) == "warn" ? "warning" : text);
  };
  return binding;
}

}  // namespace weiqian::app::bindings
