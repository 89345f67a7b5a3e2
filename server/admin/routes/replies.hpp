#pragma once

#include "protocol/json/object_text.hpp"
#include "server/api/call.hpp"
#include "server/core/storage/paging.hpp"

namespace weiqian::admin {

inline core::PageRequest page_asked(const api::Call& call) {
  const request::Paging paging = call.paging();
  return {paging.cursor, paging.limit};
}

inline std::string search_text(const api::Call& call) {
  return std::string(net::trimmed(call.query("q").value_or("")));
}

inline std::optional<std::string> time_text(const std::optional<core::Instant>& time) {
  return time ? std::optional(core::format_time(*time)) : std::nullopt;
}

inline std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

template <typename Entry, typename TextOf>
ObjectText page_text(const core::Page<Entry>& page, const TextOf& text_of) {
  ObjectText fields;
  fields.add_each("entries", page.entries, text_of).add("next", page.next);
  return fields;
}

}  // namespace weiqian::admin
