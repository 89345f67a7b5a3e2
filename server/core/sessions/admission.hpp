#pragma once

// Holds newcomers and names to the operator's LiveSettings.

#include "server/core/runtime/context.hpp"

namespace weiqian::core {

inline Refusal door_closed() { return {reasons::door_closed, "the operator is letting no new players in just now"}; }

/// Throws a Refusal that names `field` if the name holds a forbidden word.
void check_name_allowed(const Context& context, std::string_view name, std::string_view field);
/// For a clean name that nobody can be asked to type again. Empty if it holds a forbidden word.
std::string name_if_allowed(const Context& context, const std::string& name);

}  // namespace weiqian::core
