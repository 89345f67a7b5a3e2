#include "server/core/runtime/identifiers.hpp"

#include "protocol/limits.hpp"
#include "protocol/names/names.hpp"

namespace weiqian::core {
namespace {

constexpr std::string_view base62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

std::string random_text(Secrets& secrets, std::string_view alphabet, std::size_t length) {
  const std::size_t unbiased = 256 - 256 % alphabet.size();
  std::string text;
  while (text.size() < length) {
    for (const std::uint8_t byte : new_secret(secrets)) {
      if (byte < unbiased && text.size() < length) text += alphabet[byte % alphabet.size()];
    }
  }
  return text;
}

}  // namespace

// Thirteen characters carry 77 bits, and with the prefix still fit inside a std::string.
PlayerId new_player_id(Secrets& secrets) { return "p_" + random_text(secrets, base62, 13); }
TableId new_table_id(Secrets& secrets) { return "t_" + random_text(secrets, base62, 13); }

std::string new_table_code(Secrets& secrets) { return random_text(secrets, code_alphabet, limits::code_chars); }

TournamentId new_tournament_id(Secrets& secrets) { return "e_" + random_text(secrets, base62, 13); }
std::string new_tournament_code(Secrets& secrets) {
  return random_text(secrets, code_alphabet, limits::tournament_code_chars);
}
bool is_tournament_id(std::string_view text) { return text.starts_with("e_"); }
std::string tournament_key(std::string_view typed) {
  return is_tournament_id(typed) ? std::string(typed) : normalise_code(typed);
}

Secret new_secret(Secrets& secrets) {
  Secret secret{};
  secrets.fill_random(secret);
  return secret;
}

// The prefix lets a scanner find one that has been published by mistake.
std::string new_api_key(Secrets& secrets) { return "wqk_" + random_text(secrets, base62, 40); }

std::string new_token(Secrets& secrets, const PlayerId& player) {
  return player + '.' + random_text(secrets, base62, 32);
}

std::string_view player_named_by(std::string_view token) { return token.substr(0, token.find('.')); }

TokenHash hash_token(std::string_view token) { return to_hex(sha256(token)); }

}  // namespace weiqian::core
