#pragma once

// What a setting is worth under a ruleset. docs/maintainers/thirteen-bot.md gives the model.

#include <memory>

#include "games/thirteen/rules/arrangement.hpp"
#include "games/thirteen/rules/ruleset.hpp"
#include "games/thirteen/rules/win_rates.hpp"

namespace weiqian::games::thirteen {

/// Whole numbers make the search exact on every machine.
using Value = std::int64_t;

/// What a setting is chosen for. Expected points decide between settings that serve any other aim equally well.
enum class Aim : std::uint8_t { points, every_row, safety, front, back };
inline constexpr std::array all_aims{Aim::points, Aim::every_row, Aim::safety, Aim::front, Aim::back};
constexpr auto names_of(Aim /*tag*/) {
  return std::to_array<std::string_view>({"points", "all_rows", "safety", "front", "back"});
}

/// Making one row stronger never lowers a setting's value, which the search's bounds rely on. Cheap to copy.
class Valuation {
 public:
  explicit Valuation(const Ruleset& ruleset, const WinRates& rates = measured_win_rates());

  Valuation aimed_at(Aim aim) const;
  /// For a table where nobody meets three others.
  Valuation without_home_runs() const;

  Wheel wheel() const { return wheel_; }
  /// For Aim::points, the expected points against one opponent, in millionths.
  Value of(RowRank front, RowRank middle, RowRank back) const;
  Value of(const Arrangement& rows) const;

 private:
  /// How a class of row fares in one place.
  struct Prospect {
    int wins = 0;        // In a million.
    int bonus = 0;       // Points, if it wins.
    int bonus_paid = 0;  // To the rows that beat it, in a million meetings.
  };
  using Prospects = std::array<Prospect, all_rows.size()>;
  using Tables = std::array<std::vector<Prospect>, all_rows.size()>;

  static std::vector<Prospect> tabulate(Row row, const RowPay& pay, std::span<const WinRate> rates);
  Value expected_points(const Prospects& rows) const;
  Value expected_rewards(const Prospects& rows) const;

  std::shared_ptr<const Tables> by_class_;
  std::array<int, all_rows.size()> stakes_{};
  Wheel wheel_;
  int majority_;
  Reward shot_;
  Reward home_run_;
  Bonuses bonuses_;
  Aim aim_ = Aim::points;
};

}  // namespace weiqian::games::thirteen
