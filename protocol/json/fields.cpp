#include "protocol/json/fields.hpp"

#include <fmt/core.h>

#include <cmath>

#include "protocol/json/values.hpp"

namespace weiqian {

std::optional<std::int64_t> whole_number(const Json& value) {
  if (!value.is_number()) return std::nullopt;
  const auto number = value.get<double>();
  if (std::abs(number) > static_cast<double>(Fields::max_safe_integer) || std::trunc(number) != number) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(number);
}

std::string excerpt_of(const Json& value, std::size_t most_chars) {
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
  return text.size() <= most_chars ? text : text.substr(0, most_chars) + "...";
}

void Fields::refuse(std::string_view key, std::string_view problem, Reason reason) {
  throw Refusal(reason, fmt::format("`{}` {}", key, problem)).with_field(key);
}

const Json* Fields::find(std::string_view key) const {
  const auto field = object_.find(key);
  return field == object_.end() || field->is_null() ? nullptr : &*field;
}

const Json& Fields::required(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) refuse(key, "is missing", reasons::missing_field);
  return *value;
}

const Json& Fields::array(std::string_view key) const {
  const Json& value = required(key);
  if (!value.is_array()) refuse(key, "must be a list");
  return value;
}

const Json* Fields::optional_object(std::string_view key) const {
  const Json* value = find(key);
  if (value != nullptr && !value->is_object()) refuse(key, "must be an object");
  return value;
}

std::string Fields::text(std::string_view key) const {
  const Json& value = required(key);
  if (!value.is_string()) refuse(key, "must be a string");
  const auto& string = value.get_ref<const std::string&>();
  // Databases and C libraries would cut the string there.
  if (string.find('\0') != std::string::npos) refuse(key, "must not hold a NUL character");
  return string;
}

std::optional<std::string> Fields::optional_text(std::string_view key) const {
  return find(key) != nullptr ? std::optional(text(key)) : std::nullopt;
}

bool Fields::boolean(std::string_view key) const {
  const Json& value = required(key);
  if (!value.is_boolean()) refuse(key, "must be true or false");
  return value.get<bool>();
}

std::int64_t Fields::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
  const auto number = whole_number(required(key));
  if (number && *number >= least && *number <= most) return *number;
  refuse(key, most == max_safe_integer ? fmt::format("must be a whole number, {} or more", least)
                                       : fmt::format("must be a whole number from {} to {}", least, most));
}

std::optional<std::int64_t> Fields::optional_integer(std::string_view key, std::int64_t least,
                                                     std::int64_t most) const {
  return find(key) != nullptr ? std::optional(integer(key, least, most)) : std::nullopt;
}

}  // namespace weiqian
