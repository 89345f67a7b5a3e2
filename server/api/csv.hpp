#pragma once

// CSV (RFC 4180) as spreadsheets need it.

#include <span>
#include <string>

#include "protocol/json.hpp"

namespace weiqian::api {

/// Whether an `Accept` header ranks CSV above JSON.
bool prefers_csv(std::string_view accept);

/// The first line. Without the byte order mark before it, Excel and WPS take UTF-8 for the system's own encoding.
std::string csv_heading(std::span<const std::string_view> columns);
/// A line with those fields of the object. Null is an empty cell, and an object is its JSON.
std::string csv_row(std::span<const std::string_view> columns, const Json& object);

}  // namespace weiqian::api
