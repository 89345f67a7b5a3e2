#include "server/core/handlers/control_handler.hpp"

#include "protocol/json/object_text.hpp"
#include "server/core/accounts/player_text.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::core {

void ControlHandler::handle(const control::Notice& notice) {
  tell_everyone(compose("notice", {}, ObjectText().add("text", notice.text).take()));
}

void ControlHandler::handle(const control::LiveSettingsRead& news) {
  const std::optional<std::string>& notice = news.settings.pinned_notice;
  if (std::exchange(context.live_settings, news.settings).pinned_notice == notice) return;
  tell_everyone(notice ? pinned_notice_message(*notice) : compose("notice_withdrawn", {}));
}

void ControlHandler::tell_everyone(const std::string& message) {
  for (const auto& [id, session] : sessions.all()) context.network.send(id, message);
}

void ControlHandler::handle(const control::StartTable& order) try {
  if (Table* table = tables.find(order.table)) table->hurry(order.bots);
} catch (const Refusal& refusal) {
  // It has changed since the order was checked against its stored form.
  context.log(LogEntry::Level::info, std::string("not started for the operator: ") + refusal.what(), order.table);
}

void ControlHandler::handle(const control::EndTable& order) {
  if (tables.dormant().contains(order.table))
    return tables.dormant().wake_then(order.table, [this, order] { handle(order); });
  Table* table = tables.find(order.table);
  if (table != nullptr && !table->state().over()) table->halt(games::endings::abandoned);
}

void ControlHandler::handle(const control::Renamed& renamed) {
  const auto rename = [this, renamed] {
    const PlayerPtr player = players.find(renamed.player);
    const bool is_news = player && player->connection && player->profile.name != renamed.name;
    accounts.renamed(renamed.player, renamed.name);
    if (!is_news) return;
    context.network.send(*player->connection,
                         compose("renamed", {}, ObjectText().add("player", player_text(player->profile)).take()));
  };
  players.find(renamed.player) ? rename() : placement.after_arrivals(rename);
}

void ControlHandler::handle(const control::Removed& removed) {
  accounts.recheck_tokens(removed.player);  // For a sign-in that the store granted just before.
  remove(removed);
  tournaments.drop(removed.player);
  placement.after_arrivals([this, removed] { remove(removed); });
}

void ControlHandler::remove(const control::Removed& removed) {
  const PlayerPtr player = players.find(removed.player);
  if (!player) return;
  player->tokens.clear();
  if (player->connection) sessions.close(*player->connection, CloseCode::policy, "signed out by the operator");
  if (Table* table = tables.seat_of(*player)) table->leave(*player, removed.banned ? "banned" : "deleted");
  if (const TableId dormant = tables.dormant().table_of(player->id()); !dormant.empty()) {
    tables.dormant().wake_then(dormant, [this, removed] { remove(removed); });
  }
}

void ControlHandler::handle(const control::SignedIn& signed_in) {
  const PlayerPtr player = players.find(signed_in.player);
  if (player && player->connection && sessions.find(*player->connection)->sign_in_number < signed_in.number) {
    sessions.close(*player->connection, CloseCode::replaced, "signed in elsewhere");
  }
}

void ControlHandler::handle(const control::Seated& seated) {
  if (placement.is_here(seated.location)) return;  // Its players attend it as it arrives.
  for (const PlayerId& id : seated.players) {
    const PlayerPtr player = players.find(id);
    if (!player || !player->connection || tables.seat_of(*player) != nullptr) continue;
    // A sign-in or a sync may have told them first.
    if (std::exchange(player->table_elsewhere, seated.location.table) == seated.location.table) continue;
    matchmaker.displace({&player, 1});
    tables.detach(*player);
    context.network.send(*player->connection, moved_message({}, seated.location));
  }
}

void ControlHandler::handle(const control::Delivered& delivered) {
  Table* table = tables.find(delivered.table);
  const std::string message = recorded_message(delivered.table);
  for (const PlayerId& id : delivered.players) {
    const PlayerPtr player = players.find(id);
    if (!player || !player->connection) continue;
    // This news can overtake that of the write, which `game_over` still waits for.
    table != nullptr ? table->gate().send(*player->connection, message)
                     : context.network.send(*player->connection, message);
  }
}

void ControlHandler::handle(const control::TournamentChanged& news) { tournaments.changed(news.tournament); }

void ControlHandler::handle(const control::RollCall& call) {
  std::vector<PlayerId> guests;
  for (const auto& [id, session] : sessions.all()) {
    if (session.player && session.player->profile.kind == PlayerKind::guest) guests.push_back(session.player->id());
  }
  context.run(
      Lane::reads,
      [guests = std::move(guests), call](Stores& stores) { return stores.players.answer_roll_call(guests, call.at); },
      [this](const std::optional<std::vector<PlayerId>>& gone) {
        if (!gone || context.stopping) return;
        for (const PlayerId& id : *gone) handle(control::Removed{id});
      });
}

}  // namespace weiqian::core
