#pragma once

#include "server/store/occupancy_check.hpp"
#include "tests/simulation/storage/cluster_store.hpp"

namespace weiqian::simulation {

/// The claim and the leases on the database. Each call restates one statement of server/store/occupancy.cpp.
class Occupancy {
 public:
  Occupancy(Simulator& simulator, SingleStore& store) : simulator_(simulator), store_(store) {}

  std::vector<store::Occupant> look() const;
  void evict(const store::Occupant& dead);

  bool is_claimed() const { return claim_.has_value(); }
  bool take_claim(const std::string& id, const std::string& place);
  bool renew_claim(const std::string& id);
  /// Only for an intruder. A node that plays renews its lease in the store.
  bool renew_lease(const std::string& id, const std::string& url);
  void release(const std::string& id);

 private:
  struct Lease {
    std::string url;
    Instant until{};
  };

  Simulator& simulator_;
  SingleStore& store_;
  std::optional<store::Occupant> claim_;
  std::map<std::string, Lease> leases_;
};

}  // namespace weiqian::simulation
