#pragma once

// Dice that anyone can check: a stream fixed by a secret that the server committed to, and by every seat's entropy.

#include <span>
#include <string>

#include "protocol/fairness/chance.hpp"
#include "protocol/fairness/digest.hpp"

namespace weiqian {

using Secret = Bytes32;

std::string commitment_to(const Secret& secret);
bool is_valid_entropy(std::string_view entropy);

class FairStream final : public Chance {
 public:
  FairStream(const Secret& secret, std::span<const std::string> entropy_by_seat);

  unsigned below(unsigned n) override;

 private:
  std::uint8_t next_byte();

  Bytes32 key_;
  Bytes32 block_{};
  std::uint64_t bytes_read_ = 0;
};

}  // namespace weiqian
