#include "protocol/names/names.hpp"

#include <gmock/gmock.h>

#include "protocol/names/skeleton.hpp"
#include "protocol/refusal.hpp"

namespace weiqian {
namespace {

std::string fault_in(std::string_view name) {
  try {
    return "accepted as " + clean_name(name);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

TEST(Names, AnyScriptIsKeptAsTyped) {
  for (const char* name :
       {"阿鹏", "Zoë", "Nguyễn", "محمد", "می\u200Cخواهم", "क्षमा", "김철수", "👩\u200D🌾", "<b>&'\""}) {
    EXPECT_EQ(clean_name(name), name);
  }
}

TEST(Names, AreTrimmedAndComposed) {
  EXPECT_EQ(clean_name("  Ann   Lee \r\n"), "Ann Lee");
  EXPECT_EQ(clean_name("\u3000金花\u00A0"), "金花");
  EXPECT_EQ(clean_name("Zoe\u0308"), "Zo\u00EB");
}

TEST(Names, AreBoundedInCharactersNotBytes) {
  std::string name;
  for (int count = 0; count < 24; ++count) name += "围";
  EXPECT_EQ(clean_name(name), name);
  EXPECT_EQ(fault_in(name + "a"), "`name` must be at most 24 characters");
}

TEST(Names, ControlCharactersAreRefusedByNumber) {
  EXPECT_THAT(fault_in("a\nb"), testing::EndsWith("U+000A"));
  EXPECT_THAT(fault_in("\x1B[2J"), testing::EndsWith("U+001B"));
  EXPECT_THAT(fault_in("a\u009Bb"), testing::EndsWith("U+009B"));
  EXPECT_THAT(fault_in("a\u2028b"), testing::EndsWith("U+2028"));
  EXPECT_THAT(fault_in(std::string{'a', '\xE2', '\x80', '\xAE', 'b'}), testing::EndsWith("U+202E"));
  EXPECT_THAT(fault_in(std::string_view("a\0b", 3)), testing::EndsWith("U+0000"));
  EXPECT_EQ(fault_in("\xFF"), "`name` is not valid UTF-8");
}

TEST(Names, MustShowSomething) {
  for (const char* name :
       {"", "   ", "\u200D", "\u3164", "\u0301", "\u200B", "\u2800", "\u2800 \u2800", "\uFFA0", "\u115F\u1160",
        "\u034F", "\uFE0F", "\uFFFC", "\uFDD0", "\U0001D159", "\U000E0041", "\u2800\u0301"}) {
    EXPECT_EQ(fault_in(name), "`name` must hold a visible character");
  }
}

TEST(Names, LoseTheInvisibleCharactersThatComeWithAPaste) {
  EXPECT_EQ(clean_name("\uFEFF阿\u200B鹏\u2060"), "阿鹏");
  EXPECT_EQ(clean_name("\u200EAn\u00ADn \u200B Lee\n\u200B"), "Ann Lee");
  EXPECT_EQ(clean_name("Zoe\u200B\u0308"), "Zo\u00EB");
  for (const char* kept : {"❤\uFE0F", "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", "ශ්\u200Dරී",
                           "ᠬᠠᠷ\u180Eᠠ", "⠁\u2800⠃"}) {
    EXPECT_EQ(clean_name(kept), kept);
  }
}

TEST(Names, ABlankOneThatIsStoredCanStillBeTyped) { EXPECT_EQ(clean_stored_name(" \u2800", "username"), "\u2800"); }

TEST(Names, LookAlikesResembleEachOther) {
  const auto alike = [](const char* one, const char* other) { return skeleton_of(one).resembles(skeleton_of(other)); };
  EXPECT_TRUE(alike("admin", "\u0410dmin"));
  EXPECT_TRUE(alike("Bob", "\u0412ob"));
  EXPECT_TRUE(alike("Bill", "BiII"));
  EXPECT_TRUE(alike("bob", "b0b"));
  EXPECT_TRUE(alike("modern", "rnodern"));
  EXPECT_TRUE(alike("Ann Lee", "Ann \u2800 Le\u200De\u3164"));
  EXPECT_TRUE(alike("大力", "大\u30AB"));
  EXPECT_FALSE(alike("Ian", "Lan"));
  EXPECT_FALSE(alike("Zoe", "Zoë"));
  EXPECT_FALSE(alike("阿鹏", "阿朋"));
  EXPECT_FALSE(alike("玩家1", "玩家2"));
  EXPECT_FALSE(alike("🐶", "🐱"));
}

TEST(Names, UsernamesMatchWithoutCaseOrWidth) { EXPECT_EQ(username_key("ＳTRAßE"), username_key("strasse")); }

TEST(Codes, ForgiveCaseSpacesDashesAndFullWidth) { EXPECT_EQ(normalise_code(" k7m-ｑ２\u3000x\n"), "K7MQ2X"); }

}  // namespace
}  // namespace weiqian
