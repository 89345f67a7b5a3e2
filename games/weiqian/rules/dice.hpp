#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "protocol/fairness/chance.hpp"

namespace weiqian::games::dice {

/// From 1 to 6.
using Face = std::uint8_t;
using Dice = std::array<Face, 6>;

inline constexpr int outcome_count = 46656;
/// The throws that differ in more than the order of their dice.
inline constexpr std::size_t combination_count = 462;

Dice throw_dice(Chance& chance);

/// How many dice show each face.
class Tally {
 public:
  Tally() = default;
  explicit Tally(const Dice& dice) {
    for (const Face face : dice) ++(*this)[face];
  }

  std::uint8_t& operator[](Face face) { return counts_[face - 1U]; }
  std::uint8_t operator[](Face face) const { return counts_[face - 1U]; }
  bool empty() const { return *this == Tally(); }
  bool operator==(const Tally&) const = default;

 private:
  std::array<std::uint8_t, 6> counts_{};
};

/// A throw with the order of its dice forgotten, which is all that the rules look at.
class Combination {
 public:
  explicit Combination(Dice dice);
  /// In the order of index().
  static std::span<const Combination> all();

  /// In rising order.
  const Dice& dice() const { return sorted_; }
  /// Below combination_count.
  std::size_t index() const { return index_; }
  /// How many of the 46,656 outcomes these are.
  int outcomes() const;

 private:
  Dice sorted_;
  std::uint16_t index_ = 0;
};

}  // namespace weiqian::games::dice
