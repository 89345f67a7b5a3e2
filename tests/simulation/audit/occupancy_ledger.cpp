#include "tests/simulation/audit/occupancy_ledger.hpp"

#include <algorithm>

namespace weiqian::simulation {
namespace {

/// A heartbeat of its own that fails, and then one of its successor's.
constexpr Duration time_to_find_out = 3s;
/// Less than the whole wait, since a server that is well is also silent between its heartbeats.
constexpr Duration least_silence = 2s;

std::string kind_of(const Tenant& tenant) {
  return tenant.identity().kind == Tenant::Kind::node ? "node" : "single server";
}

bool are_rivals(const Tenant& one, const Tenant& other) {
  const bool both_nodes = one.identity().kind == Tenant::Kind::node && other.identity().kind == Tenant::Kind::node;
  return one.identity().id != other.identity().id && !both_nodes;
}

}  // namespace

std::vector<const Tenant*> OccupancyLedger::rivals_of(const Tenant& tenant) const {
  std::vector<const Tenant*> rivals = tenants_;
  std::erase_if(rivals, [&](const Tenant* other) { return other->ended_at() || !are_rivals(tenant, *other); });
  return rivals;
}

void OccupancyLedger::waits(const Tenant& applicant) {
  for (const Tenant* rival : rivals_of(applicant)) {
    const bool is_silent = !rival->playing_since() || rival->troubles().over_at() > simulator_.now();
    if (is_silent) attempts_.at(&applicant).silences[rival] += store::OccupancyCheck::between_looks;
  }
}

void OccupancyLedger::evicts(const Tenant& applicant, const store::Occupant& occupant) {
  for (const Tenant* rival : rivals_of(applicant)) {
    if (rival->identity().id != occupant.id || !rival->playing_since()) continue;
    // A single server may have been dead for part of the wait, and have started again.
    const bool restarted = *rival->playing_since() > attempts_.at(&applicant).began;
    require(restarted || attempts_.at(&applicant).silences[rival] >= least_silence,
            "a server that is well is never replaced", occupant.place);
    return simulator_.note(kind_of(*rival) + "s replaced while frozen or cut off", occupant.place);
  }
  simulator_.note(
      occupant.kind == Tenant::Kind::node ? "nodes replaced when dead" : "single servers replaced when dead",
      occupant.place);
}

void OccupancyLedger::refused(const Tenant& applicant, const std::string& cause) {
  const Instant began = attempts_.at(&applicant).began;
  const auto named = std::ranges::find_if(tenants_, [&](const Tenant* other) {
    const char* kind = other->identity().kind == Tenant::Kind::node ? "a cluster is" : "a single server is";
    return are_rivals(applicant, *other) && other->playing_since() && other->ended_at().value_or(began) >= began &&
           cause.starts_with(kind) && cause.find(other->identity().place) != std::string::npos;
  });
  require(named != tenants_.end(), "a refusal names another server that was running", cause);
  simulator_.note(kind_of(applicant) + "s refused beside a " + kind_of(**named), applicant.identity().place);
  if (applicant.playing_since()) simulator_.note("single servers that found themselves replaced");
}

void OccupancyLedger::check_company(const Tenant& tenant) const {
  const auto has_had_time = [this](const Tenant& of) {
    return of.playing_since() &&
           std::max(*of.playing_since(), of.troubles().over_at()) + time_to_find_out < simulator_.now();
  };
  for (const Tenant* rival : rivals_of(tenant)) {
    require(!has_had_time(tenant) || !has_had_time(*rival), "two servers never stay in play on one database",
            tenant.identity().place + " and " + rival->identity().place);
  }
}

}  // namespace weiqian::simulation
