#pragma once

// Which names can be taken for each other, by Unicode's list of confusable characters (UTS #39).

#include <string>
#include <string_view>

namespace weiqian {

/// A name with each character replaced by one that stands for all that look like it. It takes two forms, because
/// capitals have look-alikes of their own: "Ian" resembles "lan", and "ian" does not.
struct Skeleton {
  std::string as_written;
  std::string caseless;

  bool resembles(const Skeleton& other) const { return as_written == other.as_written || caseless == other.caseless; }
};

/// For a clean name.
Skeleton skeleton_of(std::string_view name);

/// Rises with the version of Unicode, which may change a name's skeleton.
int skeleton_version();

}  // namespace weiqian
