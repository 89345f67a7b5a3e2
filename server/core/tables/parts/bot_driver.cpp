#include "server/core/tables/parts/bot_driver.hpp"

#include "protocol/json/values.hpp"

namespace weiqian::core {

void BotDriver::wake() {
  if (!pause_.armed() && !due().empty()) pause_.arm_in(context_.settings.bot_delay);
}

void BotDriver::restart() {
  pause_.cancel();
  wake();
}

void BotDriver::stop() {
  pause_.cancel();
  thinking_.reset();
}

SeatSet BotDriver::due() const {
  if (!table_.play.started() || table_.over() || context_.stopping) return {};
  const games::Awaited awaited = table_.play.match().awaited();
  if (awaited.own_choice) return {};
  return (awaited.seats & table_.seats.automatic()) - (thinking_ ? *thinking_ : SeatSet());
}

void BotDriver::move_all() {
  // Bots would only pile up messages that nobody can be sent yet. The table restarts them when it goes on.
  if (gate_.held_up()) return;
  const std::uint32_t asked = prompt();
  for (const Seat seat : due()) {
    if (prompt() != asked || !due().contains(seat)) continue;
    games::Advice advice = table_.play.match().bot_move(seat);
    advice.slow ? think(seat, std::move(advice)) : move_(seat, advice.work_out());
  }
}

void BotDriver::think(Seat seat, games::Advice advice) {
  static constexpr Duration busy_worker_retry = std::chrono::milliseconds(250);
  if (!thinking_) thinking_ = std::make_shared<SeatSet>();
  thinking_->insert(seat);
  context_.run(
      Lane::search, [work_out = std::move(advice.work_out)](Stores&) { return work_out(); },
      [this, alive = std::weak_ptr(thinking_), seat, asked = prompt()](const std::optional<Json>& request) {
        if (alive.expired()) return;
        thinking_->erase(seat);
        if (!request) return pause_.arm_in(busy_worker_retry);
        if (prompt() == asked && due().contains(seat)) move_(seat, *request);
        wake();
      });
}

}  // namespace weiqian::core
