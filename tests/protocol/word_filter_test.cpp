#include "protocol/names/word_filter.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace weiqian {
namespace {

WordFilter sample_filter() {
  return WordFilter(std::vector<std::string>{"Idiot", "笨蛋", "corn", "дурак", "💩", "bad egg"});
}

TEST(WordFilter, SeesThroughDisguises) {
  const WordFilter filter = sample_filter();
  for (const char* name :
       {"idiot", "an IDIOT!",  "i d i o t", "i.d-i_o*t", "ｉｄｉｏｔ", "1d1ot",       "ldl0t",  "ídïöt",
        "іԁіоt", "ІDІОТ",      "𝐢𝐝𝐢𝐨𝐭",     "ⓘⓓⓘⓞⓣ",     "id😀iot",    "id\u200diot", "大笨蛋", "笨 蛋",
        "笨·蛋", "笨\uFE0F蛋", "ДУРАК",     "Дyрaк",     "a💩",        "BadEgg"}) {
    EXPECT_TRUE(filter.matches(name)) << name;
  }
}

TEST(WordFilter, LeavesOtherNamesAlone) {
  const WordFilter filter = sample_filter();
  for (const char* name : {"Ana", "idiom", "Welcome", "笨鸟", "蛋笨", "😀", "bad", "..."}) {
    EXPECT_FALSE(filter.matches(name)) << name;
  }
}

TEST(WordFilter, PunctuationAloneIsNoWord) {
  EXPECT_FALSE(WordFilter::can_find("!?。"));
  EXPECT_TRUE(WordFilter::can_find("💩"));
  EXPECT_FALSE(WordFilter(std::vector<std::string>{"!?"}).matches("Ana!?"));
}

}  // namespace
}  // namespace weiqian
