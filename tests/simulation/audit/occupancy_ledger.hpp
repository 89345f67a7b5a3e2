#pragma once

#include "tests/simulation/occupancy/tenant.hpp"

namespace weiqian::simulation {

/// The auditor of who uses the database. It knows which servers really run, which they can only guess of each other.
class OccupancyLedger {
 public:
  explicit OccupancyLedger(Simulator& simulator) : simulator_(simulator) {}

  void add(const Tenant& tenant) { tenants_.push_back(&tenant); }
  void applies(const Tenant& applicant) { attempts_[&applicant] = {simulator_.now()}; }
  void waits(const Tenant& applicant);
  void evicts(const Tenant& applicant, const store::Occupant& occupant);
  void refused(const Tenant& applicant, const std::string& cause);
  /// For one that plays.
  void check_company(const Tenant& tenant) const;

 private:
  struct Attempt {
    Instant began{};
    /// For how long each other server was in trouble while this one could reach the database.
    std::map<const Tenant*, Duration> silences;
  };

  /// The other servers that are running, and that cannot share the database with this one.
  std::vector<const Tenant*> rivals_of(const Tenant& tenant) const;

  Simulator& simulator_;
  std::vector<const Tenant*> tenants_;
  std::map<const Tenant*, Attempt> attempts_;
};

}  // namespace weiqian::simulation
