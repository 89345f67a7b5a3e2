#pragma once

#include <string>
#include <string_view>

namespace weiqian::api {

/// The text of protocol/openapi.json.
std::string_view public_openapi();
/// The document as one file, with the definitions that it takes from `schema`, this server's schema.json.
std::string compose_openapi(const std::string& schema, std::string_view source = public_openapi());

}  // namespace weiqian::api
