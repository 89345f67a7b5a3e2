#pragma once

#include <string_view>

#include "protocol/json.hpp"

namespace weiqian {

/// A short cut for messages such as `{"type":"roll","turn":7}`, which cost nlohmann's parser more than the throw costs
/// the rules. It reads an object whose values are counts and unescaped ASCII strings, exactly as Json::parse() would.
/// For any other text, valid or not, it returns null.
Json read_plain_object(std::string_view text);

}  // namespace weiqian
