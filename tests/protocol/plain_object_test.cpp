#include "protocol/json/plain_object.hpp"

#include <gtest/gtest.h>

#include <random>

#include "protocol/json/values.hpp"

namespace weiqian {
namespace {

TEST(PlainObject, ReadsMovesAsClientsWriteThem) {
  for (const char* text : {R"({"type":"roll","turn":0})", R"({"type": "roll", "turn": 17, "id": "a-1"})",
                           R"({"a":1,"a":"twice","":18446744073709551615})"}) {
    EXPECT_EQ(read_plain_object(text).dump(), Json::parse(text).dump());
  }
}

TEST(PlainObject, AgreesWithTheFullParserOrDeclines) {
  using namespace std::string_literals;
  const std::string marks = "{}[]\":,. \\\n-+e019u\x7F\xC3\0"s;
  std::mt19937 random(1);
  int read = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = R"({"a":"b","c":10, "d":1844674407370955161})";
    for (int edit = round % 3; edit >= 0; --edit) {
      const std::size_t at = random() % (text.size() + 1);
      const std::size_t removed = random() % 2;
      const std::size_t added = random() % 2;
      text.replace(at, removed, added, marks[random() % marks.size()]);
    }
    const Json plain = read_plain_object(text);
    if (plain.is_null()) continue;
    ++read;
    ASSERT_EQ(plain.dump(), Json::parse(text, nullptr, false).dump()) << text;
  }
  EXPECT_GT(read, 2000);
}

}  // namespace
}  // namespace weiqian
