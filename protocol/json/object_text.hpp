#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/vocabulary.hpp"

namespace weiqian {

/// A value that is JSON already.
struct JsonText {
  std::string_view text;
};

/// Writes a JSON object straight to text, for what is sent or stored too often to build a tree of it first.
///
/// A value is null, a flag, an integer, a duration (in milliseconds), a string, JsonText, another object, or an
/// optional or a range of these. Keys must differ.
class ObjectText {
 public:
  ObjectText() { text_.reserve(usual_bytes); }

  template <typename Value>
  ObjectText& add(std::string_view key, const Value& value) {
    begin_field(key);
    write(value);
    text_ += '}';
    return *this;
  }

  /// Adds an array of `value_of(item)` for each item.
  template <typename Items, typename ValueOf>
  ObjectText& add_each(std::string_view key, const Items& items, const ValueOf& value_of) {
    begin_field(key);
    write_array(items, value_of);
    text_ += '}';
    return *this;
  }

  std::string take() { return std::move(text_); }

 private:
  static constexpr std::size_t usual_bytes = 191;

  void begin_field(std::string_view key);

  void write(std::nullptr_t) { text_ += "null"; }
  void write(std::string_view string);
  void write(Duration span) { write(span.count()); }
  void write(JsonText json) { text_ += json.text; }
  void write(const ObjectText& object) { text_ += object.text_; }

  template <std::integral Integer>
  void write(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      text_ += number ? "true" : "false";
    } else {
      std::array<char, 20> digits{};
      text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    }
  }

  template <typename Value>
  void write(const std::optional<Value>& maybe) {
    maybe ? write(*maybe) : write(nullptr);
  }

  template <typename Items>
    requires(!std::convertible_to<Items, std::string_view>) && requires(const Items& items) { items.begin(); }
  void write(const Items& items) {
    write_array(items, [](const auto& item) -> const auto& { return item; });
  }

  template <typename Items, typename ValueOf>
  void write_array(const Items& items, const ValueOf& value_of) {
    text_ += '[';
    for (const auto& item : items) {
      if (text_.back() != '[') text_ += ',';
      write(value_of(item));
    }
    text_ += ']';
  }

  std::string text_ = "{}";
};

}  // namespace weiqian
