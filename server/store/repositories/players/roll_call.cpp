#include "server/store/repositories/players/roll_call.hpp"

#include <algorithm>
#include <span>
#include <thread>

namespace weiqian::store {
namespace {

constexpr std::ptrdiff_t guests_per_transaction = 1000;

/// The call and its answers are posted under the call's time, which is how they are matched.
void post_for_roll_call(Database& database, ControlKind kind, NodeId node, core::Instant at) {
  Transaction transaction(database);
  post_control_event(database, {.kind = kind, .origin = node}, at);
  transaction.commit();
}

}  // namespace

bool call_roll(Database& database, std::size_t servers, core::Instant at, Duration patience) {
  if (servers == 0) return true;
  post_for_roll_call(database, ControlKind::roll_call, no_node, at);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (database.run("SELECT DISTINCT origin FROM bulletins WHERE posted_at = $1 AND kind = 'present'", {at}).size() <
         servers) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

std::vector<core::PlayerId> report_present(Database& database, NodeId node, const std::vector<core::PlayerId>& guests,
                                           core::Instant called_at) {
  std::set<core::PlayerId> gone(guests.begin(), guests.end());
  for (auto next = guests.begin(); next != guests.end();) {
    const auto end = next + std::min(guests_per_transaction, guests.end() - next);
    const Batch ids = batch_of_ids(std::span(next, end));
    next = end;
    Transaction transaction(database);
    for (const Text& id : database.query<Text>(
             ids, "SELECT p.id FROM batch JOIN players p ON p.id = batch.id" + database.locking_rows("p.id"))) {
      gone.erase(id);
    }
    database.run(ids, "UPDATE players SET seen_at = $1 FROM batch WHERE players.id = batch.id AND seen_at < $1",
                 {called_at});
    transaction.commit();
  }
  post_for_roll_call(database, ControlKind::present, node, called_at);
  return {gone.begin(), gone.end()};
}

}  // namespace weiqian::store
