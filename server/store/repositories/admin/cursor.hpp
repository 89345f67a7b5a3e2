#pragma once

#include <charconv>
#include <limits>

#include "protocol/json/fields.hpp"
#include "server/core/storage/paging.hpp"

namespace weiqian::store {

/// A place in a list that falls by a number, and then by an id. By default it is before the first entry.
struct Cursor {
  std::int64_t number = std::numeric_limits<std::int64_t>::max();
  std::string id;

  /// Throws a Refusal for what text() did not make.
  static Cursor read(const std::optional<std::string>& text) {
    Cursor cursor;
    if (!text) return cursor;
    const char* const end = text->data() + text->size();
    const auto [rest, error] = std::from_chars(text->data(), end, cursor.number);
    if (error != std::errc() || rest == end || *rest != '.') core::refuse_cursor();
    cursor.id.assign(rest + 1, end);
    return cursor;
  }

  std::string text() const { return std::to_string(number) + '.' + id; }
  auto operator<=>(const Cursor&) const = default;
};

/// `entries` has one more than `limit` if another page follows.
template <typename Entry, typename CursorOf>
core::Page<Entry> page_from(std::vector<Entry> entries, int limit, CursorOf cursor_of) {
  if (std::ssize(entries) <= limit) return {std::move(entries)};
  entries.erase(entries.begin() + limit, entries.end());
  const std::string next = cursor_of(entries.back()).text();
  return {std::move(entries), next};
}

}  // namespace weiqian::store
