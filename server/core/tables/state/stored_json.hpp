#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::json {
class value;
}

namespace weiqian::core {

/// A part of a StoredJson, which must outlive it. Asked for what it is not, it throws games::BadRecord. That names the
/// field and never quotes it, since a header holds its game's secret.
class StoredValue {
 public:
  StoredValue operator[](std::string_view key) const;
  /// Nothing if the field is absent or null.
  std::optional<StoredValue> find(std::string_view key) const;
  std::vector<StoredValue> items() const;

  std::string text() const;
  std::optional<std::string> optional_text(std::string_view key) const;
  bool flag() const;
  template <std::integral Integer = std::int64_t>
  Integer number() const {
    const std::int64_t whole = integer();
    if (!std::in_range<Integer>(whole)) refuse("is out of range");
    return static_cast<Integer>(whole);
  }

 private:
  friend class StoredJson;
  StoredValue(const boost::json::value& value, std::string_view name) : value_(&value), name_(name) {}

  std::int64_t integer() const;
  [[noreturn]] void refuse(std::string_view problem) const;

  const boost::json::value* value_;
  std::string_view name_;
};

/// A table's header, parsed. A start reads thousands, so this is Boost.JSON, which is several times quicker than
/// nlohmann and takes one allocation.
class StoredJson {
 public:
  /// Throws games::BadRecord.
  explicit StoredJson(std::string_view text);
  ~StoredJson();

  StoredValue root() const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace weiqian::core
