#include "server/admin/stuck_watch.hpp"

namespace weiqian::admin {
namespace {

constexpr Duration between_looks = std::chrono::milliseconds(500);
/// Those that are stuck get every look, so that a mark soon goes. The rest are many, and can wait.
constexpr int surveys_per_patience = 10;

}  // namespace

std::optional<store::Stuck> why_stuck(const core::Table& table, Duration patience, core::Instant now) {
  using enum store::Stuck::Cause;
  const core::TableState& state = table.state();
  const core::Instant since = table.active_at();
  if (now < since + patience || state.over() || !state.policy.shared) return std::nullopt;
  if (state.seats.open() && state.seats.people().size() < 2) return std::nullopt;  // A host alone holds nobody up.
  if (state.seats.open()) return store::Stuck{not_started, since, SeatSet::only(state.host().value_or(0))};
  if (!state.play.started()) return std::nullopt;
  if (now < since + patience + state.policy.move_time(state.usual_move_time).value_or(Duration())) return std::nullopt;
  return store::Stuck{no_move, since, state.play.match().awaited().seats};
}

StuckWatch::StuckWatch(core::Context& context, core::TableRegistry& tables, store::Admin& admin,
                       const Duration& patience)
    : context_(context), tables_(tables), admin_(admin), patience_(patience), timer_(context.timeline, [this] {
        look();
      }) {
  timer_.arm_in(between_looks);
}

StuckWatch::Reports StuckWatch::survey() {
  std::vector<core::Table*> tables;
  if (const core::Instant now = context_.timeline.now(); now >= surveyed_all_at_ + patience_ / surveys_per_patience) {
    surveyed_all_at_ = now;
    tables = tables_.all();
  } else {
    for (const auto& [id, report] : stored_) tables.push_back(tables_.find(id));
    std::erase(tables, nullptr);
  }
  Reports found;
  for (const core::Table* table : tables) {
    if (const auto stuck = why_stuck(*table, patience_, context_.timeline.wall())) {
      found[table->id()] = {table->id(), table->state().epoch, stuck};
    }
  }
  return found;
}

void StuckWatch::look() {
  if (context_.stopping) return;
  Reports found = survey();
  std::vector<store::StuckReport> changes;
  for (const auto& [id, report] : stored_) {
    if (!found.contains(id)) changes.push_back({id, report.epoch});
  }
  for (const auto& [id, report] : found) {
    if (const auto known = stored_.find(id); known == stored_.end() || known->second != report)
      changes.push_back(report);
  }
  if (changes.empty()) return timer_.arm_in(between_looks);
  const auto write = [&admin = admin_, changes = std::move(changes)](core::Stores& /*stores*/) {
    store::report_stuck(admin, changes);
    return true;
  };
  context_.run(core::Lane::admin, write, [this, found = std::move(found)](std::optional<bool> stored) {
    if (stored) stored_ = found;
    timer_.arm_in(between_looks);
  });
}

}  // namespace weiqian::admin
