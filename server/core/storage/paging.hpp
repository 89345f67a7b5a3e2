#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/json/fields.hpp"

namespace weiqian::core {

struct PageRequest {
  std::optional<std::string> cursor;  // As a client sent it.
  int limit = 0;
};

template <typename Entry>
struct Page {
  std::vector<Entry> entries;
  std::optional<std::string> next;
};

[[noreturn]] inline void refuse_cursor() { Fields::refuse("cursor", "must be the `next` of an earlier page"); }

}  // namespace weiqian::core
