#pragma once

#include <cstddef>
#include <utility>

namespace weiqian {

/// The only source of luck that rules may use.
class Chance {
 public:
  virtual ~Chance() = default;
  /// A uniform number from 0 to n - 1, for n from 1 to 256.
  virtual unsigned below(unsigned n) = 0;
};

inline int throw_die(Chance& chance) { return static_cast<int>(chance.below(6)) + 1; }

/// The protocol's shuffle. std::shuffle differs between standard libraries, so nobody could check it.
template <typename Items>
void shuffle(Items& items, Chance& chance) {
  for (std::size_t count = items.size(); count > 1; --count) {
    std::swap(items[count - 1], items[chance.below(static_cast<unsigned>(count))]);
  }
}

}  // namespace weiqian
