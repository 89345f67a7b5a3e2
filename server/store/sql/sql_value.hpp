#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "server/core/runtime/time.hpp"

namespace weiqian::store {

using Text = std::string;

/// A parameter or a cell. Flags are integers, and times are milliseconds since the Unix epoch.
class SqlValue {
 public:
  enum class Type : std::uint8_t { null, integer, text, bytes };

  SqlValue() = default;
  template <std::integral Integer>
  SqlValue(Integer number) : type_(Type::integer), integer_(static_cast<std::int64_t>(number)) {}
  SqlValue(Duration span) : SqlValue(span.count()) {}
  SqlValue(core::Instant time) : SqlValue(time.time_since_epoch()) {}
  SqlValue(std::string text) : type_(Type::text), text_(std::move(text)) {}
  SqlValue(const char* text) : SqlValue(std::string(text)) {}
  template <typename Inner>
  SqlValue(const std::optional<Inner>& maybe) : SqlValue(maybe ? SqlValue(*maybe) : SqlValue()) {}

  static SqlValue bytes(std::string content) {
    SqlValue value(std::move(content));
    value.type_ = Type::bytes;
    return value;
  }

  Type type() const { return type_; }

  /// Throws core::StoreError for another type or a number out of range, and for NULL unless `Wanted` is optional.
  /// Text and bytes both read as Text.
  template <typename Wanted>
  Wanted as() const {
    if constexpr (std::same_as<Wanted, Text>) {
      return content();
    } else if constexpr (std::same_as<Wanted, core::Instant>) {
      return core::Instant(as<Duration>());
    } else if constexpr (std::same_as<Wanted, Duration>) {
      return Duration(as<std::int64_t>());
    } else if constexpr (std::integral<Wanted>) {
      const auto narrowed = static_cast<Wanted>(integer_);
      if (type_ != Type::integer || !std::cmp_equal(+narrowed, integer_)) refuse("an integer in range");
      return narrowed;
    } else {
      return type_ == Type::null ? Wanted() : Wanted(as<typename Wanted::value_type>());
    }
  }
  /// As as(), but Text is moved out.
  template <typename Wanted>
  Wanted take() {
    if constexpr (std::same_as<Wanted, Text>) {
      content();
      return std::move(text_);
    } else {
      return as<Wanted>();
    }
  }
  /// As Text, without a copy.
  const Text& content() const {
    if (type_ != Type::text && type_ != Type::bytes) refuse("text");
    return text_;
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const;

  Type type_ = Type::null;
  std::int64_t integer_ = 0;
  Text text_;
};

using Row = std::vector<SqlValue>;
using Rows = std::vector<Row>;

/// A tuple, or for one column its bare value.
template <typename... Columns>
using TypedRow = std::conditional_t<sizeof...(Columns) == 1, std::tuple_element_t<0, std::tuple<Columns...>>,
                                    std::tuple<Columns...>>;

/// Rows for a statement to read as the relation `batch`.
class Batch {
 public:
  struct Column {
    std::string_view name;
    std::string_view type;
  };

  /// `columns` is a literal such as "id text, epoch bigint, moves bytea".
  explicit Batch(std::string_view columns, Rows rows = {}) : columns_(columns), rows_(std::move(rows)) {}

  template <typename... Cells>
  void add(Cells&&... cells) {
    Row& row = rows_.emplace_back();
    row.reserve(sizeof...(cells));
    (row.emplace_back(std::forward<Cells>(cells)), ...);
  }

  std::string_view declaration() const { return columns_; }
  std::vector<Column> columns() const;
  /// Such as "id, epoch, moves".
  std::string column_names() const;
  const Rows& rows() const { return rows_; }
  bool empty() const { return rows_.empty(); }

 private:
  std::string_view columns_;
  Rows rows_;
};

/// A batch whose one column is `id`.
template <typename Ids>
Batch batch_of_ids(const Ids& ids) {
  Batch batch("id text");
  for (const auto& id : ids) batch.add(id);
  return batch;
}

/// A list of ids as one value, separated by spaces, and back.
std::string join_ids(const std::vector<std::string>& ids);
std::vector<std::string> split_ids(std::string_view joined);

}  // namespace weiqian::store
