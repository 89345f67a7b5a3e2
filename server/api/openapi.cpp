#include "server/api/openapi.hpp"

#include <nlohmann/json.hpp>

#include "protocol/embedded_file.hpp"

namespace weiqian::api {

std::span<const EmbeddedFile> openapi_source();

namespace {

using Document = nlohmann::ordered_json;

/// Points references to the protocol's definitions at the document's own schemas, and lists the names.
void redirect_references(Document& node, std::vector<std::string>& names) {
  constexpr std::string_view place = "#/definitions/";
  if (!node.is_structured()) return;
  if (node.contains("$ref")) {
    const auto target = node["$ref"].get<std::string>();
    if (const std::size_t found = target.find(place); found != std::string::npos) {
      node["$ref"] = "#/components/schemas/" + names.emplace_back(target.substr(found + place.size()));
    }
  }
  for (Document& child : node) redirect_references(child, names);
}

}  // namespace

std::string_view public_openapi() { return openapi_source().front().content; }

std::string compose_openapi(const std::string& schema, std::string_view source) {
  const Document definitions = Document::parse(schema).at("definitions");
  Document document = Document::parse(source);
  std::vector<std::string> names;
  redirect_references(document, names);
  Document borrowed = Document::object();
  while (!names.empty()) {
    const std::string name = std::move(names.back());
    names.pop_back();
    if (!borrowed.contains(name)) redirect_references(borrowed[name] = definitions.at(name), names);
  }
  Document& schemas = document["components"]["schemas"];
  for (const auto& [name, definition] : borrowed.items()) {
    if (schemas.contains(name)) throw std::invalid_argument("the HTTP API has its own definition of `" + name + "`");
    schemas[name] = definition;
  }
  return document.dump(2) + '\n';
}

}  // namespace weiqian::api
