#include "games/kit/documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "games/kit/strict_schema.hpp"

namespace weiqian::games {

std::span<const EmbeddedFile> core_schema();

namespace {

/// Keeps keys in the order in which they were written, for readers and for generated types.
using Tree = nlohmann::ordered_json;

Tree reference(std::string_view place, std::string_view name) { return {{"$ref", fmt::format("{}/{}", place, name)}}; }

/// The `type` of the message that a definition describes; empty if it describes something else.
std::string type_of(const Tree& definition) {
  return definition.value(Tree::json_pointer("/properties/type/const"), "");
}

void add_once(Tree& list, const Tree& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

Tree& shared_definition(Tree& definitions, const std::string& name) {
  if (!definitions.contains(name)) throw std::invalid_argument(fmt::format("there is no `{}` to add to", name));
  return definitions[name];
}

void add_value(Tree& definition, const Tree& value) {
  Tree& branches = definition.at("anyOf");
  if (!branches.at(0).contains("enum")) branches.insert(branches.begin(), Tree{{"enum", Tree::array()}});
  add_once(branches[0]["enum"], value);
}

/// Takes the names. What each means is for the manual.
void add_refusals(Tree& definitions, const Tree& refusals) {
  for (const auto& [code, refusal] : refusals.items()) {
    add_value(definitions["ErrorCode"], code);
    if (!refusal.contains("reasons")) continue;
    for (const auto& [reason, meaning] : refusal["reasons"].items()) add_value(definitions["Reason"], reason);
  }
}

/// Two games may each have their own meaning for a field.
void add_field(Tree& definition, const std::string& key, const Tree& shape) {
  Tree& field = definition.at("properties")[key];
  field = field.is_null() || field == shape ? shape : Tree{{"anyOf", {field, shape}}};
}

/// Adds what every request, move, event or reply has.
void add_envelope(std::string_view name, Tree& definition, bool of_a_game) {
  if (type_of(definition).empty()) return;
  const auto shape = [](const char* which) { return reference("#/definitions", which); };
  const auto optional = [&](const char* which) { return Tree{{"anyOf", {shape(which), {{"type", "null"}}}}}; };
  Tree required = Tree::array({"type"});
  Tree properties{{"type", nullptr}};
  if (name.ends_with("Request")) {
    properties["id"] = optional("RequestId");
    if (of_a_game) properties["table"] = optional("TableId");
  } else if (name.ends_with("Event")) {
    required = {"type", "table", "seq"};
    properties.update({{"table", shape("TableId")}, {"seq", {{"type", "integer"}, {"minimum", 1}}}});
  } else if (!definition.contains("unasked")) {
    properties["re"] = shape("RequestId");
  }
  for (const Tree& key : definition.value("required", Tree::array())) add_once(required, key);
  properties.update(definition.at("properties"));
  definition.erase("properties");
  definition.update({{"type", "object"}, {"required", required}, {"properties", properties}});
}

bool sends(const Tree& definitions, const std::string& type) {
  for (const auto& [name, definition] : definitions.items()) {
    if (!name.ends_with("Request") && type_of(definition) == type) return true;
  }
  return false;
}

GameStates add_game(Tree& definitions, const Tree& core, const Game& game) {
  add_value(definitions["Game"], game.id());
  for (const Ending ending : game.endings()) add_value(definitions["Ending"], ending.name);
  GameStates states{.game = std::string(game.id()), .definitions = {}};
  if (game.schema().empty()) return states;

  const Tree fragment = Tree::parse(game.schema());
  for (const auto& [key, part] : fragment.items()) {
    if (key == "definitions" || key == "fields" || key == "values" || key == "refusals") continue;
    throw std::invalid_argument(fmt::format("`{}` is not one of definitions, fields, values and refusals", key));
  }
  const auto section = [&](const char* name) { return fragment.value(name, Tree::object()); };
  add_refusals(definitions, section("refusals"));
  for (const Tree values = section("values"); const auto& [name, list] : values.items()) {
    for (const Tree& value : list) add_value(shared_definition(definitions, name), value);
  }
  for (const Tree fields = section("fields"); const auto& [name, shapes] : fields.items()) {
    for (const auto& [key, shape] : shapes.items()) add_field(shared_definition(definitions, name), key, shape);
  }
  for (const Tree own = section("definitions"); const auto& [name, definition] : own.items()) {
    if (definitions.contains(name)) throw std::invalid_argument(fmt::format("`{}` is defined already", name));
    if (const std::string type = type_of(definition);
        !type.empty() && sends(core, type) && !name.ends_with("Request")) {
      throw std::invalid_argument(fmt::format("`{}` takes the type of one of the server's messages", name));
    }
    add_envelope(name, definitions[name] = definition, /*of_a_game=*/true);
    if (name.ends_with("State") && definition.contains("properties")) states.definitions.push_back(name);
  }
  return states;
}

/// Makes each message and state a branch of the union that its name's ending stands for.
void fill_unions(Tree& definitions) {
  const auto fill = [&](const char* whole, std::string_view ending) {
    Tree branches = Tree::array();
    for (const auto& [name, definition] : definitions.items()) {
      if (!name.ends_with(ending) || name == "LaterMessage" || !definition.contains("properties")) continue;
      branches.push_back(reference("#/definitions", name));
      if (ending == "Message" || ending == "Event") {
        add_once(definitions["LaterMessage"]["properties"]["type"]["not"]["enum"], type_of(definition));
      }
    }
    Tree& all = definitions[whole]["anyOf"];
    all.insert(all.begin(), branches.begin(), branches.end());
  };
  fill("ClientMessage", "Request");
  fill("ServerMessage", "Message");
  fill("TableEvent", "Event");
  fill("GameState", "State");
}

Tree describe_operations(const Tree& definitions) {
  const Tree channel = reference("#/channels", "ws");
  const auto message = [](std::string_view name) { return reference("#/channels/ws/messages", name); };
  Tree operations;
  Tree events;
  Tree news;
  for (const auto& [name, definition] : definitions.items()) {
    if (type_of(definition).empty()) continue;
    if (name.ends_with("Event")) events.push_back(message(name));
    if (definition.contains("unasked")) news.push_back(message(name));
    if (!name.ends_with("Request")) continue;

    Tree& operation = operations[type_of(definition)];
    operation.update({{"action", "receive"}, {"channel", channel}});
    operation["messages"].push_back(message(name));
    operation["reply"]["channel"] = channel;
    Tree replies = definition.value("replies", Tree::array({"ok"}));
    replies.push_back("error");
    for (const Tree& type : replies) {
      for (const auto& [other, reply] : definitions.items()) {
        if (!other.ends_with("Message") || type != type_of(reply)) continue;
        add_once(operation["reply"]["messages"], message(other));
      }
    }
  }
  const auto sending = [&](const char* summary, const Tree& messages) {
    return Tree{{"action", "send"}, {"summary", summary}, {"channel", channel}, {"messages", messages}};
  };
  operations["table_events"] = sending("What happens at the table where the client sits or watches.", events);
  operations["news"] = sending("What else the server sends unasked.", news);
  return operations;
}

Tree describe_api(Tree api, const Tree& definitions) {
  for (const auto& [name, definition] : definitions.items()) {
    const Tree shape = reference("schema.json#/definitions", name);
    // A generator takes a schema's name from its place here.
    api["components"]["schemas"][name] = shape;
    if (type_of(definition).empty()) continue;
    Tree& message = api["channels"]["ws"]["messages"][name] = {{"name", type_of(definition)}, {"payload", shape}};
    if (name.ends_with("Request")) {
      message["correlationId"] = reference("#/components/correlationIds", "request");
    } else if (definition.at("properties").contains("re")) {
      message["correlationId"] = reference("#/components/correlationIds", "reply");
    }
  }
  api["operations"] = describe_operations(definitions);
  return api;
}

}  // namespace

Documents compose_documents(std::span<const Game* const> games) {
  Tree schema = Tree::parse(core_schema().front().content);
  Tree head = std::move(schema["asyncapi"]);
  const Tree refusals = std::move(schema["refusals"]);
  schema.erase("asyncapi");
  schema.erase("refusals");
  schema.erase("$comment");
  Tree& definitions = schema["definitions"];
  add_refusals(definitions, refusals);
  for (const auto& [name, definition] : definitions.items()) add_envelope(name, definition, /*of_a_game=*/false);
  const Tree core = definitions;
  std::vector<GameStates> states;
  for (const Game* game : games) {
    try {
      states.push_back(add_game(definitions, core, *game));
    } catch (const std::exception& error) {
      throw std::invalid_argument(fmt::format("in the schema of the game `{}`, {}", game->id(), error.what()));
    }
  }
  fill_unions(definitions);
  const Tree api = describe_api(std::move(head), definitions);
  // These two are for the AsyncAPI document, and a strict validator refuses keywords that it does not know.
  for (Tree& definition : definitions) {
    definition.erase("replies");
    definition.erase("unasked");
  }
  return {schema.dump(2) + '\n', strict_schema(schema, states).dump(2) + '\n', api.dump(2) + '\n'};
}

}  // namespace weiqian::games
