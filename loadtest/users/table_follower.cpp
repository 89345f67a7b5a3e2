#include "loadtest/users/table_follower.hpp"

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

TableFollower::TableFollower(std::string table_id, RunContext& context)
    : id(std::move(table_id)), driver(context.scenario.module->make_driver()) {
  constexpr double latest_seq = 24;  // Early enough to fall within nearly every game.
  disruption_seq = static_cast<std::int64_t>(context.random_share() * latest_seq);
  const Scenario& scenario = context.scenario;
  const double draw = context.random_share();
  if (draw < scenario.quit_share) {
    disruption = Disruption::quit;
  } else if (draw < scenario.quit_share + scenario.idle_share) {
    disruption = Disruption::idle;
  } else if (draw < scenario.quit_share + scenario.idle_share + scenario.drop_share) {
    disruption = Disruption::drop;
  }
}

std::string TableFollower::request(std::string_view type) const {
  Json fields{{"type", type}, {"table", id}};
  if (epoch) fields.update({{"epoch", *epoch}, {"after", seq}});
  return fields.dump();
}

void TableFollower::take_snapshot(const Json& snapshot, Seat own) {
  driver->take_state(snapshot.at("state"), own);
  epoch = snapshot.at("epoch").get<std::int64_t>();
  seq = snapshot.at("seq").get<std::int64_t>();
  started = snapshot.at("status") == "playing";
}

std::optional<GameDriver::Move> TableFollower::take_event(std::string_view type, std::string_view event, Seat own) {
  const JsonScanner fields(event);
  if (fields.at("table").word() != id) throw std::runtime_error("an event is of another table");
  if (fields.at("seq").number() != ++seq) throw std::runtime_error("there is a gap in `seq`");
  started = started || type == "started";
  return driver->take_event(type, event, own);
}

}  // namespace weiqian::load
