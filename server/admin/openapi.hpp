#pragma once

#include <string>

namespace weiqian::admin {

/// The admin port's OpenAPI document: the public one, with the files of protocol/admin/ laid over it. `schema` is this
/// server's schema.json.
std::string compose_openapi(const std::string& schema);

}  // namespace weiqian::admin
