#pragma once

#include <filesystem>

#include "server/store/sql/sqlite.hpp"
#include "server/store/sql_store.hpp"
#include "tests/simulation/storage/single_store.hpp"
#include "tests/simulation/storage/upkeep.hpp"

namespace weiqian::simulation {

/// A single server's store that also makes every write in the real SQLite store. Totals, and the tables that a restart
/// finds, come from there, and must agree with the model. The operator's commands are the real ones, and the model
/// follows what they did.
class MirroredStore final : public SingleStore, public Upkeep {
 public:
  MirroredStore(Simulator& simulator, Hooks hooks);

  std::vector<core::StoredTable> reopen_tables() override;
  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, Instant now) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;
  void add_guests(const std::vector<core::Guest>& guests, Instant now) override;
  core::Registration add_account(const core::Account& account) override;
  void add_token(const core::Account& account, const core::TokenHash& token, Instant now) override;
  std::vector<core::PlayerId> answer_roll_call(const std::vector<core::PlayerId>& guests, Instant called_at) override;
  std::optional<core::Totals> totals(const core::PlayerId& player, const std::string& game) override;
  bool add_tournament(const core::StoredTournament& tournament) override;
  std::vector<core::LoggedResult> tournament_results(const core::TournamentId& id, std::int64_t after) override;
  std::map<core::TableId, core::TableTrace> trace_tables(const std::vector<core::TableId>& tables) override;
  void refuse_results() override;
  std::vector<core::control::Delivered> accept_results() override;

  void reset_password(const core::PlayerId& player, const std::string& hash) override;
  bool has_answered(int /*process*/, Instant roll_call) const override { return last_roll_call_ == roll_call; }
  std::vector<core::PlayerId> prune_guests(Instant seen_before) override;
  void back_up() override;
  bool has_backup() const override { return backup_.has_value(); }
  void restore() override;

 private:
  bool commit_tournament(const core::TournamentWrite& write, Instant now) override;
  void connect();
  void copy_tokens(const core::PlayerId& player);
  void check_totals(const core::PlayerId& player, const std::string& game);
  /// Holds what SQLite gave against memory.
  std::vector<core::StoredTable> checked(std::vector<core::StoredTable> tables, std::size_t count);

  /// An empty file, in a folder that goes with it.
  struct Scratch {
    Scratch();
    ~Scratch();
    std::filesystem::path file;
  };

  Scratch scratch_;
  std::optional<store::SqliteFile> file_{scratch_.file};
  std::unique_ptr<store::SqlStore> real_;
  std::optional<Instant> last_roll_call_;
  std::optional<test::MemoryStore> backup_;
};

}  // namespace weiqian::simulation
