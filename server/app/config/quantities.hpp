#pragma once

// Durations and sizes as people write them.

#include <optional>
#include <string>
#include <string_view>

#include "protocol/vocabulary.hpp"

namespace weiqian::app {

/// `250ms`, `1.5s`, `1h 30m`, `90 days`. Only zero may go without a unit.
std::optional<Duration> parse_duration(std::string_view text);
/// A duration of up to 100 years, which may also be `2w`, `6mo` or `1y`. A month is 30 days, and a year 365.
std::optional<Duration> parse_age(std::string_view text);
std::string show_duration(Duration duration);

/// `8192`, `8KiB`, `1.5 MB`.
std::optional<std::size_t> parse_size(std::string_view text);
std::string show_size(std::size_t bytes);

}  // namespace weiqian::app
