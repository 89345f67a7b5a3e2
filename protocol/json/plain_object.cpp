#include "protocol/json/plain_object.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/json/values.hpp"

namespace weiqian {
namespace {

/// Each function takes what it names from the front of the text, if it is there.
class PlainReader {
 public:
  explicit PlainReader(std::string_view text) : rest_(text) {}

  bool mark(char wanted) {
    skip_spaces();
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// A string's characters and its closing quote.
  bool rest_of_string(std::string_view& found) {
    const auto* const end =
        std::ranges::find_if(rest_, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; });
    found = {rest_.begin(), end};
    if (end == rest_.end() || *end != '"') return false;
    rest_.remove_prefix(found.size() + 1);
    return true;
  }

  bool count(std::uint64_t& found) {
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), found);
    const bool leading_zero = rest_.starts_with('0') && end != rest_.begin() + 1;
    rest_ = {end, rest_.end()};
    return error == std::errc() && !leading_zero;
  }

  bool at_end() const { return rest_.empty(); }

 private:
  void skip_spaces() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  }

  std::string_view rest_;
};

}  // namespace

Json read_plain_object(std::string_view text) {
  PlainReader take(text);
  if (!take.mark('{')) return nullptr;
  Json object(Json::value_t::object);
  auto& fields = object.get_ref<Json::object_t&>();
  do {
    std::string_view key;
    if (!take.mark('"') || !take.rest_of_string(key) || !take.mark(':')) return nullptr;
    Json& value = fields[std::string(key)];
    if (take.mark('"')) {
      std::string_view string;
      if (!take.rest_of_string(string)) return nullptr;
      value = string;
    } else {
      std::uint64_t count = 0;
      if (!take.count(count)) return nullptr;
      value = count;
    }
  } while (take.mark(','));
  if (!take.mark('}') || !take.at_end()) return nullptr;
  return object;
}

}  // namespace weiqian
