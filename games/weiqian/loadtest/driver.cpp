// A seat at Weiqian.

#include <fmt/core.h>

#include "loadtest/users/game_driver.hpp"
#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {
namespace {

class DiceDriver final : public GameDriver {
 public:
  void take_state(const Json& state, Seat own) override {
    int columns = 0;
    for (const Json& held : state.at("columns")) columns += held.get<int>();
    columns_in_all_ = 0;
    for (const Json& animal : state.at("animals")) {
      *columns_in_all_ += animal.at("sticks").get<int>() * animal.at("columns").get<int>();
      columns += state.at("pool").at(animal.at("id").get<std::string>()).get<int>() * animal.at("columns").get<int>();
    }
    check_columns(columns);
    take_next(JsonScanner(state.at("next").dump()), own);
  }

  std::optional<Move> take_event(std::string_view type, std::string_view event, Seat own) override {
    const JsonScanner fields(event);
    if (type == "rolled" || type == "started" || type == "left") take_next(fields.at("next"), own);
    if (type != "rolled") return std::nullopt;
    return Move{static_cast<Seat>(fields.at("seat").number()), fields.at("turn").number()};
  }

  void check_result(const Json& result) const override {
    const Json& reason = result.at("reason");
    if (reason != "finished" && reason != "sweep" && reason != "grand_slam") return;  // The pool may hold some.
    int columns = 0;
    for (const Json& standing : result.at("standings")) columns += standing.at("score").get<int>();
    check_columns(columns);
  }

  std::optional<std::int64_t> awaited() const override { return turn_; }
  std::string move(std::int64_t step) const override { return fmt::format(R"({{"type":"roll","turn":{}}})", step); }

 private:
  void check_columns(int columns) const {
    if (columns_in_all_ && columns != *columns_in_all_) {
      throw std::runtime_error(fmt::format("the columns do not add up to {}", *columns_in_all_));
    }
  }

  void take_next(const JsonScanner& next, Seat own) {
    turn_.reset();
    if (!next.is_null() && std::cmp_equal(next.at("seat").number(), own)) turn_ = next.at("turn").number();
  }

  std::optional<int> columns_in_all_;  // By the ruleset, once a snapshot has shown it.
  std::optional<std::int64_t> turn_;
};

}  // namespace

const GameModule& weiqian_module() {
  static constexpr GameModule module{"weiqian", "throw", make_driver<DiceDriver>};
  return module;
}

}  // namespace weiqian::load
