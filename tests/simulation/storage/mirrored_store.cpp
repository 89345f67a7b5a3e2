#include "tests/simulation/storage/mirrored_store.hpp"

#include <cstdlib>
#include <fstream>

#include "server/store/admin/backups.hpp"
#include "server/store/admin/maintenance.hpp"
#include "server/store/admin/people.hpp"
#include "server/store/admin/pruning.hpp"
#include "server/store/backends/forwarder.hpp"
#include "server/store/sql/schema.hpp"

namespace weiqian::simulation {
namespace {

store::Admin admin_of(const std::filesystem::path& database) {
  return store::Admin({.data_directory = database.parent_path()});
}

}  // namespace

MirroredStore::Scratch::Scratch() {
  namespace fs = std::filesystem;
  // A run makes thousands of commits, and on a disk each would wait for a sync.
  const fs::path memory = "/dev/shm";
  std::string folder = (fs::is_directory(memory) ? memory : fs::temp_directory_path()) / "weiqian-simulation-XXXXXX";
  require(mkdtemp(folder.data()) != nullptr, "a folder for SQLite can be made", folder);
  file = fs::path(folder) / "weiqian.db";
  std::ofstream{file}.flush();
}

MirroredStore::Scratch::~Scratch() { std::filesystem::remove_all(file.parent_path()); }

MirroredStore::MirroredStore(Simulator& simulator, Hooks hooks) : SingleStore(simulator, std::move(hooks)) {
  store::SqliteDatabase database(*file_);
  store::migrate(database);
  connect();
}

void MirroredStore::connect() {
  real_ = std::make_unique<store::SqlStore>(
      std::make_unique<store::SqliteDatabase>(*file_), [](const core::LogEntry& entry) {
        require(entry.level != store::Level::error, "SQLite takes every write", entry.message);
      });
}

std::vector<core::StoredTable> MirroredStore::reopen_tables() {
  connect();  // Each process begins with a store of its own.
  const std::size_t count = SingleStore::reopen_tables().size();
  return checked(real_->reopen_tables(), count);
}

std::vector<core::StoredTable> MirroredStore::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  const std::size_t count = SingleStore::wake_tables(tables).size();
  return checked(real_->wake_tables(tables), count);
}

std::vector<core::StoredTable> MirroredStore::checked(std::vector<core::StoredTable> tables, std::size_t count) {
  require(tables.size() == count, "a restart finds every table");
  const auto content = [](const core::StoredTable& of) { return std::tie(of.epoch, of.header, of.moves); };
  for (const core::StoredTable& table : tables) {
    require(content(table) == content(live.at(table.id)), "a restart finds what was written", table.id);
    simulator_.note("tables read back from SQLite");
  }
  return tables;
}

core::WriteOutcome MirroredStore::write(const std::vector<core::TableWrite>& tables, Instant now) {
  const core::WriteOutcome real = real_->write(tables, now);
  const bool delivered = real.results_delivered;
  core::WriteOutcome outcome = SingleStore::write(tables, now);
  if (delivered) outcome.deleted = real.deleted;
  for (const core::TableWrite& table : tables) {
    for (const core::SeatResult& result : table.results) {
      require(!delivered || !is_in_outbox(table.id, result.player), "SQLite says when it keeps a result back",
              table.id);
      if (!refuses_results()) check_totals(result.player, result.game);
    }
  }
  return outcome;
}

void MirroredStore::check_totals(const core::PlayerId& player, const std::string& game) {
  require(totals(player, game) == SingleStore::totals(player, game), "totals are the sum of the results", player);
  simulator_.note("totals checked at a commit");
}

void MirroredStore::refuse_results() {
  SingleStore::refuse_results();
  store::SqliteDatabase database(*file_);
  store::change(database, "CREATE TRIGGER closed BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'closed'); END");
}

std::vector<core::control::Delivered> MirroredStore::accept_results() {
  store::SqliteDatabase database(*file_);
  store::Forwarder forwarder(
      store::no_node, [](const core::ControlEvent& /*news*/) {}, [](const core::LogEntry& /*entry*/) {});
  while (forwarder.deliver_new(database, database).more) continue;
  store::change(database, "DROP TRIGGER closed");
  while (forwarder.retry_rejected(database, database).more) continue;
  for (const auto& [seat, result] : seat_results) {
    if (is_in_outbox(seat.first, result.player)) check_totals(result.player, result.game);
  }
  return SingleStore::accept_results();
}

void MirroredStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  real_->set_aside(table, epoch, cause);
  SingleStore::set_aside(table, epoch, cause);
  // As the operator would, so that no restart tries it again.
  store::SqliteDatabase database(*file_);
  store::change(database, "UPDATE set_aside_tables SET ending = 1");
}

void MirroredStore::add_guests(const std::vector<core::Guest>& guests, Instant now) {
  check_may_add_tokens();
  real_->add_guests(guests, now);
  SingleStore::add_guests(guests, now);
}

core::Registration MirroredStore::add_account(const core::Account& account) {
  real_->add_account(account);
  return SingleStore::add_account(account);
}

void MirroredStore::add_token(const core::Account& account, const core::TokenHash& token, Instant now) {
  check_may_add_tokens();
  real_->add_token(account, token, now);
  copy_tokens(account.player);
}

void MirroredStore::copy_tokens(const core::PlayerId& player) {
  SingleStore::revoke_tokens(player, simulator_.now());
  for (const core::TokenHash& token : real_->valid_tokens(player)) tokens[token] = player;
}

void MirroredStore::reset_password(const core::PlayerId& player, const std::string& hash) {
  store::Admin admin = admin_of(scratch_.file);
  store::set_password(admin, player, hash, simulator_.now());
  SingleStore::reset_password(player, hash);
  copy_tokens(player);
}

std::vector<core::PlayerId> MirroredStore::answer_roll_call(const std::vector<core::PlayerId>& guests,
                                                            Instant called_at) {
  last_roll_call_ = called_at;
  return real_->answer_roll_call(guests, called_at);
}

std::vector<core::PlayerId> MirroredStore::prune_guests(Instant seen_before) {
  // Nobody holds the directory's lock, so the command calls no roll of its own, for which it would wait in real time.
  store::Admin admin = admin_of(scratch_.file);
  store::prune_guests(admin, seen_before);
  store::SqliteDatabase database(*file_);
  std::vector<core::PlayerId> gone;
  for (const auto& [id, player] : players) {
    if (database.run("SELECT 1 FROM players WHERE id = $1", {id}).empty()) gone.push_back(id);
  }
  for (const core::PlayerId& id : gone) SingleStore::delete_player(id);
  return gone;
}

void MirroredStore::back_up() {
  store::Admin admin = admin_of(scratch_.file);
  store::back_up_to_file(admin, scratch_.file.parent_path() / "backup");
  backup_.emplace(*this);
}

void MirroredStore::restore() {
  real_.reset();
  file_.reset();
  store::Admin admin = admin_of(scratch_.file);
  store::restore(admin, scratch_.file.parent_path() / "backup");
  file_.emplace(scratch_.file);
  test::MemoryStore::operator=(*backup_);
  last_roll_call_.reset();
  connect();
  for (auto& [id, tournament] : tournaments) tournament = real_->tournaments().find_tournament(id).value();
  for (auto& [id, player] : players) player.tournament = real_->tournaments().find_profiles({id}).at(id).tournament;
}

bool MirroredStore::add_tournament(const core::StoredTournament& tournament) {
  return real_->tournaments().add_tournament(tournament) && SingleStore::add_tournament(tournament);
}

bool MirroredStore::commit_tournament(const core::TournamentWrite& write, Instant now) {
  const bool replaced = real_->tournaments().replace_tournament(write, now);
  require(replaced == SingleStore::commit_tournament(write, now), "a change rests on the latest version",
          write.tournament.heading.id);
  return replaced;
}

std::vector<core::LoggedResult> MirroredStore::tournament_results(const core::TournamentId& id, std::int64_t after) {
  return real_->tournaments().tournament_results(id, after);
}

std::map<core::TableId, core::TableTrace> MirroredStore::trace_tables(const std::vector<core::TableId>& tables) {
  return real_->tournaments().trace_tables(tables);
}

std::optional<core::Totals> MirroredStore::totals(const core::PlayerId& player, const std::string& game) {
  return real_->totals(player, game);
}

}  // namespace weiqian::simulation
