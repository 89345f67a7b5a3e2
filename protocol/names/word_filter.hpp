#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

namespace weiqian {

/// Finds words anywhere in a name, whatever is put between their letters, and whichever case, width, accents or
/// look-alikes they are written with. A word that has no letter or digit, such as an emoji, is found by its symbols.
class WordFilter {
 public:
  explicit WordFilter(std::span<const std::string> words);

  /// These two are for clean names.
  bool matches(std::string_view name) const;
  /// False for one that is all punctuation, which is passed over.
  static bool can_find(std::string_view word);

 private:
  std::set<std::string, std::less<>> forms_;
  std::set<std::size_t> sizes_;
};

}  // namespace weiqian
