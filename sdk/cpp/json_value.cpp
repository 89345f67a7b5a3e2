#include "sdk/cpp/json_value.hpp"

#include <algorithm>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::sdk {

JsonValue::JsonValue(Json json) : json_(std::make_shared<const Json>(std::move(json))) {}

JsonValue JsonValue::parse(std::string_view text) {
  // Copying and printing JSON recurse, so endless nesting would overflow the stack.
  constexpr int max_depth = 32;
  bool too_deep = false;
  const auto watch_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    too_deep = too_deep || depth > max_depth;
    return !too_deep;
  };
  Json json = Json::parse(text, watch_depth, /*allow_exceptions=*/false);
  return too_deep || json.is_discarded() ? JsonValue() : JsonValue(std::move(json));
}

const Json& JsonValue::json() const {
  static const Json null;
  return json_ ? *json_ : null;
}

JsonValue JsonValue::part(const Json& inner) const {
  JsonValue value;
  value.json_ = std::shared_ptr<const Json>(json_, &inner);
  return value;
}

JsonValue::operator bool() const { return !json().is_null(); }

JsonValue JsonValue::operator[](std::string_view key) const {
  const auto found = json().find(key);
  return found == json().end() ? JsonValue() : part(*found);
}

bool JsonValue::has(std::string_view key) const { return json().contains(key); }
std::string JsonValue::text() const { return json().is_string() ? json().get<std::string>() : std::string(); }
bool JsonValue::flag() const { return json().is_boolean() && json().get<bool>(); }
double JsonValue::real() const { return json().is_number() ? json().get<double>() : 0; }
std::int64_t JsonValue::integer() const { return whole_number(json()).value_or(0); }
int JsonValue::number() const { return static_cast<int>(std::clamp<std::int64_t>(integer(), -1'000'000, 1'000'000)); }

std::optional<int> JsonValue::optional_number() const {
  return json().is_number() ? std::optional(number()) : std::nullopt;
}

std::optional<Duration> JsonValue::duration() const {
  constexpr Duration longest = std::chrono::days(365);
  if (!json().is_number()) return std::nullopt;
  return std::clamp(Duration(integer()), Duration::zero(), longest);
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  if (!json().is_array()) return all;
  for (const Json& item : json()) all.push_back(part(item));
  return all;
}

std::vector<int> JsonValue::numbers() const {
  std::vector<int> all;
  for (const JsonValue& item : items()) all.push_back(item.number());
  return all;
}

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> all;
  for (const JsonValue& item : items()) all.push_back(item.text());
  return all;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<std::string, JsonValue>> all;
  if (!json().is_object()) return all;
  for (const auto& member : json().items()) all.emplace_back(member.key(), part(member.value()));
  return all;
}

JsonValue JsonValue::with(std::string_view key, const JsonValue& value) const {
  Json object = json().is_object() ? json() : Json::object();
  object[key] = value.json();
  return JsonValue(std::move(object));
}

JsonValue JsonValue::with(std::string_view key, std::string_view text) const {
  return with(key, JsonValue(Json(text)));
}
JsonValue JsonValue::with(std::string_view key, std::int64_t number) const {
  return with(key, JsonValue(Json(number)));
}
JsonValue JsonValue::with_flag(std::string_view key, bool flag) const { return with(key, JsonValue(Json(flag))); }

JsonValue JsonValue::with(std::string_view key, const std::vector<std::string>& texts) const {
  return with(key, JsonValue(Json(texts)));
}

JsonValue JsonValue::without(std::string_view key) const {
  Json object = json();
  if (object.is_object()) object.erase(key);
  return JsonValue(std::move(object));
}

std::string JsonValue::dump() const { return json().dump(-1, ' ', false, Json::error_handler_t::replace); }
bool JsonValue::operator==(const JsonValue& other) const { return json() == other.json(); }

}  // namespace weiqian::sdk
