#include "tests/simulation/occupancy/tenant.hpp"

#include "tests/simulation/audit/occupancy_ledger.hpp"

namespace weiqian::simulation {
namespace {

using store::OccupancyCheck;

constexpr Duration between_tries = 250ms;
constexpr Duration between_renewals = 250ms;
constexpr Duration longest_statement = 10ms;

}  // namespace

Tenant::Tenant(Simulator& simulator, Occupancy& occupancy, OccupancyLedger& ledger, const Troubles& troubles,
               Identity identity, Hooks hooks)
    : simulator_(simulator),
      occupancy_(occupancy),
      ledger_(ledger),
      troubles_(troubles),
      identity_(std::move(identity)),
      hooks_(std::move(hooks)) {
  ledger_.add(*this);
}

void Tenant::move_in() {
  require(enter(), "the database is vacant at first");
  settle();
}

void Tenant::stop() {
  if (!ended_at_ && !is_cut_off()) occupancy_.release(identity_.id);
  kill();
}

void Tenant::kill() {
  if (!ended_at_) ended_at_ = simulator_.now();
}

void Tenant::statement(Duration wait, const Simulator::Action& action) {
  simulator_.after(wait + simulator_.luck.up_to(longest_statement), [this, action] {
    if (ended_at_) return;
    const Instant runs_at = std::max(troubles_.frozen_until, troubles_.hangs_until);
    if (simulator_.now() < runs_at) return statement(runs_at - simulator_.now(), action);
    is_cut_off() ? lose_database() : action();
  });
}

void Tenant::lose_database() {
  if (is_single() && !identity_.intruder) play();  // From its spool, which an intruder lacks.
  simulator_.after(between_tries, [this] { is_applying() ? apply() : beat(); });
}

void Tenant::apply() {
  check_ =
      is_single() ? OccupancyCheck::of_single_server(identity_.id, MemoryCluster::lease) : OccupancyCheck::of_node();
  ledger_.applies(*this);
  statement(0ms, [this] { look(); });
}

void Tenant::look() {
  std::visit([this](const auto& action) { carry_out(action); }, check_->next(occupancy_.look()));
}

void Tenant::carry_out(const OccupancyCheck::Enter& /*entry*/) {
  // Time for another to see the same vacancy.
  statement(simulator_.luck.up_to(2 * OccupancyCheck::between_looks), [this] {
    if (enter()) return settle();
    simulator_.note("races for the database lost", identity_.place);
    look();
  });
}

void Tenant::carry_out(const OccupancyCheck::Wait& /*wait*/) {
  ledger_.waits(*this);
  statement(OccupancyCheck::between_looks, [this] { look(); });
}

void Tenant::carry_out(const OccupancyCheck::Evict& eviction) {
  statement(0ms, [this, dead = eviction.dead] {
    ledger_.evicts(*this, dead);
    occupancy_.evict(dead);
    statement(0ms, [this] { look(); });
  });
}

void Tenant::carry_out(const OccupancyCheck::Refuse& refusal) {
  ledger_.refused(*this, refusal.cause);
  give_up();
}

bool Tenant::enter() {
  return !is_single() || occupancy_.renew_claim(identity_.id) || occupancy_.take_claim(identity_.id, identity_.place);
}

void Tenant::settle() {
  check_.reset();
  play();
  if (is_single() || identity_.intruder) beat();
}

void Tenant::play() {
  if (playing_since_) return;
  playing_since_ = simulator_.now();
  hooks_.begin_play();
}

void Tenant::beat() {
  statement(0ms, [this] {
    ledger_.check_company(*this);
    if (is_single() ? occupancy_.renew_claim(identity_.id) : occupancy_.renew_lease(identity_.id, identity_.place)) {
      return simulator_.after(is_single() ? OccupancyCheck::beat_period : between_renewals, [this] { beat(); });
    }
    is_single() ? apply() : give_up();
  });
}

void Tenant::give_up() {
  kill();
  hooks_.give_up();
}

}  // namespace weiqian::simulation
