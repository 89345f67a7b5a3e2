#include "tests/simulation/storage/single_store.hpp"

#include <algorithm>

namespace weiqian::simulation {

std::vector<core::StoredTable> SingleStore::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  std::vector<core::StoredTable> woken = MemoryStore::wake_tables(tables);
  for (const core::StoredTable& table : woken) simulator_.note("dormant tables woken", table.id);
  return woken;
}

core::WriteOutcome SingleStore::write(const std::vector<core::TableWrite>& tables, Instant now) {
  std::ranges::for_each(tables, hooks_.before_write);
  for (const core::TableWrite& write : tables) {
    for (const core::SeatResult& result : write.results) {
      const bool is_new = players.contains(result.player) && !seat_results.contains({write.id, result.seat});
      if (refusing_ && is_new) outbox_.emplace(write.id, result.player);
    }
  }
  core::WriteOutcome outcome = MemoryStore::write(tables, now);
  outcome.results_delivered = !refusing_;
  hooks_.after_commit(tables);
  return outcome;
}

void SingleStore::check_may_add_tokens() const {
  if (simulator_.now() < denies_tokens_until) throw Denied("permission denied for table tokens");
}

void SingleStore::add_guests(const std::vector<core::Guest>& guests, Instant now) {
  check_may_add_tokens();
  MemoryStore::add_guests(guests, now);
}

void SingleStore::add_token(const core::Account& account, const core::TokenHash& token, Instant now) {
  check_may_add_tokens();
  MemoryStore::add_token(account, token, now);
}

std::vector<std::optional<core::SignIn>> SingleStore::sign_in(const std::vector<core::TokenHash>& hashes, Instant now) {
  if (simulator_.now() < denies_tokens_until) simulator_.note("sign-ins while new tokens are denied");
  return MemoryStore::sign_in(hashes, now);
}

void SingleStore::reset_password(const core::PlayerId& player, const std::string& hash) {
  for (auto& [username, account] : accounts) {
    if (account.player == player) account.password_hash = hash;
  }
  revoke_tokens(player, simulator_.now());
}

std::vector<core::control::Delivered> SingleStore::accept_results() {
  refusing_ = false;
  std::vector<core::control::Delivered> news;
  for (const auto& [table, player] : std::exchange(outbox_, {})) {
    simulator_.note("refused results stored later", table);
    news.push_back({table, {player}});
  }
  return news;
}

void SingleStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  if (aside.contains(table)) return;
  MemoryStore::set_aside(table, epoch, cause);
  if (aside.contains(table)) hooks_.after_setting_aside(table);
}

bool SingleStore::add_tournament(const core::StoredTournament& tournament) {
  if (!MemoryStore::add_tournament(tournament)) return false;
  tournament_written(tournament.heading.id);
  return true;
}

bool SingleStore::replace_tournament(const core::TournamentWrite& write, Instant now) {
  hooks_.before_tournament_write();
  if (!commit_tournament(write, now)) {
    simulator_.note("changes of a tournament that lost a race");
    return false;
  }
  tournament_written(write.tournament.heading.id);
  return true;
}

bool SingleStore::commit_tournament(const core::TournamentWrite& write, Instant now) {
  return MemoryStore::replace_tournament(write, now);
}

void SingleStore::tournament_written(const core::TournamentId& id) {
  hooks_.after_tournament_write(id);
  for (const core::TournamentId& changed : std::exchange(tournament_news, {})) {
    hooks_.tell_all(core::control::TournamentChanged{changed});
  }
}

std::vector<core::StoredTable> SingleStore::as_read(std::vector<core::StoredTable> tables) const {
  for (core::StoredTable& table : tables) {
    if (damaged.contains(table.id)) table.header = "{";
  }
  return tables;
}

}  // namespace weiqian::simulation
