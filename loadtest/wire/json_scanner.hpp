#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace weiqian::load {

/// Reads a few fields of compact JSON in place. Every seat hears every move, so building a tree for each would make
/// the generator heavier than the server. It takes no brace to be inside a string, which holds before any name.
class JsonScanner {
 public:
  explicit JsonScanner(std::string_view text) : text_(text) {}

  /// The text from the value of this key of the first object on. Throws if there is no such key.
  JsonScanner at(std::string_view key) const {
    for (std::size_t from = text_.find(key, 1); from != std::string_view::npos; from = text_.find(key, from + 1)) {
      const std::string_view rest = text_.substr(from + key.size());
      if (text_[from - 1] == '"' && rest.starts_with("\":") && depth_at(from) == 1) return JsonScanner(rest.substr(2));
    }
    throw std::runtime_error("a message has no `" + std::string(key) + "`");
  }

  bool is_null() const { return text_.starts_with("null"); }
  bool flag() const { return text_.starts_with("true"); }

  std::int64_t number() const {
    std::int64_t value = 0;
    if (std::from_chars(text_.data(), text_.data() + text_.size(), value).ec != std::errc()) {
      throw std::runtime_error("a message has something else where a number belongs");
    }
    return value;
  }

  /// A string that has no escapes.
  std::string_view word() const {
    if (!text_.starts_with('"')) throw std::runtime_error("a message has something else where a string belongs");
    return text_.substr(1, text_.find('"', 1) - 1);
  }

 private:
  std::ptrdiff_t depth_at(std::size_t place) const {
    const std::string_view before = text_.substr(0, place);
    return std::ranges::count(before, '{') - std::ranges::count(before, '}');
  }

  std::string_view text_;
};

}  // namespace weiqian::load
