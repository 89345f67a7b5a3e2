#include "tests/core/support/memory_store.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "protocol/names/skeleton.hpp"

namespace weiqian::test {
namespace {

/// A cursor is `mark` and an offset.
template <typename Entry>
std::optional<core::Page<Entry>> page_of(const std::vector<Entry>& all, char mark, const core::PageRequest& request) {
  std::size_t next = 0;
  if (const auto& text = request.cursor) {
    if (!text->starts_with(mark) ||
        std::from_chars(text->data() + 1, text->data() + text->size(), next).ec != std::errc())
      return std::nullopt;
  }
  core::Page<Entry> page;
  while (next < all.size() && std::ssize(page.entries) < request.limit) page.entries.push_back(all[next++]);
  if (next < all.size()) page.next = mark + std::to_string(next);
  return page;
}

double wilson_bound(double wins, double games) {
  constexpr double z = 1.96;
  return std::max(0.0, (wins + z * z / 2 - z * std::sqrt(wins * (games - wins) / games + z * z / 4)) / (games + z * z));
}

}  // namespace

std::vector<core::StoredTable> MemoryStore::reopen_tables() {
  std::vector<core::StoredTable> tables;
  for (auto& [id, table] : live) {
    ++table.epoch;
    tables.push_back(table);
  }
  return tables;
}

std::vector<core::StoredTable> MemoryStore::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  std::vector<core::StoredTable> woken;
  for (const auto& [id, epoch] : tables) {
    const auto table = live.find(id);
    if (table == live.end() || (table->second.epoch != epoch && table->second.epoch != epoch + 1)) continue;
    table->second.epoch = epoch + 1;
    woken.push_back(table->second);
  }
  return woken;
}

core::WriteOutcome MemoryStore::write(const std::vector<core::TableWrite>& tables, core::Instant now) {
  ++writes;
  core::WriteOutcome outcome;
  for (const core::TableWrite& table : tables) {
    write_table(table, now);
    for (const core::SeatResult& result : table.results) {
      if (!players.contains(result.player)) outcome.deleted.push_back(result.player);
    }
  }
  return outcome;
}

void MemoryStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& /*cause*/) {
  if (live.contains(table) && live.at(table).epoch == epoch) aside.insert(live.extract(table));
}

void MemoryStore::write_table(const core::TableWrite& write, core::Instant now) {
  using Kind = core::TableWrite::Kind;
  core::StoredTable& table = live[write.id];
  table.id = write.id;
  table.epoch = write.epoch;
  if (write.header) {
    table.header = write.header->text;
    table.rules_source = write.header->rules.source;
  }
  table.moves.replace(write.moves_from, std::string::npos, write.moves);

  for (const core::SeatResult& result : write.results) {
    const auto player = players.find(result.player);
    if (player == players.end() || !seat_results.try_emplace({write.id, result.seat}, result).second) continue;
    core::Cooldown& cooldown = player->second.cooldown;
    if (!result.cooldown) continue;
    const Duration outlasts_by = cooldown.until - result.cooldown->until;
    if (outlasts_by < Duration::zero() || outlasts_by > std::chrono::hours(1)) cooldown = *result.cooldown;
  }
  const auto is_this_table = [&](const core::LoggedResult& entry) { return entry.result.table == write.id; };
  if (write.result && std::ranges::none_of(result_log, is_this_table)) {
    result_log.push_back({std::ssize(result_log) + 1, *write.result});
  }
  const bool all_deleted = !write.results.empty() && !has_results(write.id);
  if (write.kind == Kind::archive && !all_deleted) archive.try_emplace(write.id, core::ArchivedGame{table, now});
  if (write.kind == Kind::archive || write.kind == Kind::discard) live.erase(write.id);
}

void MemoryStore::add_guests(const std::vector<core::Guest>& guests, core::Instant /*now*/) {
  for (const core::Guest& guest : guests) {
    players.try_emplace(guest.id, core::Profile{guest.id, guest.name});
    tokens.try_emplace(guest.token, guest.id);
  }
}

std::vector<std::optional<core::SignIn>> MemoryStore::sign_in(const std::vector<core::TokenHash>& hashes,
                                                              core::Instant now) {
  std::vector<std::optional<core::SignIn>> answers;
  for (const core::TokenHash& hash : hashes) {
    const auto token = tokens.find(hash);
    answers.push_back(token == tokens.end() ? std::nullopt : std::optional(core::SignIn{players.at(token->second)}));
    if (answers.back() && token_expiries.contains(hash)) answers.back()->expired = token_expiries.at(hash) <= now;
  }
  return answers;
}

