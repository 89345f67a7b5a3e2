#include "protocol/fairness/fair_stream.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace weiqian {
namespace {

// The expected values were worked out separately, with Python's hashlib and hmac.

Secret counting_secret() {
  Secret secret{};
  std::iota(secret.begin(), secret.end(), 0);
  return secret;
}

FairStream known_stream() { return {counting_secret(), std::vector<std::string>{"abc", ""}}; }

TEST(FairStream, CommitsToTheSecretsHash) {
  EXPECT_EQ(commitment_to(counting_secret()), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
}

TEST(FairStream, ThrowsTheKnownDiceAcrossBlocks) {
  FairStream stream = known_stream();
  std::string dice;
  while (dice.size() < 100) dice += std::to_string(throw_die(stream));
  EXPECT_EQ(dice,
            "4616354543115453554262516361215433361436215115311555334421354631315335515355135111446324155144155353");
}

TEST(FairStream, SkipsBytesThatWouldBeBiased) {
  FairStream stream = known_stream();
  for (const unsigned expected : {83U, 78U, 47U, 93U, 112U, 34U, 4U, 110U}) EXPECT_EQ(stream.below(129), expected);
}

TEST(FairStream, ShufflesFromTheLastIndexDown) {
  FairStream stream = known_stream();
  std::vector items{0, 1, 2, 3, 4, 5, 6, 7};
  shuffle(items, stream);
  EXPECT_THAT(items, testing::ElementsAre(5, 7, 1, 4, 2, 0, 6, 3));
}

TEST(Digest, HexIsLowerCaseAndWhole) {
  const std::string hex = to_hex(counting_secret());
  EXPECT_EQ(from_hex(hex), counting_secret());
  EXPECT_FALSE(from_hex(hex.substr(2)));
  EXPECT_FALSE(from_hex(hex + "00"));
  EXPECT_FALSE(from_hex("FF" + hex.substr(2)));
}

}  // namespace
}  // namespace weiqian
