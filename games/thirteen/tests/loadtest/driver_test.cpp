#include <gmock/gmock.h>

#include "loadtest/users/game_driver.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

const GameModule& thirteen_module();

TEST(CardDriver, SetsItsStrongestCardsAtTheBack) {
  const auto driver = thirteen_module().make_driver();
  driver->take_event("dealt",
                     R"({"hand":2,"cards":["2c","2d","2h","9c","9d","Ac","Kc","Qd","Js","8h","7h","5s","3s"]})", 0);
  const Json move = Json::parse(driver->move(driver->awaited().value()));
  EXPECT_EQ(move["hand"], 2);
  EXPECT_THAT(move["back"].get<std::vector<std::string>>(),
              testing::UnorderedElementsAre("2c", "2d", "2h", "9c", "9d"));
  driver->take_event("arranged", R"({"seat":0})", 0);
  EXPECT_FALSE(driver->awaited());
}

TEST(CardDriver, NoticesPointsThatComeFromNowhere) {
  const auto driver = thirteen_module().make_driver();
  driver->take_event("showdown", R"({"seats":[{"points":6},{"points":-6}]})", 0);
  EXPECT_THROW(driver->take_event("showdown", R"({"seats":[{"points":6},{"points":-5}]})", 0), std::runtime_error);
}

}  // namespace weiqian::load
