#include "server/workers/jwt/verifier.hpp"

#include <algorithm>

#include "protocol/json/values.hpp"
#include "protocol/names/names.hpp"
#include "server/workers/jwt/base64url.hpp"
#include "server/workers/jwt/key_set.hpp"

namespace weiqian::workers {
namespace {

/// An issuer whose clock is a little ahead makes JWTs that are not valid here yet.
constexpr Duration clock_leeway = std::chrono::minutes(1);

[[noreturn]] void refuse_jwt(const std::string& fault) { throw Refusal(ErrorCode::bad_token, "the JWT " + fault); }

bool has_three_encoded_parts(std::string_view compact) {
  const std::size_t first = compact.find('.');
  const std::size_t last = compact.rfind('.');
  return first != last && is_base64url(compact.substr(0, first)) &&
         is_base64url(compact.substr(first + 1, last - first - 1)) && is_base64url(compact.substr(last + 1));
}

/// A JWT as it came, of which nothing can be trusted yet.
class SignedJwt {
 public:
  explicit SignedJwt(const std::string& compact) {
    if (has_three_encoded_parts(compact)) jws_.reset(cjose_jws_import(compact.data(), compact.size(), nullptr));
    if (!jws_) refuse_jwt("is malformed, or is not signed");
    // It lists extensions that must be understood, and none is.
    cjose_header_t* const fields = cjose_jws_get_protected(jws_.get());
    const std::unique_ptr<char, void (*)(void*)> critical(cjose_header_get_raw(fields, "crit", nullptr), std::free);
    if (critical) refuse_jwt("has a `crit` header");
  }

  /// Empty if it has no such text.
  std::string_view header(const char* name) const {
    const char* const value = cjose_header_get(cjose_jws_get_protected(jws_.get()), name, nullptr);
    return value == nullptr ? "" : value;
  }

  bool signed_by(const cjose_jwk_t& key) const { return cjose_jws_verify(jws_.get(), &key, nullptr); }

  Json payload() const {
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    cjose_jws_get_plaintext(jws_.get(), &bytes, &size, nullptr);
    Json claims = Json::parse(bytes, bytes + size, nullptr, /*allow_exceptions=*/false);
    if (claims.is_discarded()) refuse_jwt("has claims that are not JSON, or hold invalid Unicode (a lone surrogate?)");
    if (!claims.is_object()) refuse_jwt("has claims that are not a JSON object");
    return claims;
  }

 private:
  std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)> jws_{nullptr, cjose_jws_release};
};

core::Instant time_claim(const Json& claims, const std::string& name) {
  // As seconds this is in the year 5138, and as milliseconds in 1973.
  constexpr double latest_s = 1e11;
  if (!claims.contains(name) || !claims[name].is_number()) refuse_jwt("needs a number as `" + name + "`");
  const double seconds = claims[name].get<double>();
  if (seconds > latest_s) refuse_jwt("needs `" + name + "` in seconds since 1970, not milliseconds");
  return core::Instant(Duration(std::llround(std::max(seconds, 0.0) * 1000)));
}

core::JwtClaims read_claims(const Json& claims, const JwtOptions& options, core::Instant now) {
  const auto text = [&](const char* name) {
    return claims.contains(name) && claims[name].is_string() ? claims[name].get<std::string>() : "";
  };
  const core::Instant expires_at = time_claim(claims, "exp");
  if (expires_at <= now) refuse_jwt("has expired");
  if (claims.contains("nbf") && time_claim(claims, "nbf") > now + clock_leeway) refuse_jwt("is not valid yet");
  if (!options.issuer.empty() && text("iss") != options.issuer) refuse_jwt("has the wrong `iss`");

  const bool listed = claims.contains("aud") && claims["aud"].is_array() &&
                      std::count(claims["aud"].begin(), claims["aud"].end(), Json(options.audience)) > 0;
  if (!options.audience.empty() && text("aud") != options.audience && !listed) refuse_jwt("has the wrong `aud`");
  if (!is_external_id(text("sub"))) refuse_jwt("needs a string of 1 to 255 bytes as `sub`");
  return {text("sub"), text("name"), expires_at};
}

class SecretVerifier final : public core::JwtVerifier {
 public:
  explicit SecretVerifier(const JwtOptions& options)
      : options_(options),
        key_(cjose_jwk_create_oct_spec(reinterpret_cast<const std::uint8_t*>(options.secret.data()),
                                       options.secret.size(), nullptr),
             cjose_jwk_release) {}

  std::optional<core::JwtClaims> verify(const std::string& compact, core::Instant now) override {
    const SignedJwt jwt(compact);
    if (jwt.header("alg") != "HS256") refuse_jwt("must be signed with HS256");
    if (!jwt.signed_by(*key_)) refuse_jwt("has a wrong signature");
    return read_claims(jwt.payload(), options_, now);
  }

  bool fetch_keys() override { return true; }

 private:
  JwtOptions options_;
  std::unique_ptr<cjose_jwk_t, decltype(&cjose_jwk_release)> key_;
};

class JwksVerifier final : public core::JwtVerifier {
 public:
  JwksVerifier(const JwtOptions& options, const store::LogSink& log)
      : options_(options), keys_(options.jwks_url, log) {}

  std::optional<core::JwtClaims> verify(const std::string& compact, core::Instant now) override {
    const SignedJwt jwt(compact);
    const std::string_view algorithm = jwt.header("alg");
    const std::string_view id = jwt.header("kid");
    if (algorithm != "RS256" && algorithm != "ES256") refuse_jwt("must be signed with RS256 or ES256");
    // A wrong signature counts as an unknown key, since an issuer may give a new key an old id, or none.
    for (const SigningKey& key : keys_.keys()) {
      if (key.algorithm != algorithm || (!id.empty() && !key.id.empty() && key.id != id)) continue;
      if (jwt.signed_by(*key.jwk)) return read_claims(jwt.payload(), options_, now);
    }
    return std::nullopt;
  }

  bool fetch_keys() override { return keys_.refresh(); }

 private:
  JwtOptions options_;
  KeySet keys_;
};

}  // namespace

std::unique_ptr<core::JwtVerifier> make_jwt_verifier(const JwtOptions& options, const store::LogSink& log) {
  if (options.jwks_url.empty()) return std::make_unique<SecretVerifier>(options);
  return std::make_unique<JwksVerifier>(options, log);
}

}  // namespace weiqian::workers
