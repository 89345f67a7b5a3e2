#include "server/workers/jwt/key_set.hpp"

#include "protocol/json/values.hpp"
#include "server/workers/jwt/base64url.hpp"
#include "server/workers/outgoing_request.hpp"

namespace weiqian::workers {
namespace {

constexpr Duration fetch_timeout = std::chrono::seconds(2);
constexpr Duration key_set_life = std::chrono::minutes(5);
constexpr Duration pause_after_failed_fetch = std::chrono::seconds(30);
/// Anybody can ask for a fetch, by making up a key id.
constexpr core::Rate refresh_rate{3, std::chrono::seconds(15)};
/// A JWT that names no key is tried against each.
constexpr std::size_t most_keys = 32;
constexpr std::size_t least_rsa_bits = 2048;

/// Nothing for a key of another kind or use, which a set may well have.
std::optional<SigningKey> read_signing_key(const Json& entry) {
  const auto text = [&](const char* name) {
    return entry.contains(name) && entry[name].is_string() ? entry[name].get<std::string>() : "";
  };
  const bool rsa = text("kty") == "RSA";
  if (!rsa && (text("kty") != "EC" || text("crv") != "P-256")) return std::nullopt;
  const std::string algorithm = rsa ? "RS256" : "ES256";
  if ((entry.contains("use") && text("use") != "sig") || (entry.contains("alg") && text("alg") != algorithm)) {
    return std::nullopt;
  }

  Json public_part{{"kty", text("kty")}};
  if (!rsa) public_part["crv"] = text("crv");
  for (const char* name : rsa ? std::array{"n", "e"} : std::array{"x", "y"}) {
    if (text(name).empty() || !is_base64url(text(name))) return std::nullopt;
    public_part[name] = text(name);
  }
  const std::string json = public_part.dump();
  const std::shared_ptr<cjose_jwk_t> jwk(cjose_jwk_import(json.data(), json.size(), nullptr), cjose_jwk_release);
  if (!jwk || (rsa && cjose_jwk_get_keysize(jwk.get(), nullptr) < least_rsa_bits)) return std::nullopt;
  return SigningKey{text("kid"), algorithm, jwk};
}

}  // namespace

std::optional<std::vector<SigningKey>> read_key_set(std::string_view text) {
  const Json set = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!set.contains("keys") || !set["keys"].is_array()) return std::nullopt;
  std::vector<SigningKey> keys;
  for (const Json& entry : set["keys"]) {
    if (auto key = read_signing_key(entry); key && keys.size() < most_keys) keys.push_back(std::move(*key));
  }
  return keys;
}

KeySet::KeySet(std::string url, const store::LogSink& log)
    : url_(std::move(url)),
      faults_(log),
      task_(
          "jwks-refresher",
          [this] {
            const std::scoped_lock lock(fetching_);
            fetch();
            return fetched_ ? key_set_life : pause_after_failed_fetch;
          },
          log) {}

std::vector<SigningKey> KeySet::keys() const {
  const std::scoped_lock lock(reading_);
  return keys_;
}

bool KeySet::refresh() {
  const std::scoped_lock lock(fetching_);
  const core::Instant now(std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch()));
  if (!refreshes_.take(refresh_rate, now)) fetch();
  return fetched_;
}

void KeySet::fetch() {
  fetched_ = false;
  const OutgoingRequest request(url_, fetch_timeout);
  if (const auto failure = request.failure(curl_easy_perform(request.handle()))) {
    return faults_.error("cannot fetch the keys at --jwks-url: " + *failure);
  }
  std::optional<std::vector<SigningKey>> keys = read_key_set(request.answer());
  if (!keys) return faults_.error("what is at --jwks-url is not a JSON Web Key Set");
  if (keys->empty()) faults_.error("--jwks-url has no signing key for ES256, or for RS256 with 2048 bits or more");
  fetched_ = true;
  const std::scoped_lock lock(reading_);
  keys_ = std::move(*keys);
}

}  // namespace weiqian::workers
