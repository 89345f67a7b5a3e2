#include "server/core/tables/state/table_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/json/values.hpp"
#include "protocol/reasons.hpp"
#include "server/core/runtime/identifiers.hpp"

namespace weiqian::core {

bool TableRecord::expects(const PlayerId& player) const {
  return rematch && std::ranges::count(rematch->expected, player, &Rematch::Invitee::player) != 0;
}

RematchOffer TableRecord::offer() const {
  RematchOffer offer{rematch->finished, id};
  if (rematch->expected.empty() || is_full()) return offer;
  offer.host_name = seats[*host()].name;
  for (const Rematch::Invitee& invitee : rematch->expected) offer.players.push_back(invitee.player);
  return offer;
}

void TableRecord::add_person(const Profile& person, bool connected) {
  Occupant seat{.player = person.id, .name = person.name, .connected = connected, .username = person.username};
  if (expects(person.id)) {
    const auto invitee = std::ranges::find(rematch->expected, person.id, &Rematch::Invitee::player);
    seat.opens = invitee->opens;
    rematch->expected.erase(invitee);
  }
  seats.add(std::move(seat));
}

void TableRecord::close_seating(std::size_t more_bots) {
  seats.add_bots(more_bots);
  seats.close();
  if (rematch) rematch->expected.clear();
}

void TableRecord::go_without(const PlayerId& player) {
  const SeatSet own = seats.of(player);
  tournament->vacant = tournament->vacant | own;
  if (!plays_for_idle()) return;
  seats.set(own, &Occupant::automatic, true);
  seats.set(own, &Occupant::entropy, "");
}

TableRecord draft_table(Secrets& secrets, const RulesPtr& rules, Mode mode) {
  const TablePolicy policy = usual_policy(mode);
  return {.id = new_table_id(secrets),
          .rules = rules,
          .engine = rules->game().engine(),
          .mode = mode,
          .policy = policy,
          .options = rules->read_options(Json::object()),
          .secret = new_secret(secrets),
          .seats = Seating(policy.hosted)};
}

bool TableState::worth_keeping() const {
  if (policy.shared) return reservation || play.started() || !play.leavers().empty();
  return !(play.movers() & seats.people()).empty() || (over() && !play.result()->standings.empty());
}

void TableState::check_room() const {
  if (over() || !seats.open()) throw Refusal(reasons::seating_closed, "that table's seating has closed").with_table(id);
  if (!has_room()) throw Refusal(reasons::seats_taken, "every seat at that table is taken").with_table(id);
}

void TableState::check_host(const PlayerId& player) const {
  if (!seats.open()) throw Refusal(reasons::seating_closed, "seating has already closed");
  if (seats[*host()].player != player) throw Refusal(reasons::not_host, "only the host can do that");
}

void TableState::check_kick(Seat seat, const std::optional<std::string>& name) const {
  if (seat >= seats.size()) throw Refusal(reasons::no_such_seat, "nobody has that seat").with_field("seat");
  if (name && *name != seats[seat].name) {
    throw Refusal(reasons::no_such_seat, "somebody else has that seat now").with_field("name");
  }
  if (seat == host()) throw Refusal(reasons::own_seat, "that is your own seat: send `leave`").with_field("seat");
}

void TableState::check_startable(std::size_t more_bots) const {
  const std::size_t count = seats.size() + more_bots;
  if (const std::size_t least = seat_range().least; count < least) {
    throw Refusal(reasons::too_few_seats,
                  fmt::format("a game needs {} seats: wait for a friend, or add `bots`", least));
  }
  check_seat_count(game(), mode, count, "bots");
  if (!script.empty()) rules->check_script(Json::parse(script), count);
}

void TableState::check_assistance(std::string_view request) const {
  if ((policy.ranked || tournament) && game().takes_skill()) {
    const char* const kind = tournament ? "tournament" : "ranked";
    throw Refusal(reasons::ranked_game, fmt::format("{} games of {} have no `{}`", kind, game().id(), request));
  }
}

void TableState::check_not_stalled(SeatSet own) const {
  if (seats[own.front()].stalled()) {
    throw Refusal(reasons::stalled,
                  fmt::format("you took over half your time for {} moves, so you stay on `auto` until this game ends",
                              slow_moves_to_stall));
  }
}

}  // namespace weiqian::core
