#pragma once

#include <string_view>

namespace weiqian::workers {

/// Check text with this before cjose decodes it: version 0.6.2 aborts the process at an `=` that cuts a byte short.
/// Padding at the end is allowed, since some issuers add it.
inline bool is_base64url(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const std::string_view digits = text.substr(0, text.find_last_not_of('=') + 1);
  return digits.size() % 4 != 1 && digits.find_first_not_of(alphabet) == std::string_view::npos;
}

}  // namespace weiqian::workers
