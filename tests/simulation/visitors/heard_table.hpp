#pragma once

#include "protocol/json/values.hpp"
#include "tests/games/client_models.hpp"
#include "tests/simulation/audit/ledger.hpp"

namespace weiqian::simulation {

/// A table as one visitor holds it: a snapshot, and the events since, applied as docs/developers/protocol.md says.
class HeardTable {
 public:
  explicit HeardTable(const Json& snapshot);

  /// Holds a later snapshot against what this one has become. True if the two were of the same moment.
  bool check_against(const HeardTable& later) const;
  void apply(const Json& event);

  const Json& at(const char* key) const { return held_.at(key); }
  core::Epoch epoch() const { return epoch_; }
  std::uint64_t seq() const { return seq_; }
  SeatSet own_seats() const { return own_seats_; }
  const Json& own_seat() const { return at("seats").at(own_seats_.front()); }
  bool over() const { return at("status") == "over"; }
  bool seats_me() const { return !own_seats_.empty() && !unseated_ && !over() && own_seat().at("left") == false; }

 private:
  void find_own_seat(const Json& seats);
  void apply_to_table(const std::string& type, const Json& event);

  Json held_;
  const games::testing::ClientModel* model_;
  core::Epoch epoch_;
  std::uint64_t seq_;
  SeatSet own_seats_;
  bool unseated_ = false;
};

}  // namespace weiqian::simulation
