#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/json.hpp"
#include "protocol/reasons.hpp"

namespace weiqian {

/// "a, b, c", for a message that lists what would have been right.
template <typename Items, typename Name = std::identity>
std::string list_of(const Items& items, Name name = {}) {
  std::string list;
  for (const auto& item : items) list.append(list.empty() ? "" : ", ").append(std::invoke(name, item));
  return list;
}

/// Enough of a client's value to recognise it by, in ASCII.
std::string excerpt_of(const Json& value, std::size_t most_chars = 24);

/// Reads the fields of a client's JSON object. A null field is an absent one; a wrong one throws a `bad_request`
/// Refusal that names it.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) {}

  const Json* find(std::string_view key) const;
  const Json& array(std::string_view key) const;
  const Json* optional_object(std::string_view key) const;

  std::string text(std::string_view key) const;
  std::optional<std::string> optional_text(std::string_view key) const;
  bool boolean(std::string_view key) const;
  std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most) const;
  std::optional<std::int64_t> optional_integer(std::string_view key, std::int64_t least = 0,
                                               std::int64_t most = max_safe_integer) const;

  template <typename Enum>
  Enum choice(std::string_view key) const {
    if (const auto value = from_name<Enum>(text(key))) return *value;
    refuse(key, "must be one of " + list_of(names_of(Enum{})));
  }

  [[noreturn]] static void refuse(std::string_view key, std::string_view problem,
                                  Reason reason = reasons::invalid_field);

  /// The largest integer that JavaScript holds exactly.
  static constexpr std::int64_t max_safe_integer = (std::int64_t{1} << 53) - 1;

 private:
  const Json& required(std::string_view key) const;

  const Json& object_;
};

/// The value of a JSON number that is whole and safe, however it was written: some encoders turn 3 into 3.0.
std::optional<std::int64_t> whole_number(const Json& value);

}  // namespace weiqian
