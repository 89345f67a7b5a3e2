#include "protocol/fairness/digest.hpp"

#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/sha2.h>

namespace weiqian {

// Playing a record again is largely hashing. Nettle uses the processor's instructions for that, which libsodium does
// not, and works in place, where OpenSSL 3 allocates for each of these short messages.
Bytes32 sha256(std::string_view bytes) {
  sha256_ctx context{};
  sha256_init(&context);
  if (!bytes.empty()) sha256_update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  Bytes32 digest{};
  sha256_digest(&context, digest.size(), digest.data());
  return digest;
}

Bytes32 hmac_sha256(const Bytes32& key, std::span<const std::uint8_t> message) {
  hmac_sha256_ctx context{};
  hmac_sha256_set_key(&context, key.size(), key.data());
  hmac_sha256_update(&context, message.size(), message.data());
  Bytes32 digest{};
  hmac_sha256_digest(&context, digest.size(), digest.data());
  return digest;
}

std::string to_hex(const Bytes32& bytes) {
  std::string hex(2 * bytes.size(), '0');
  base16_encode_update(hex.data(), bytes.size(), bytes.data());
  return hex;
}

std::optional<Bytes32> from_hex(std::string_view hex) {
  Bytes32 bytes{};
  if (hex.size() != 2 * bytes.size()) return std::nullopt;
  base16_decode_ctx context{};
  base16_decode_init(&context);
  std::size_t count = 0;
  const bool read = base16_decode_update(&context, &count, bytes.data(), hex.size(), hex.data()) != 0;
  return read && to_hex(bytes) == hex ? std::optional(bytes) : std::nullopt;
}

}  // namespace weiqian
