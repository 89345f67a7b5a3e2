#include "protocol/requests.hpp"

#include <gmock/gmock.h>

#include "protocol/json/values.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::request {
namespace {

bool is_roll(std::string_view type) { return type == "roll"; }

std::string verdict_on(std::string_view text) {
  try {
    const Json message = parse_object(text);
    read_id(message);
    read(message, is_roll);
    return "accepted";
  } catch (const Refusal& refusal) {
    return std::string(name_of(refusal.code())) + ": " + refusal.what();
  }
}

TEST(Requests, ARefusalNamesItsCause) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {R"({"type":)", "bad_json: the message stops being JSON at byte 9"},
      {R"({"type":"ping","x":1e999})", "bad_json: the message holds a number that is too large"},
      {"[]", "bad_request: a message must be a JSON object"},
      {"{}", "bad_request: `type` is missing"},
      {R"({"type":"dance"})", "unknown_type: there is no `dance` request"},
      {R"({"type":"hello"})", "bad_request: `name` or `token` is needed"},
      {R"({"type":"hello","token":"a\u0000b"})", "bad_request: `token` must not hold a NUL"},
      {R"({"type":"ping","id":9007199254740992})", "bad_request: `id` must be"},
      {R"({"type":"ping","id":1.5})", "bad_request: `id` must be"},
      {R"({"type":"queue","seats":"2"})", "bad_request: `seats` must be a whole number"},
      {R"({"type":"queue","seats":-2})", "bad_request: `seats` must be a whole number"},
      {R"({"type":"create","mode":"duo"})", "bad_request: `mode` must be one of"},
      {R"({"type":"create","mode":"local","names":["a",""]})", "bad_request: `names[1]` must hold a visible"},
      {R"({"type":"create","mode":"solo","options":[]})", "bad_request: `options` must be an object"},
      {R"({"type":"ready","entropy":"a b"})", "bad_request: `entropy` must be"},
      {R"({"type":"auto","on":1})", "bad_request: `on` must be true or false"},
      {R"({"type":"register","username":"a","password":"short"})", "bad_request: `password` must be 8 to 256"},
      {R"({"type":"history","limit":101})", "bad_request: `limit` must be a whole number from 1 to 100"},
  };
  for (const auto& [text, verdict] : cases) EXPECT_THAT(verdict_on(text), testing::StartsWith(std::string(verdict)));
}

TEST(Requests, NullIsAbsentAndUnknownFieldsAreSkipped) {
  const Json message = parse_object(R"({"type":"queue","game":null,"seats":4.0,"id":null,"later":{"a":1}})");
  const auto queue = std::get<Queue>(read(message, is_roll));
  EXPECT_EQ(queue.game, std::nullopt);
  EXPECT_EQ(queue.seats, 4U);
  EXPECT_EQ(read_id(message), "");
}

TEST(Requests, AnIdComesBackAsItWasSent) {
  EXPECT_EQ(read_id(parse_object(R"({"id":-9007199254740991})")), "-9007199254740991");
  EXPECT_EQ(read_id(parse_object(R"({"id":"a\"围"})")), R"("a\"围")");
}

}  // namespace
}  // namespace weiqian::request
