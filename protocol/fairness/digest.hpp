#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weiqian {

using Bytes32 = std::array<std::uint8_t, 32>;

Bytes32 sha256(std::string_view bytes);
Bytes32 hmac_sha256(const Bytes32& key, std::span<const std::uint8_t> message);

std::string to_hex(const Bytes32& bytes);
/// Takes exactly 64 lower-case hex digits.
std::optional<Bytes32> from_hex(std::string_view hex);

}  // namespace weiqian
