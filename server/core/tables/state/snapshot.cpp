#include "server/core/tables/state/snapshot.hpp"

#include "games/kit/replay.hpp"
#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "server/core/sessions/messages.hpp"

namespace weiqian::core {
namespace {

/// An event that looks the same to everyone, kept as text: a JSON tree would take ten times the memory.
class PublicEvent final : public games::Event {
 public:
  PublicEvent(std::string_view type, std::string fields, std::optional<Seat> leaver = std::nullopt)
      : type_(type), fields_(std::move(fields)), leaver_(leaver) {
    fields_.shrink_to_fit();
  }

  std::string_view type() const override { return type_; }
  Json fields(const games::View& /*view*/) const override { return Json::parse(fields_); }
  void append_fields(std::string& out, const games::View& /*view*/) const override {
    out.append(",").append(fields_, 1, fields_.size() - 2);
  }
  std::optional<Seat> leaver() const override { return leaver_; }

 private:
  std::string_view type_;
  std::string fields_;
  std::optional<Seat> leaver_;
};

using Invitees = std::span<const Rematch::Invitee>;

std::string_view status_of(const games::Playthrough& play) {
  if (play.result()) return "over";
  return play.started() ? "playing" : "waiting";
}

void add_seating(ObjectText& fields, const TableState& table, std::optional<Duration> timeout) {
  const std::optional<Seat> host = table.host();
  const SeatSet unready = table.seats.unready();
  fields.add("seating", table.seats.open() ? "open" : "closed");
  fields.add("opener", table.play.setup().opener).add("timeout_ms", timeout);
  fields.add("idle_timeout_ms", table.policy.move_time(table.usual_move_time));
  const bool expects = table.rematch && !table.over();
  fields.add_each("expected", expects ? std::span(table.rematch->expected) : Invitees(), [](const auto& invitee) {
    ObjectText entry;
    entry.add("player", invitee.player).add("name", invitee.name);
    return entry;
  });
  fields.add_each("seats", table.seats.all(), [&](Seat index) {
    const Occupant& seat = table.seats[index];
    ObjectText entry;
    entry.add("seat", index).add("name", seat.name).add("player", seat.player).add("bot", !seat.player);
    entry.add("username", seat.username);
    if (seat.deleted) entry.add("deleted", true);
    entry.add("connected", seat.connected || !seat.player).add("left", table.play.leavers().contains(index));
    entry.add("ready", !unready.contains(index)).add("auto", seat.automatic).add("host", host == index);
    entry.add("stalled", seat.stalled());
    return entry;
  });
}

}  // namespace

Json occupants_json(const Seating& seats) {
  Json entries = Json::array();
  for (const Seat index : seats.all()) {
    const Occupant& seat = seats[index];
    Json& entry = entries.emplace_back();
    entry["seat"] = index;
    entry["name"] = seat.name;
    entry["player"] = or_null(seat.player);
    entry["bot"] = !seat.player;
    entry["username"] = or_null(seat.username);
    if (seat.deleted) entry["deleted"] = true;
  }
  return entries;
}

std::string snapshot_text(const TableState& table, std::uint64_t seq, const games::View& view) {
  const games::Playthrough& play = table.play;
  const bool shows_script = play.result() && !table.script.empty();
  ObjectText fields;
  fields.add("table", table.id)
      .add("epoch", table.epoch)
      .add("seq", seq)
      .add("game", table.game().id())
      .add("mode", name_of(table.mode))
      .add("ruleset", JsonText{to_text(games::describe(*table.rules))})
      .add("options", JsonText{table.options})
      .add("ranked", table.policy.ranked)
      .add("scripted", !table.script.empty())
      .add("script", shows_script ? std::optional(JsonText{table.script}) : std::nullopt)
      .add("commitment", commitment_to(table.secret))
      .add("you", view.seats)
      .add("status", status_of(play))
      .add("entropy", play.started() ? std::optional(play.entropy()) : std::nullopt)
      .add("result", JsonText{play.result() ? to_text(play.result_fields()) : "null"})
      .add("state", JsonText{play.match().state_text(view)});
  if (table.code && !view.seats.empty()) fields.add("code", *table.code);
  if (table.tournament) fields.add("tournament", table.tournament->id).add("round", table.tournament->round);
  add_seating(fields, table, view.timeout);
  return fields.take();
}

EventPtr seats_event(const TableState& table, std::optional<Duration> timeout, bool with_state) {
  ObjectText fields;
  add_seating(fields, table, timeout);
  if (with_state) fields.add("state", JsonText{table.play.match().state_text({})});
  return std::make_unique<PublicEvent>("seats", fields.take());
}

EventPtr emoted_event(Seat seat, Emote emote) {
  return std::make_unique<PublicEvent>("emoted", to_text({{"seat", seat}, {"emote", name_of(emote)}}));
}

EventPtr unseated_event(Seat seat, Unseating why) {
  return std::make_unique<PublicEvent>("left", to_text({{"seat", seat}, {"reason", name_of(why)}}), seat);
}

}  // namespace weiqian::core
