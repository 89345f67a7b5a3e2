#include "protocol/requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/fairness/fair_stream.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/plain_object.hpp"
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "protocol/names/names.hpp"

namespace weiqian::request {
namespace {

std::optional<std::size_t> optional_count(const Fields& fields, std::string_view key) {
  const auto count = fields.optional_integer(key);
  return count ? std::optional(static_cast<std::size_t>(*count)) : std::nullopt;
}

std::optional<Position> read_position(const Fields& fields) {
  const auto epoch = fields.optional_integer("epoch");
  const auto after = fields.optional_integer("after");
  if (!epoch || !after) return std::nullopt;
  return Position{*epoch, static_cast<std::uint64_t>(*after)};
}

Paging read_paging(const Fields& fields) {
  const auto limit = fields.optional_integer("limit", 1, limits::page_max_entries);
  return {fields.optional_text("cursor"), static_cast<int>(limit.value_or(limits::page_default_entries))};
}

Request read_hello(const Fields& fields) {
  if (auto jwt = fields.optional_text("jwt")) return PresentJwt{std::move(*jwt)};
  if (auto token = fields.optional_text("token")) return Return{std::move(*token)};
  if (fields.find("name") == nullptr) Fields::refuse("name", "or `token` is needed", reasons::missing_field);
  return NewGuest{clean_name(fields.text("name"))};
}

std::string read_new_password(const Fields& fields, std::string_view key) {
  std::string password = normalise_password(fields.text(key));
  const bool too_short = password.size() < limits::password_min_bytes;
  if (too_short || password.size() > limits::password_max_bytes) {
    Fields::refuse(key, fmt::format("must be {} to {} bytes", limits::password_min_bytes, limits::password_max_bytes),
                   too_short ? reasons::password_too_short : reasons::password_too_long);
  }
  return password;
}

Request read_register(const Fields& fields) {
  return Register{clean_name(fields.text("username"), "username"), read_new_password(fields, "password")};
}

Request read_login(const Fields& fields) {
  return Login{clean_stored_name(fields.text("username"), "username"), normalise_password(fields.text("password"))};
}

Request read_logout(const Fields& fields) {
  return Logout{fields.find("everywhere") != nullptr && fields.boolean("everywhere")};
}

Request read_change_password(const Fields& fields) {
  return ChangePassword{normalise_password(fields.text("password")), read_new_password(fields, "new_password")};
}

Request read_delete_account(const Fields& fields) {
  const auto password = fields.optional_text("password");
  return DeleteAccount{password ? std::optional(normalise_password(*password)) : std::nullopt};
}

std::vector<std::string> read_names(const Fields& fields) {
  std::vector<std::string> names;
  for (const Json& name : fields.array("names")) {
    const std::string field = fmt::format("names[{}]", names.size());
    if (!name.is_string()) Fields::refuse(field, "must be a string");
    names.push_back(clean_name(name.get_ref<const std::string&>(), field));
  }
  return names;
}

std::shared_ptr<const Json> copy_of(const Json* object) {
  return object != nullptr ? std::make_shared<const Json>(*object) : nullptr;
}

Request read_create(const Fields& fields) {
  Create request{.game = fields.optional_text("game"),
                 .mode = fields.choice<Mode>("mode"),
                 .bots = optional_count(fields, "bots"),
                 .ruleset = fields.optional_text("ruleset"),
                 .options = copy_of(fields.optional_object("options")),
                 .script = copy_of(fields.optional_object("script"))};
  if (request.mode == Mode::online) Fields::refuse("mode", "cannot be online: send `queue` for that");
  if (const auto time = fields.optional_integer("idle_timeout_ms")) {
    if (request.mode != Mode::private_table) Fields::refuse("idle_timeout_ms", "is for private tables");
    request.idle_timeout = Duration(*time);
  }
  if (request.mode == Mode::local) {
    if (request.bots.value_or(0) != 0) Fields::refuse("bots", "is for solo and private tables");
    request.names = read_names(fields);
  } else if (fields.find("names") != nullptr) {
    Fields::refuse("names", "is for local tables");
  }
  return request;
}

AtTable at_table(const Fields& fields) { return {fields.optional_text("table")}; }

Request read_ready(const Fields& fields) {
  Ready ready{at_table(fields), fields.optional_text("entropy").value_or("")};
  if (!is_valid_entropy(ready.entropy)) {
    Fields::refuse("entropy", fmt::format("must be at most {} of A-Z, a-z, 0-9, _ and -", limits::entropy_chars));
  }
  return ready;
}

Request read_kick(const Fields& fields) {
  const auto seat = static_cast<std::size_t>(fields.integer("seat", 0, Fields::max_safe_integer));
  return Kick{at_table(fields), seat, fields.optional_text("name")};
}

Request read_set_clock(const Fields& fields) {
  return SetClock{at_table(fields), Duration(fields.integer("idle_timeout_ms", 0, Fields::max_safe_integer))};
}

Request read_enter_tournament(const Fields& fields) {
  if (fields.find("code") == nullptr && fields.find("tournament") != nullptr) {
    return EnterTournament{.tournament = fields.text("tournament")};
  }
  return EnterTournament{.code = normalise_code(fields.text("code"))};
}

struct Reader {
  std::string_view type;
  Request (*read)(const Fields&);
};

using F = const Fields&;
constexpr auto readers = std::to_array<Reader>({
    {"hello", read_hello},
    {"register", read_register},
    {"login", read_login},
    {"logout", read_logout},
    {"rename", [](F f) -> Request { return Rename{clean_name(f.text("name"))}; }},
    {"change_password", read_change_password},
    {"delete_account", read_delete_account},
    {"queue",
     [](F f) -> Request {
       return Queue{f.optional_text("game"), optional_count(f, "seats")};
     }},
    {"cancel", [](F) -> Request { return Cancel{}; }},
    {"create", read_create},
    {"join", [](F f) -> Request { return Join{normalise_code(f.text("code"))}; }},
    {"rematch", [](F f) -> Request { return Rematch{f.optional_text("table")}; }},
    {"resume",
     [](F f) -> Request {
       return Resume{f.text("table"), read_position(f)};
     }},
    {"watch",
     [](F f) -> Request {
       return Watch{f.text("table"), read_position(f)};
     }},
    {"unwatch", [](F f) -> Request { return Unwatch{f.optional_text("table")}; }},
    {"overview", [](F f) -> Request { return Overview{f.optional_text("table")}; }},
    {"start",
     [](F f) -> Request {
       return Start{at_table(f), optional_count(f, "bots").value_or(0)};
     }},
    {"kick", read_kick},
    {"set_clock", read_set_clock},
    {"ready", read_ready},
    {"auto",
     [](F f) -> Request {
       return Auto{at_table(f), f.boolean("on")};
     }},
    {"emote",
     [](F f) -> Request {
       return ShowEmote{at_table(f), f.choice<Emote>("emote")};
     }},
    {"hint", [](F f) -> Request { return Hint{at_table(f)}; }},
    {"leave", [](F f) -> Request { return Leave{at_table(f)}; }},
    {"enter_tournament", read_enter_tournament},
    {"leave_tournament", [](F) -> Request { return LeaveTournament{}; }},
    {"ping", [](F) -> Request { return Ping{}; }},
    {"stats",
     [](F f) -> Request {
       return Stats{f.optional_text("player"), f.optional_text("game")};
     }},
    {"leaderboard",
     [](F f) -> Request {
       return Leaderboard{f.optional_text("game"), read_paging(f)};
     }},
    {"history",
     [](F f) -> Request {
       return History{f.optional_text("game"), read_paging(f)};
     }},
    {"replay", [](F f) -> Request { return Replay{f.text("table")}; }},
    {"rules",
     [](F f) -> Request {
       return RuleBook{f.optional_text("game"), f.optional_text("ruleset"), f.optional_text("table")};
     }},
});

}  // namespace

bool is_core_type(std::string_view type) { return std::ranges::count(readers, type, &Reader::type) > 0; }

bool nests_within(const Json& value, int depth) {
  if (!value.is_structured()) return true;
  return depth > 0 &&
         std::all_of(value.begin(), value.end(), [&](const Json& inner) { return nests_within(inner, depth - 1); });
}

Json parse_object(std::string_view text) {
  Json message = read_plain_object(text);
  if (message.is_object()) return message;
  try {
    message = Json::parse(text);
  } catch (const Json::parse_error& error) {
    // The library's own message quotes the input, which may be a password.
    throw Refusal(reasons::not_json, fmt::format("the message stops being JSON at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw Refusal(reasons::number_too_large, "the message holds a number that is too large");
  }
  if (!message.is_object()) throw Refusal(reasons::not_an_object, "a message must be a JSON object");
  return message;
}

std::string read_id(const Json& message) {
  const Json* id = Fields(message).find("id");
  if (id == nullptr) return {};
  if (const auto number = whole_number(*id)) return std::to_string(*number);
  if (id->is_string() && id->get_ref<const std::string&>().size() <= limits::request_id_bytes) return id->dump();
  Fields::refuse("id", fmt::format("must be a string of up to {} bytes, or an integer that JavaScript holds exactly",
                                   limits::request_id_bytes));
}

Request read(const Json& message, const std::function<bool(std::string_view type)>& is_move) {
  const Fields fields(message);
  const std::string type = fields.text("type");
  if (is_move(type)) return Move{at_table(fields), &message};
  const auto* reader = std::ranges::find(readers, type, &Reader::type);
  if (reader == readers.end()) throw Refusal(ErrorCode::unknown_type, fmt::format("there is no `{}` request", type));
  return reader->read(fields);
}

}  // namespace weiqian::request