std::optional<core::Account> MemoryStore::find_account(const std::string& username_key) {
  const auto found = accounts.find(username_key);
  return found == accounts.end() ? std::nullopt : std::optional(found->second);
}

core::Registration MemoryStore::add_account(const core::Account& account) {
  const auto clashes = [&](const auto& entry) {
    return (entry.first == account.username_key) != (entry.second.player == account.player);
  };
  const auto resembles = [&](const auto& entry) {
    return entry.second.player != account.player &&
           skeleton_of(entry.second.username).resembles(skeleton_of(account.username));
  };
  if (!players.contains(account.player) || std::ranges::any_of(accounts, clashes)) return core::Registration::taken;
  if (std::ranges::any_of(accounts, resembles)) return core::Registration::alike;
  accounts[account.username_key] = account;
  players.at(account.player).username = account.username;
  players.at(account.player).kind = core::PlayerKind::account;
  return core::Registration::added;
}

bool MemoryStore::still_holds(const core::Account& account) const {
  const auto found = accounts.find(account.username_key);
  return found != accounts.end() && found->second.player == account.player &&
         found->second.password_hash == account.password_hash;
}

void MemoryStore::add_token(const core::Account& account, const core::TokenHash& token, core::Instant /*now*/) {
  if (still_holds(account)) tokens[token] = account.player;
}

std::vector<core::Profile> MemoryStore::obtain_external(const std::vector<core::ExternalPlayer>& people,
                                                        core::Instant /*now*/) {
  std::vector<core::Profile> profiles;
  for (const auto& [external_id, name, new_id] : people) {
    const core::PlayerId id = find_external(external_id).value_or(new_id);
    players.try_emplace(
        id,
        core::Profile{
            .id = id, .name = core::unnamed_player, .kind = core::PlayerKind::external, .external_id = external_id});
    if (!name.empty()) players.at(id).name = name;
    profiles.push_back(players.at(id));
  }
  return profiles;
}

std::optional<core::PlayerId> MemoryStore::find_external(const std::string& external_id) {
  for (const auto& [id, player] : players) {
    if (player.external_id == external_id) return id;
  }
  return std::nullopt;
}

void MemoryStore::add_expiring_tokens(const std::vector<core::ExpiringToken>& added, core::Instant /*now*/) {
  for (const auto& [hash, player, expires_at] : added) {
    if (!players.contains(player)) continue;
    tokens[hash] = player;
    token_expiries[hash] = expires_at;
  }
}

std::vector<core::TokenHash> MemoryStore::valid_tokens(const core::PlayerId& player) {
  std::vector<core::TokenHash> valid;
  for (const auto& [token, owner] : tokens) {
    if (owner == player && !players.at(player).banned) valid.push_back(token);
  }
  return valid;
}

void MemoryStore::revoke_tokens(const core::PlayerId& player, core::Instant /*now*/) {
  std::erase_if(tokens, [&](const auto& token) { return token.second == player; });
}

bool MemoryStore::change_password(const core::Account& account, const std::string& new_hash,
                                  const core::TokenHash& kept, core::Instant /*now*/) {
  if (!still_holds(account)) return false;
  accounts.at(account.username_key).password_hash = new_hash;
  std::erase_if(tokens, [&](const auto& token) { return token.second == account.player && token.first != kept; });
  return true;
}

void MemoryStore::rename(const core::PlayerId& player, const std::string& name, core::Instant /*now*/) {
  if (players.contains(player)) players.at(player).name = name;
}

void MemoryStore::revoke_token(const core::TokenHash& token) { tokens.erase(token); }

void MemoryStore::delete_player(const core::PlayerId& player) {
  players.erase(player);
  std::erase_if(tokens, [&](const auto& token) { return token.second == player; });
  std::erase_if(accounts, [&](const auto& account) { return account.second.player == player; });
  std::vector<core::TableId> played;
  std::erase_if(seat_results, [&](const auto& result) {
    if (result.second.player == player) played.push_back(result.first.first);
    return result.second.player == player;
  });
  for (const core::TableId& table : played) {
    if (!has_results(table)) archive.erase(table);
  }
}

std::vector<core::PlayerId> MemoryStore::answer_roll_call(const std::vector<core::PlayerId>& guests,
                                                          core::Instant /*called_at*/) {
  std::vector<core::PlayerId> gone = guests;
  std::erase_if(gone, [this](const core::PlayerId& id) { return players.contains(id); });
  return gone;
}

bool MemoryStore::has_results(const core::TableId& table) const {
  const auto first = seat_results.lower_bound({table, 0});
  return first != seat_results.end() && first->first.first == table;
}

