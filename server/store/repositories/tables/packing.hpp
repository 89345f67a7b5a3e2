#pragma once

// The binary form of the move log and of the spool's result batches: a format number, then numbers and strings in an
// order that both sides know. A number is a zigzag varint; a string is its length and its bytes.

#include <cstdint>
#include <string>
#include <string_view>

namespace weiqian::store {

class Packer {
 public:
  explicit Packer(int format) { number(format); }

  template <typename Integer>
  Packer& number(Integer value) {
    return varint(static_cast<std::int64_t>(value));
  }
  Packer& text(std::string_view value);

  std::string take() { return std::move(bytes_); }

 private:
  Packer& varint(std::int64_t value);

  std::string bytes_;
};

/// Throws BadData for a format that is not from 1 to `newest_format`, and for bytes that end too soon.
class Unpacker {
 public:
  Unpacker(std::string_view bytes, int newest_format);

  std::int64_t format() const { return format_; }

  template <typename Integer = std::int64_t>
  Integer number() {
    return static_cast<Integer>(varint());
  }
  std::string_view text();
  bool done() const { return rest_.empty(); }

 private:
  std::int64_t varint();

  std::string_view rest_;
  std::int64_t format_;
};

}  // namespace weiqian::store
