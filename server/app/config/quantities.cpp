#include "server/app/config/quantities.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "server/net/text.hpp"

namespace weiqian::app {
namespace {

struct Unit {
  std::string_view spellings;  // Separated by commas; the first is the one shown.
  std::int64_t worth = 0;
};

constexpr auto time_units = std::to_array<Unit>({{"d,day,days", 86'400'000},
                                                 {"h,hr,hour,hours", 3'600'000},
                                                 {"m,min,mins,minute,minutes", 60'000},
                                                 {"s,sec,secs,second,seconds", 1000},
                                                 {"ms", 1}});
constexpr auto calendar_units = std::to_array<Unit>({{"y,yr,year,years", 365 * 86'400'000LL},
                                                     {"mo,mon,month,months", 30 * 86'400'000LL},
                                                     {"w,wk,week,weeks", 7 * 86'400'000LL}});
constexpr auto size_units = std::to_array<Unit>({{"GiB,G", 1 << 30},
                                                 {"MiB,M", 1 << 20},
                                                 {"KiB,K", 1 << 10},
                                                 {"B,bytes", 1},
                                                 {"GB", 1'000'000'000},
                                                 {"MB", 1'000'000},
                                                 {"kB", 1000}});
constexpr std::string_view number_characters = "0123456789.";
constexpr double largest_quantity = 1e15;

std::optional<std::int64_t> worth_of(std::string_view spelling, std::span<const Unit> units) {
  for (const Unit& unit : units) {
    for (const std::string_view known : net::split(unit.spellings)) {
      if (net::lower_case(known) == net::lower_case(spelling)) return unit.worth;
    }
  }
  return std::nullopt;
}

/// Adds up a run of numbers, each followed by a unit.
std::optional<std::int64_t> parse_quantity(std::string_view text, std::span<const Unit> units) {
  text = net::trimmed(text);
  double total = 0;
  do {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    if (error != std::errc{} || text.find_first_of(number_characters) != 0) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    const std::string_view spelling = text.substr(0, text.find_first_of(number_characters));
    const auto worth = worth_of(net::trimmed(spelling), units);
    if (!worth) return std::nullopt;
    total += number * static_cast<double>(*worth);
    text.remove_prefix(spelling.size());
  } while (!text.empty());
  if (total > largest_quantity) return std::nullopt;
  return std::llround(total);
}

std::string show_quantity(std::int64_t amount, std::span<const Unit> units) {
  const Unit& unit = *std::find_if(units.begin(), units.end(), [&](const Unit& u) { return amount % u.worth == 0; });
  return std::to_string(amount / unit.worth).append(net::split(unit.spellings).front());
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
  if (net::trimmed(text) == "0") return Duration::zero();
  const auto milliseconds = parse_quantity(text, time_units);
  return milliseconds ? std::optional(Duration(*milliseconds)) : std::nullopt;
}

std::optional<Duration> parse_age(std::string_view text) {
  if (net::trimmed(text) == "0") return Duration::zero();
  std::vector<Unit> units(calendar_units.begin(), calendar_units.end());
  units.insert(units.end(), time_units.begin(), time_units.end());
  const auto milliseconds = parse_quantity(text, units);
  if (!milliseconds || Duration(*milliseconds) > std::chrono::days(36'500)) return std::nullopt;
  return Duration(*milliseconds);
}

std::string show_duration(Duration duration) {
  return duration == Duration::zero() ? "0s" : show_quantity(duration.count(), time_units);
}

std::optional<std::size_t> parse_size(std::string_view text) {
  const bool bare = net::trimmed(text).find_first_not_of("0123456789") == std::string_view::npos;
  return parse_quantity(std::string(text) + (bare ? "B" : ""), size_units);
}

std::string show_size(std::size_t bytes) { return show_quantity(static_cast<std::int64_t>(bytes), size_units); }

}  // namespace weiqian::app