std::optional<core::Totals> MemoryStore::totals(const core::PlayerId& player, const std::string& game) {
  if (!players.contains(player)) return std::nullopt;
  core::Totals totals;
  for (const auto& [key, result] : seat_results) {
    if (result.player != player || result.game != game || !result.ranked || !result.won) continue;
    ++totals.games;
    ++(*result.won ? totals.wins : totals.losses);
  }
  return totals;
}

std::optional<core::Page<core::LeaderboardEntry>> MemoryStore::leaderboard(const std::string& game,
                                                                           const core::PageRequest& page) {
  std::vector<core::LeaderboardEntry> entries;
  for (const auto& [id, player] : players) {
    if (player.kind == core::PlayerKind::guest || player.banned) continue;
    core::LeaderboardEntry entry{.player = id, .name = player.name, .username = player.username};
    int games_to_end = 0;
    for (const auto& [key, result] : seat_results) {
      if (result.player != id || result.game != game || !result.ranked || !result.won) continue;
      const bool to_end = result.played_to_end || result.won_played_out.has_value();
      if (!to_end && !from_name<LeaveReason>(result.reason)) continue;
      games_to_end += to_end ? 1 : 0;
      entry.games += 1;
      entry.wins += result.won_played_out.value_or(*result.won) ? 1 : 0;
    }
    if (games_to_end < 10) continue;
    entry.rating = wilson_bound(static_cast<double>(entry.wins), static_cast<double>(entry.games));
    entries.push_back(entry);
  }
  std::ranges::sort(entries, std::greater(), [](const auto& entry) { return std::tie(entry.rating, entry.player); });
  for (auto& entry : entries) {
    entry.rank = 1 + std::ranges::count_if(entries, [&](const auto& other) { return other.rating > entry.rating; });
  }
  return page_of(entries, 'L', page);
}

std::optional<core::Page<core::HistoryEntry>> MemoryStore::history(const core::PlayerId& player,
                                                                   const std::optional<std::string>& game,
                                                                   const core::PageRequest& page) {
  std::vector<core::HistoryEntry> entries;
  for (const auto& [key, result] : seat_results) {
    if (result.player != player || game.value_or(result.game) != result.game) continue;
    core::HistoryEntry& entry = entries.emplace_back(
        core::HistoryEntry{key.first, result, archive.contains(key.first), logged_opponents(key.first, result.seat)});
    for (const core::LoggedResult& logged : result_log) {
      if (logged.result.table != entry.table || !logged.result.tournament) continue;
      entry.tournament = logged.result.tournament->tournament;
      entry.round = logged.result.tournament->round;
    }
    if (entry.has_replay && entry.opponents.size() + 1 < result.seats)
      entry.header = archive.at(key.first).table.header;
  }
  std::ranges::sort(entries, std::greater(), [](const auto& entry) { return std::tie(entry.result.at, entry.table); });
  return page_of(entries, 'H', page);
}

std::vector<core::Opponent> MemoryStore::logged_opponents(const core::TableId& table, Seat own) const {
  std::vector<core::Opponent> opponents;
  const auto logged = std::ranges::find(result_log, table, [](const auto& entry) { return entry.result.table; });
  if (logged == result_log.end()) return opponents;
  for (const core::GameResult::Standing& standing : logged->result.standings) {
    if (standing.seat == own) continue;
    core::Profile now{.name = standing.player ? "" : standing.name};
    if (standing.player && players.contains(*standing.player)) now = players.at(*standing.player);
    opponents.push_back({standing.seat, standing.player, now.name, now.username});
  }
  return opponents;
}

std::vector<core::LoggedResult> MemoryStore::results(std::int64_t after, int limit) {
  std::vector<core::LoggedResult> page;
  for (const core::LoggedResult& entry : result_log) {
    if (entry.number <= after || std::ssize(page) == limit) continue;
    for (core::GameResult::Standing& standing : page.emplace_back(entry).result.standings) {
      if (!standing.player) continue;
      const core::Profile person = players.contains(*standing.player) ? players.at(*standing.player) : core::Profile();
      standing.name = person.name;
      standing.external_id = person.external_id;
    }
  }
  return page;
}

core::FoundTable MemoryStore::find_table(const core::TableId& table) {
  const auto found = archive.find(table);
  if (found == archive.end()) return {};
  core::ArchivedGame game = found->second;
  for (auto result = seat_results.lower_bound({table, 0}); result != seat_results.end() && result->first.first == table;
       ++result) {
    const core::Profile& player = players.at(result->second.player);
    game.names[player.id] = player.name;
    if (player.username) game.usernames[player.id] = *player.username;
  }
  return game;
}

}  // namespace weiqian::test
