#pragma once

#include <string>

#include "protocol/refusal.hpp"

namespace weiqian::games {

/// "code: message" of the Refusal that the action throws, or "accepted".
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    return std::string(name_of(refusal.code())) + ": " + refusal.what();
  }
  return "accepted";
}

}  // namespace weiqian::games
