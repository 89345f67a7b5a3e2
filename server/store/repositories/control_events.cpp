#include "server/store/repositories/control_events.hpp"

#include <charconv>

#include "server/store/repositories/admin/live_settings.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

constexpr Duration event_life = std::chrono::days(7);

core::control::StartTable start_order(const core::TableId& table, const std::string& bots) {
  core::control::StartTable order{table};
  std::from_chars(bots.data(), bots.data() + bots.size(), order.bots);
  return order;
}

std::optional<core::ControlEvent> event_of(ControlKind kind, const core::PlayerId& player, const std::string& body,
                                           core::Instant at) {
  switch (kind) {
    case ControlKind::renamed: return core::control::Renamed{player, body};
    case ControlKind::removed: return core::control::Removed{player, true};
    case ControlKind::signed_out: return core::control::SignedOut{player};
    case ControlKind::roll_call: return core::control::RollCall{at};
    case ControlKind::notice: return core::control::Notice{body};
    case ControlKind::start_table: return start_order(player, body);
    case ControlKind::tournament: return core::control::TournamentChanged{body};
    case ControlKind::present:
    case ControlKind::live_settings: break;
  }
  return std::nullopt;
}

/// One that is dated in the future was posted by a clock that was fast.
std::int64_t last_heard_before(Database& database, core::Instant started) {
  return database
      .query<std::int64_t>(
          "SELECT coalesce(max(id), 0) FROM bulletins WHERE heard = 1 AND posted_at NOT BETWEEN $1 AND $2",
          {started, wall_clock() + std::chrono::minutes(1)})
      .at(0);
}

}  // namespace

std::int64_t post_control_event(Database& database, const PostedEvent& event, core::Instant now) {
  database.lock(lock_key::control_events);  // So that they commit in the order of their ids, and no reader skips one.
  database.run("DELETE FROM bulletins WHERE id IN (SELECT id FROM bulletins WHERE posted_at < $1 LIMIT 100)",
               {now - event_life});
  const auto ids = database.query<std::int64_t>(
      "INSERT INTO bulletins (kind, player, body, origin, posted_at) VALUES ($1, $2, $3, $4, $5) RETURNING id",
      {std::string(name_of(event.kind)), event.player, event.body, event.origin, now});
  notify::send(database, event.origin, {notify::posted});
  return ids.at(0);
}

void ControlReader::read(Database& database, const Announce& announce) {
  const bool first = !last_read_;
  const std::int64_t after = last_read_ ? *last_read_ : last_heard_before(database, started_);
  const auto rows = database.query<std::int64_t, Text, Text, Text, NodeId, core::Instant>(
      "SELECT id, kind, player, body, origin, posted_at FROM bulletins WHERE id > $1 ORDER BY id", {after});
  if (first) {
    for (const Text& id : database.query<Text>("SELECT id FROM tournaments WHERE ended_at IS NULL")) {
      announce(core::control::TournamentChanged{id});
    }
  }
  last_read_ = after;
  for (const auto& [id, kind_name, player, body, origin, posted_at] : rows) {
    last_read_ = id;
    const std::optional<ControlKind> kind = from_name<ControlKind>(kind_name);  // A newer program has more.
    const bool own = node_ != no_node && origin == node_;
    const bool fleeting = kind == ControlKind::notice || kind == ControlKind::start_table;
    if (!kind || own || (first && fleeting && posted_at < started_)) continue;
    if (kind == ControlKind::live_settings) settings_outdated_ = true;
    if (const auto event = event_of(*kind, player, body, posted_at)) announce(*event);
  }
  if (settings_outdated_) announce(core::control::LiveSettingsRead{read_live_settings(database)});
  settings_outdated_ = false;
  if (!rows.empty()) change(database, "UPDATE bulletins SET heard = 1 WHERE id <= $1 AND heard = 0", {*last_read_});
}

void notify::send(Database& database, NodeId sender, const std::vector<std::string>& messages) {
  if (database.dialect() != Dialect::postgresql) return;
  Batch payloads("payload text");
  for (const std::string& message : messages) payloads.add(std::to_string(sender) + " " + message);
  database.run(payloads, "SELECT pg_notify($1, payload) FROM batch", {channel});
}

}  // namespace weiqian::store
