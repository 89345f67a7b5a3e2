#include "protocol/fairness/fair_stream.hpp"

#include <algorithm>
#include <cassert>

#include "protocol/limits.hpp"

namespace weiqian {
namespace {

Bytes32 stream_key(const Secret& secret, std::span<const std::string> entropy_by_seat) {
  std::string input(secret.begin(), secret.end());
  for (const std::string& entropy : entropy_by_seat) {
    input += static_cast<char>(entropy.size());
    input += entropy;
  }
  return sha256(input);
}

std::array<std::uint8_t, 8> big_endian(std::uint64_t number) {
  std::array<std::uint8_t, 8> bytes{};
  for (std::size_t index = bytes.size(); index-- > 0; number >>= 8U) bytes[index] = static_cast<std::uint8_t>(number);
  return bytes;
}

}  // namespace

std::string commitment_to(const Secret& secret) { return to_hex(sha256(std::string(secret.begin(), secret.end()))); }

bool is_valid_entropy(std::string_view entropy) {
  return entropy.size() <= limits::entropy_chars && std::ranges::all_of(entropy, [](char c) {
           return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
         });
}

FairStream::FairStream(const Secret& secret, std::span<const std::string> entropy_by_seat)
    : key_(stream_key(secret, entropy_by_seat)) {}

unsigned FairStream::below(unsigned n) {
  assert(n >= 1 && n <= 256);
  // Bytes past the last whole multiple of n would favour the low numbers.
  const unsigned unbiased = 256 - 256 % n;
  for (;;) {
    if (const unsigned byte = next_byte(); byte < unbiased) return byte % n;
  }
}

std::uint8_t FairStream::next_byte() {
  const std::size_t offset = bytes_read_ % block_.size();
  if (offset == 0) block_ = hmac_sha256(key_, big_endian(bytes_read_ / block_.size()));
  ++bytes_read_;
  return block_[offset];
}

}  // namespace weiqian
