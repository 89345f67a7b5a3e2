#pragma once

#include <span>

#include "protocol/embedded_file.hpp"
#include "server/api/api.hpp"

namespace weiqian::admin {

struct Facilities;

/// All that the admin port answers: `pages` and the OpenAPI document to anybody, and the API to a key of scope `admin`.
/// `schema` is this server's schema.json.
net::Router make_router(api::Api& api, Facilities& facilities, std::span<const EmbeddedFile> pages,
                        const std::string& schema);

}  // namespace weiqian::admin
