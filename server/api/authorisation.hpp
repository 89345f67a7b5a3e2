#pragma once

#include <unordered_map>

#include "server/api/call.hpp"
#include "server/core/runtime/token_bucket.hpp"

namespace weiqian::api {

/// Finds the call's key, or throws a Refusal. A key that is given must be right, even where none is needed.
core::Task<> authorise(Call& call, std::optional<core::KeyScope> needed);

/// Lets a request into the admin port only with a key of scope `admin`, and not for a page of another origin.
class AdminGate {
 public:
  explicit AdminGate(core::Context& context) : context_(context) {}

  core::Task<> authorise(Call& call);

 private:
  struct Accepted {
    core::ApiKey key;
    core::Instant at{};
  };

  /// Holds an address's wrong keys to `login-rate`. Like a password, a key counts as wrong until it is found right.
  void take_guess(const std::string& address);
  void give_guess_back(const std::string& address);

  core::Context& context_;
  std::unordered_map<std::string, core::TokenBucket> guesses_;
  /// Staff share an address, so these are never held to that rate. They may also read while the database is away.
  std::unordered_map<core::TokenHash, Accepted> lately_accepted_;
};

}  // namespace weiqian::api
