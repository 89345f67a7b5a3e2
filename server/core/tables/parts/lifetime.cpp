#include "server/core/tables/parts/lifetime.hpp"

#include <algorithm>

namespace weiqian::core {
namespace {

constexpr Duration finished_table_life = std::chrono::minutes(2);
constexpr Duration time_to_be_stored = std::chrono::milliseconds(250);

}  // namespace

Lifetime::Lifetime(Context& context, const TableState& table, std::function<void()> on_due)
    : context_(context),
      table_(table),
      active_at_(context.timeline.steady_of(table.idle_since.value_or(context.timeline.wall()))),
      timer_(context.timeline, std::move(on_due)) {}

void Lifetime::begin() { timer_.arm_in(table_.idle_since ? time_to_be_stored : between_reviews()); }

void Lifetime::renew() {
  active_at_ = context_.timeline.steady();
  timer_.arm_in(between_reviews());
}

Duration Lifetime::between_reviews() const {
  const Settings& settings = context_.settings;
  if (table_.over()) return finished_table_life;
  if (table_.reservation && !table_.play.started()) return table_.reservation->start_within + settings.table_life;
  return table_.policy.shared ? settings.table_life : std::min(settings.idle_timeout, settings.solo_life);
}

Lifetime::Fate Lifetime::review(Circumstances now) {
  if (context_.stopping) return Fate::stay;
  timer_.arm_in(between_reviews());
  if (table_.over()) return now.all_saved ? Fate::retire : Fate::stay;
  if (now.held_up) return Fate::stay;
  if (table_.policy.shared || context_.timeline.steady() >= active_at_ + context_.settings.solo_life) {
    context_.observer.limited({.setting = table_.policy.shared ? "table-life" : "solo-life"});
    return Fate::expire;
  }
  if (now.attended) return Fate::stay;
  timer_.arm_in(time_to_be_stored);
  if (!table_.idle_since) return Fate::mark_idle;
  return now.all_saved ? Fate::sleep : Fate::stay;
}

}  // namespace weiqian::core
