#include "protocol/json/object_text.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "protocol/json/values.hpp"

namespace weiqian {
namespace {

TEST(ObjectText, WritesEveryKindOfValueAsNlohmannDoes) {
  constexpr auto least = std::numeric_limits<std::int64_t>::min();
  constexpr auto most = std::numeric_limits<std::uint64_t>::max();
  const std::vector<std::vector<std::uint8_t>> nested{{}, {1, 2}, {}};
  const std::vector<std::string> strings{"[", "", "]"};
  ObjectText object;
  object.add("a", nullptr).add("b", true).add("c", false).add("d", least).add("e", most).add("f", Duration(1500));
  object.add("g", "text").add("h", std::optional<int>()).add("i", std::optional<std::string>("some"));
  object.add("j", nested).add("k", strings).add("l", JsonText{"[1.5]"}).add("m", ObjectText());
  object.add_each("n", std::array{1, 2}, [](int number) { return ObjectText().add("twice", 2 * number); });

  const Json expected{
      {"a", nullptr},        {"b", true},
      {"c", false},          {"d", least},
      {"e", most},           {"f", 1500},
      {"g", "text"},         {"h", nullptr},
      {"i", "some"},         {"j", nested},
      {"k", strings},        {"l", Json::array({1.5})},
      {"m", Json::object()}, {"n", Json::array({Json::object({{"twice", 2}}), Json::object({{"twice", 4}})})}};
  EXPECT_EQ(object.take(), expected.dump());
}

TEST(ObjectText, EscapesAnyByteOfAKeyOrAStringAsNlohmannDoes) {
  std::vector<std::string> strings{"围签", "🎲", "\xE5\x9B"};
  for (int byte = 0; byte < 256; ++byte) strings.push_back({'a', static_cast<char>(byte), 'z'});
  for (const std::string& string : strings) {
    EXPECT_EQ(ObjectText().add(string, string).take(),
              Json::object({{string, string}}).dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

}  // namespace
}  // namespace weiqian
