#include "games/kit/documents.hpp"

#include <gmock/gmock.h>

#include "protocol/json/values.hpp"

namespace weiqian::games {
namespace {

/// The documents for the games `first` and `second`, which have these fragments.
Documents composed(std::string_view first, std::string_view second) {
  const std::array files{EmbeddedFile{"schema.json", first}, EmbeddedFile{"schema.json", second}};
  const Game one({.id = "first", .endings = {{"torn"}}, .files = std::span(files).first(1)});
  const Game two({.id = "second", .files = std::span(files).last(1)});
  return compose_documents(std::array{&one, &two});
}

constexpr std::string_view folding = R"({
  "values": {"Standing": ["common"]},
  "fields": {"Options": {"size": {"type": "string"}}},
  "definitions": {
    "PaperState": {"properties": {}},
    "FoldRequest": {"properties": {"type": {"const": "fold"}}},
    "FoldedEvent": {"properties": {"type": {"const": "folded"}}}}})";

TEST(Documents, HoldWhatAFragmentAdds) {
  const Json all = Json::parse(composed(folding, "").schema).at("definitions");
  const auto holds = [&](const char* whole, const std::string& part) {
    return std::ranges::count(all.at(whole).at("anyOf"), Json{{"$ref", "#/definitions/" + part}}) == 1;
  };
  EXPECT_TRUE(holds("ClientMessage", "FoldRequest"));
  EXPECT_TRUE(holds("TableEvent", "FoldedEvent"));
  EXPECT_TRUE(holds("GameState", "PaperState"));
  EXPECT_EQ(all["Game"]["anyOf"][0]["enum"], Json::array({"first", "second"}));
  EXPECT_EQ(all["Ending"]["anyOf"][0]["enum"].back(), "torn");
  EXPECT_EQ(all["Standing"]["anyOf"][0]["enum"], Json::array({"common"}));
  EXPECT_EQ(all["LaterMessage"]["properties"]["type"]["not"]["enum"].back(), "folded");
}

TEST(Documents, TheStrictSchemaTiesEachStateToItsGame) {
  const std::string text = composed(folding, "").strict_schema;
  const Json all = Json::parse(text).at("definitions");
  EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("definitions/Later")));
  EXPECT_EQ(all["Game"]["enum"], Json::array({"first", "second"}));
  EXPECT_EQ(all["TableMessage"]["anyOf"][1]["$ref"], "#/definitions/SecondTableMessage");
  EXPECT_EQ(all["FirstTableMessage"]["properties"]["game"]["const"], "first");
  EXPECT_EQ(all["FirstTableMessage"]["properties"]["state"]["$ref"], "#/definitions/PaperState");
  EXPECT_EQ(all["SecondReplayMessage"]["properties"]["state"], Json::parse(R"({"type": "object"})"));
  EXPECT_EQ(all["FoldRequest"]["additionalProperties"], false);
  EXPECT_EQ(Json::parse(composed("", "").strict_schema)["definitions"]["Standing"]["type"], "string");
  EXPECT_THROW(composed(folding, R"({"definitions": {"SecondTableMessage": {}}})"), std::invalid_argument);
}

TEST(Documents, LetTwoGamesShareAMoveOrAField) {
  const Documents documents = composed(folding, R"({
    "fields": {"Options": {"size": {"type": "integer"}}},
    "definitions": {"PokerFoldRequest": {"properties": {"type": {"const": "fold"}}}}})");
  EXPECT_EQ(Json::parse(documents.schema)["definitions"]["Options"]["properties"]["size"],
            Json::parse(R"({"anyOf": [{"type": "string"}, {"type": "integer"}]})"));
  const Json fold = Json::parse(documents.asyncapi)["operations"]["fold"];
  EXPECT_EQ(fold["messages"].size(), 2U);
  EXPECT_EQ(fold["reply"]["messages"], Json::parse(R"([{"$ref": "#/channels/ws/messages/OkMessage"},
                                                       {"$ref": "#/channels/ws/messages/ErrorMessage"}])"));
}

TEST(Documents, NameTheGameWhoseFragmentIsAtFault) {
  const auto refuses = [](std::string_view fragment, const std::string& problem) {
    EXPECT_THAT([&] { composed(folding, fragment); },
                ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr("game `second`, " + problem)));
  };
  refuses(R"({"definitions": {"PaperState": {}}})", "`PaperState` is defined already");
  refuses(R"({"definitions": {"Seat": {}}})", "`Seat` is defined already");
  refuses(R"({"definitions": {"NoteEvent": {"properties": {"type": {"const": "notice"}}}}})", "`NoteEvent` takes");
  refuses(R"({"fields": {"Option": {"size": {}}}})", "there is no `Option` to add to");
  refuses(R"({"field": {}})", "`field` is not");
  refuses(R"({"definitions": {"Size": 4}})", "[json.exception.type_error");
  refuses("{", "[json.exception.parse_error");
}

}  // namespace
}  // namespace weiqian::games
