#include <gmock/gmock.h>

#include "loadtest/users/game_driver.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

const GameModule& weiqian_module();

TEST(DiceDriver, ThrowsOnItsOwnTurnOnly) {
  const auto driver = weiqian_module().make_driver();
  const auto move = driver->take_event("rolled", R"({"seat":0,"turn":4,"next":{"seat":1,"turn":5}})", 1);
  EXPECT_EQ(move.value().step, 4);
  EXPECT_EQ(driver->move(driver->awaited().value()), R"({"type":"roll","turn":5})");
  driver->take_event("rolled", R"({"seat":1,"turn":5,"next":{"seat":0,"turn":6}})", 1);
  EXPECT_FALSE(driver->awaited());
}

TEST(DiceDriver, NoticesAMissingColumn) {
  const auto driver = weiqian_module().make_driver();
  const Json state = Json::parse(R"({"animals":[{"id":"lion","sticks":2,"columns":64}],"pool":{"lion":1},
                                     "columns":[64,0],"next":null})");
  driver->take_state(state, 0);
  driver->check_result(Json::parse(R"({"reason":"finished","standings":[{"score":100},{"score":28}]})"));
  EXPECT_THROW(driver->check_result(Json::parse(R"({"reason":"finished","standings":[{"score":127}]})")),
               std::runtime_error);
}

}  // namespace weiqian::load
