#pragma once

#include <cjose/cjose.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/runtime/token_bucket.hpp"
#include "server/store/periodic_task.hpp"

namespace weiqian::workers {

struct SigningKey {
  std::string id;  // May be empty.
  std::string algorithm;
  std::shared_ptr<cjose_jwk_t> jwk;
};

/// Those that can be used. Nothing if the text is not a JSON Web Key Set.
std::optional<std::vector<SigningKey>> read_key_set(std::string_view text);

/// An issuer's public keys, from its JWKS address. They are fetched again every few minutes, so that one which is
/// withdrawn stops working, and are kept for as long as the issuer is down. Safe from any thread.
class KeySet {
 public:
  KeySet(std::string url, const store::LogSink& log);

  /// Never waits for a fetch.
  std::vector<SigningKey> keys() const;
  /// Fetches now, unless it has been asked to too often. Returns whether the last fetch succeeded.
  bool refresh();

 private:
  void fetch();

  std::string url_;
  mutable std::mutex reading_;  // For the next member.
  std::vector<SigningKey> keys_;
  std::mutex fetching_;  // For the next three.
  core::TokenBucket refreshes_;
  bool fetched_ = false;
  store::ThrottledLog faults_;
  store::PeriodicTask task_;
};

}  // namespace weiqian::workers
