// Text from outside that is read without the core. An input's first byte says what the rest is:
//
//   n   a name, which is also a forbidden word
//   q   a duration, an age or a size
//   h   the bytes of an HTTP request
//   j   a JWT's header, a newline and its claims, which are signed here
//   c   a whole JWT, as a client sends it
//   k   a JSON Web Key Set

#include <algorithm>
#include <cstdlib>

#include "protocol/fairness/digest.hpp"
#include "protocol/json/values.hpp"
#include "protocol/names/names.hpp"
#include "protocol/names/word_filter.hpp"
#include "server/app/config/quantities.hpp"
#include "server/net/http/request_parser.hpp"
#include "server/net/http/url.hpp"
#include "server/workers/jwt/key_set.hpp"
#include "server/workers/jwt/verifier.hpp"
#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

template <typename Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

void read_name(std::string_view typed) {
  const bool is_utf8 = unless_refused([&] { return normalise_password(typed); }).has_value();
  const std::optional<std::string> clean = unless_refused([&] { return clean_name(typed); });
  if (!is_utf8) return require(!clean, "a name is UTF-8");
  const std::string name = fit_name(typed);
  require(name == clean.value_or(name), "a name that is fit is not cut");
  if (name.empty()) return;
  require(clean_name(name) == name, "a clean name stays as it is");
  require(std::ranges::none_of(name, [](unsigned char byte) { return byte < ' '; }), "a name is one plain line");
  const WordFilter filter({&name, 1});
  require(!WordFilter::can_find(name) || (filter.matches(name) && filter.matches("1 " + name + " 2")),
          "a forbidden word is found");
}

void read_quantity(std::string_view text) {
  const std::optional<Duration> age = app::parse_age(text);
  const std::optional<Duration> duration = app::parse_duration(text);
  require(!age || !duration || age == duration, "a duration means the same as an age");
  for (const std::optional<Duration>& time : {age, duration}) {
    require(!time || (time->count() >= 0 && app::parse_duration(app::show_duration(*time)) == time),
            "a time reads back as it is shown");
  }
  const std::optional<std::size_t> size = app::parse_size(text);
  require(!size || app::parse_size(app::show_size(*size)) == size, "a size reads back as it is shown");
}

std::optional<net::Request> read_in_pieces(std::string_view bytes, std::size_t piece) {
  using Progress = net::RequestParser::Progress;
  net::RequestParser parser;
  net::Request request;
  std::string input;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    const Progress progress = parser.read(input.append(bytes.substr(at, piece)), request);
    if (progress == Progress::complete) return request;
    if (progress != Progress::incomplete && progress != Progress::wants_continue) break;
  }
  return std::nullopt;
}

void read_request(std::string_view bytes) {
  const std::optional<net::Request> whole = read_in_pieces(bytes, bytes.size());
  const std::optional<net::Request> cut = read_in_pieces(bytes, 1);
  const auto content = [](const net::Request& of) {
    return std::tie(of.method, of.target, of.headers, of.body, of.keep_alive, of.wants_websocket);
  };
  require(whole && cut ? content(*whole) == content(*cut) : !whole && !cut, "a request is the same however it is cut");
  const std::optional<net::Url> url = whole ? net::parse_target(whole->target) : std::nullopt;
  require(!url || url->path.starts_with('/'), "a path begins with a slash");
}

std::string base64url(std::span<const std::uint8_t> bytes) {
  char* text = nullptr;
  std::size_t size = 0;
  if (bytes.empty() || !cjose_base64url_encode(bytes.data(), bytes.size(), &text, &size, nullptr)) return {};
  return {std::unique_ptr<char, void (*)(void*)>(text, std::free).get(), size};
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

constexpr core::Instant now(std::chrono::seconds(1'800'000'000));

std::unique_ptr<core::JwtVerifier> verifier_with(const Bytes32& secret) {
  return workers::make_jwt_verifier(
      {.secret = std::string(secret.begin(), secret.end()), .issuer = "site", .audience = "game"}, {});
}

void read_forged_jwt(std::string_view text) {
  const auto verify = [&] { return verifier_with(sha256("secret"))->verify(std::string(text), now); };
  require(!unless_refused(verify), "a JWT cannot be forged");
}

void read_jwt(std::string_view text) {
  const Bytes32 secret = sha256("secret");
  const auto verifier = verifier_with(secret);
  const std::string_view header = text.substr(0, text.find('\n'));
  const std::string_view payload = text.substr(std::min(header.size() + 1, text.size()));
  const auto verify_signed_with = [&](const Bytes32& key) {
    const std::string content = base64url(bytes_of(header)) + '.' + base64url(bytes_of(payload));
    const std::string jwt = content + '.' + base64url(hmac_sha256(key, bytes_of(content)));
    return unless_refused([&] { return verifier->verify(jwt, now).value(); });
  };
  require(!verify_signed_with(sha256("another")), "a JWT needs the right signature");
  const std::optional<core::JwtClaims> claims = verify_signed_with(secret);
  if (!claims) return;
  const Json given = Json::parse(payload);
  require(given.at("iss") == "site" && std::count(given.at("aud").begin(), given.at("aud").end(), "game") > 0,
          "a JWT is from this site, for this game");
  require(given.at("sub") == claims->subject && is_external_id(claims->subject), "a JWT names its player");
  require(given.at("exp") > 1'800'000'000 && claims->expires_at > now, "a JWT has not expired");
  read_name(claims->name);
}

void read_keys(std::string_view text) {
  for (const workers::SigningKey& key : workers::read_key_set(text).value_or(std::vector<workers::SigningKey>())) {
    const bool rsa = cjose_jwk_get_kty(key.jwk.get(), nullptr) == CJOSE_JWK_KTY_RSA;
    const std::size_t bits = cjose_jwk_get_keysize(key.jwk.get(), nullptr);
    require(rsa ? key.algorithm == "RS256" && bits >= 2048 : key.algorithm == "ES256" && bits == 256,
            "a key is strong, and fits its algorithm");
  }
}

}  // namespace
}  // namespace weiqian::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = weiqian::fuzz::text_of(data, size);
  if (input.starts_with('n')) weiqian::fuzz::read_name(input.substr(1));
  if (input.starts_with('q')) weiqian::fuzz::read_quantity(input.substr(1));
  if (input.starts_with('h')) weiqian::fuzz::read_request(input.substr(1));
  if (input.starts_with('j')) weiqian::fuzz::read_jwt(input.substr(1));
  if (input.starts_with('c')) weiqian::fuzz::read_forged_jwt(input.substr(1));
  if (input.starts_with('k')) weiqian::fuzz::read_keys(input.substr(1));
  return 0;
}
