#pragma once

// The full JSON library, with the conversions that the wire uses. Include it from source files only: it is slow to
// compile.

#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>

#include "protocol/json.hpp"

namespace weiqian {

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::optional<std::chrono::milliseconds>& wait) {
  return wait ? Json(wait->count()) : Json();
}

}  // namespace weiqian
