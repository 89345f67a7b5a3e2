#include "server/admin/openapi.hpp"

#include <nlohmann/json.hpp>

#include "protocol/embedded_file.hpp"
#include "server/api/openapi.hpp"

namespace weiqian::admin {

std::span<const EmbeddedFile> openapi_parts();

namespace {

using Document = nlohmann::ordered_json;

/// What every operation on this port has in common, and so the files leave out.
void add_common_terms(Document& operation) {
  const auto may_give = [&](const char* status, const std::string& response) {
    operation["responses"].emplace(status, Document::object({{"$ref", "#/components/responses/" + response}}));
  };
  operation.erase("security");
  may_give("400", "BadRequest");
  may_give("401", "Unauthorized");
  may_give("403", "Forbidden");
  may_give("413", "TooLarge");
  for (const Document& parameter : operation.value("parameters", Document::array())) {
    if (parameter.value("$ref", "").ends_with("/IdempotencyKey")) may_give("422", "KeyReused");
  }
  may_give("429", "TooManyRequests");
  may_give("503", "Unavailable");
}

void lay_over(Document& document, Document part) {
  for (const Document& tag : part.at("tags")) document["tags"].push_back(tag);
  part.erase("tags");
  for (const auto& schema : part.at("components").at("schemas").items()) {
    if (!document["components"]["schemas"].contains(schema.key())) continue;
    throw std::invalid_argument("the admin routes define `" + schema.key() + "` a second time");
  }
  document.merge_patch(part);
}

}  // namespace

std::string compose_openapi(const std::string& schema) {
  Document document = Document::parse(api::public_openapi());
  for (const EmbeddedFile& part : openapi_parts()) lay_over(document, Document::parse(part.content));
  for (Document& path : document["paths"]) {
    for (Document& operation : path) {
      if (operation.contains("responses")) add_common_terms(operation);
    }
  }
  return api::compose_openapi(schema, document.dump());
}

}  // namespace weiqian::admin
