#pragma once

// What all parts of one run share: simulated time, luck, and the count of what has happened.

#include <functional>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include "server/core/runtime/time.hpp"

namespace weiqian::simulation {

using core::Instant;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using std::chrono_literals::operator""min;

inline void require(bool holds, std::string_view promise, std::string_view about = {}) {
  if (!holds) throw std::logic_error(std::string(promise) + (about.empty() ? "" : ": ") + std::string(about));
}

/// Uses none of the standard distributions, which differ between libraries.
class Luck {
 public:
  explicit Luck(std::uint64_t seed) : generator_(seed) {}

  std::uint64_t draw() { return generator_(); }
  std::size_t below(std::size_t bound) { return draw() % bound; }
  bool percent(std::size_t chance) { return below(100) < chance; }
  bool one_in(std::size_t times) { return below(times) == 0; }
  Duration up_to(Duration most) { return Duration(below(static_cast<std::size_t>(most.count()) + 1)); }
  template <typename Items>
  auto& pick(Items&& items) {
    return items[below(items.size())];
  }
  template <typename Map>
  const auto& pick_from(const Map& map) {
    return *std::next(map.begin(), static_cast<std::ptrdiff_t>(below(map.size())));
  }

 private:
  std::mt19937_64 generator_;
};

using Tally = std::map<std::string, std::uint64_t>;

class Simulator {
 public:
  using Action = std::function<void()>;

  explicit Simulator(std::uint64_t seed) : luck(seed) {}

  Instant now() const { return now_; }
  /// Actions for one instant run in the order in which they were planned.
  void at(Instant time, Action action) { agenda_.emplace(std::max(time, now_), std::move(action)); }
  void after(Duration wait, Action action) { at(now_ + wait, std::move(action)); }
  void pass(Duration time) {
    const Instant until = now_ + time;
    for (int at_one_instant = 0; !agenda_.empty() && agenda_.begin()->first <= until;) {
      const auto next = agenda_.extract(agenda_.begin());
      at_one_instant = next.key() == now_ ? at_one_instant + 1 : 0;
      require(at_one_instant < most_at_one_instant, "time moves on");
      now_ = next.key();
      next.mapped()();
    }
    now_ = until;
  }

  /// Counts something that happened.
  void note(const std::string& what, std::string_view detail = {}) {
    ++tally[what];
    if (trace) trace(what + " " + std::string(detail));
  }

  Luck luck;
  Tally tally;
  std::function<void(const std::string&)> trace;

 private:
  static constexpr int most_at_one_instant = 1'000'000;

  Instant now_{std::chrono::hours(500'000)};
  std::multimap<Instant, Action> agenda_;
};

}  // namespace weiqian::simulation
