#include "server/store/repositories/tables/packing.hpp"

#include "server/store/sql/errors.hpp"

namespace weiqian::store {

Packer& Packer::varint(std::int64_t value) {
  auto bits = (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63);
  for (; bits >= 0x80; bits >>= 7U) bytes_ += static_cast<char>(bits | 0x80U);
  bytes_ += static_cast<char>(bits);
  return *this;
}

Packer& Packer::text(std::string_view value) {
  number(value.size());
  bytes_ += value;
  return *this;
}

Unpacker::Unpacker(std::string_view bytes, int newest_format) : rest_(bytes), format_(varint()) {
  if (format_ < 1 || format_ > newest_format) {
    throw BadData("it has format " + std::to_string(format_) + ", so it is damaged or from a newer version of Weiqian");
  }
}

std::int64_t Unpacker::varint() {
  std::uint64_t bits = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    bits |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>((bits >> 1U) ^ (0 - (bits & 1U)));
  }
  throw BadData("it is damaged: a number is cut short");
}

std::string_view Unpacker::text() {
  const auto size = number<std::size_t>();
  if (size > rest_.size()) throw BadData("it is damaged: a string is cut short");
  const std::string_view value = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return value;
}

}  // namespace weiqian::store
