#pragma once

#include "server/store/cluster/fencing_token.hpp"

namespace weiqian::store::cluster {

struct Admitted {
  Writes writes;
  std::vector<core::TableId> fenced;
};

/// Sorts writes into those that this node may make and those that come too late. It takes the node's lock, which
/// whoever reassigns its tables needs too, so the answer holds until the caller's transaction ends.
Admitted admit_writes(Database& database, const LocalNode& self, FencingToken& token, const Writes& writes);

}  // namespace weiqian::store::cluster
