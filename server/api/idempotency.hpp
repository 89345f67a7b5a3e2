#pragma once

#include <set>

#include "server/api/call.hpp"

namespace weiqian::api {

/// Carries out a POST that has an Idempotency-Key once, and gives its repeats the same answer. A refusal has changed
/// nothing, so it is not kept, and its key may be used again.
class Idempotency {
 public:
  explicit Idempotency(core::Services& services) : services_(services) {}

  Answer once(Call& call, const Handler& handle);

 private:
  Answer carry_out(Call& call, const Handler& handle, const core::Receipt& blank);
  /// The first answer, if there was one.
  core::Task<std::optional<net::Response>> recall(Call& call, const core::Receipt& blank);

  core::Services& services_;
  std::set<std::string> under_way_;
};

}  // namespace weiqian::api
