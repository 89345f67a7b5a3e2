#include "server/api/csv.hpp"

#include <fmt/format.h>

#include "protocol/json/values.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/net/text.hpp"

namespace weiqian::api {
namespace {

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_boolean()) return value.get<bool>() ? "true" : "false";
  if (value.is_number_integer()) return std::to_string(value.get<std::int64_t>());
  std::string text = value.is_string() ? value.get<std::string>() : core::to_text(value);
  // A spreadsheet would run such text as a formula, quoted or not.
  if (value.is_string() && text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  // Where the comma is the decimal mark, a spreadsheet begins a cell at each semicolon.
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

bool prefers_csv(std::string_view accept) {
  double csv = 0;
  double json = 0;
  for (const std::string_view range : net::split(accept)) {
    const std::vector<std::string_view> words = net::split(range, ";");
    double weight = 1;
    for (const std::string_view word : words) {
      if (word.starts_with("q=")) weight = net::parse_whole<double>(word.substr(2)).value_or(0);
    }
    const std::string type = words.empty() ? "" : net::lower_case(words.front());
    if (type == "text/csv") csv = weight;
    if (type == "application/json") json = weight;
  }
  return csv > json;
}

std::string csv_heading(std::span<const std::string_view> columns) {
  return fmt::format("\xEF\xBB\xBF{}\r\n", fmt::join(columns, ","));
}

std::string csv_row(std::span<const std::string_view> columns, const Json& object) {
  std::string row;
  for (const std::string_view column : columns) row.append(csv_cell(object.at(column))) += ',';
  row.pop_back();
  return row + "\r\n";
}

}  // namespace weiqian::api
