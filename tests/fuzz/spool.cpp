// All that a restart reads from the spool or the database. An input's first byte says what the rest is:
//
//   p   a result batch, which is stored and then looked up
//   l   a row of the move log, which is folded into the table `t`
//   t   a live table's header, a newline and its moves, on which the core starts
//   o   a tournament's status, a newline and its record, likewise

#include <cstdlib>

#include "games/bundled.hpp"
#include "games/kit/registry.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/results/results.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/sql/errors.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

/// Every input's transaction is rolled back, so the file stays as it was migrated.
class ScratchDatabase {
 public:
  ScratchDatabase() {
    require(mkdtemp(folder_.data()) != nullptr, "a temporary folder can be made");
    file_ = store::open_sqlite(folder_ + "/" + store::spool_file);
    database_.emplace(*file_);
  }
  ~ScratchDatabase() { std::filesystem::remove_all(folder_); }

  static store::Database& get() {
    static ScratchDatabase scratch;
    return *scratch.database_;
  }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "weiqian-fuzz-XXXXXX";
  std::unique_ptr<store::SqliteFile> file_;
  std::optional<store::SqliteDatabase> database_;
};

core::StoredTable stored_table(std::string_view header, std::string_view moves) {
  static const games::Registry registry(games::bundled());
  core::StoredTable table{.id = "t",
                          .epoch = 1,
                          .header = std::string(header),
                          .rules_source = std::make_shared<std::string>(),
                          .moves = std::string(moves)};
  for (const auto& rules : registry.rulesets()) {
    if (header.find(rules->hash()) != std::string_view::npos) table.rules_source = {rules, &rules->source()};
  }
  return table;
}

void read_batch(std::string_view bytes) {
  store::ResultBatch batch;
  try {
    batch = store::unpack_batch(bytes);
  } catch (const store::BadData&) {
    return;
  }
  const std::string packed = store::pack_batch(batch);
  require(store::pack_batch(store::unpack_batch(packed)) == packed, "a batch reads back as it was packed");

  store::Database& database = ScratchDatabase::get();
  const store::Transaction rolled_back(database);
  store::store_results(database, {&batch, 1});
  if (const auto& replay = batch.replay) {
    core::ArchivedGame game{stored_table(replay->header, replay->moves),
                            replay->ended_at,
                            {replay->leavers.begin(), replay->leavers.end()}};
    game.table.epoch = replay->epoch;
    look_up(game);
  }
}

void read_move_log(std::string_view row) {
  store::Database& database = ScratchDatabase::get();
  const store::Transaction rolled_back(database);
  const core::TableWrite table{.id = "t", .epoch = 1, .header = core::TableHeader{}};
  store::write_headers(database, store::no_node, {&table}, {});
  const auto fold = [&] {
    database.run("INSERT INTO move_log (node, entries) VALUES ($1, $2)",
                 {store::no_node, store::SqlValue::bytes(std::string(row))});
    store::MoveLog(store::no_node, [](const core::LogEntry&) {}).fold_all(database);
    require(database.run("SELECT 1 FROM move_log").empty(), "a fold empties the log");
    return store::read_live_tables(database, "FROM live_tables", {}).at(0).moves;
  };
  const std::string once = fold();
  require(fold() == once, "applying the log twice gives the same");
}

void read_live_table(std::string_view text) {
  const std::size_t end = text.find('\n');
  if (end != std::string_view::npos) restart_with(stored_table(text.substr(0, end), text.substr(end + 1)));
}

void read_tournament(std::string_view text) {
  const std::size_t end = text.find('\n');
  const auto status = from_name<core::TournamentStatus>(text.substr(0, end));
  if (!status || end == std::string_view::npos) return;
  const core::StoredTournament stored{{"cup", "ACDE2345", *status}, std::string(text.substr(end + 1))};
  core::StoredTournament written;
  try {
    written = core::write_tournament(core::read_tournament(stored));
  } catch (const Refusal&) {
    return;
  }
  require(core::write_tournament(core::read_tournament(written)).record == written.record,
          "a tournament reads back as it was written");
  restart_with(stored);
}

}  // namespace
}  // namespace weiqian::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = weiqian::fuzz::text_of(data, size);
  if (input.starts_with('p')) weiqian::fuzz::read_batch(input.substr(1));
  if (input.starts_with('l')) weiqian::fuzz::read_move_log(input.substr(1));
  if (input.starts_with('t')) weiqian::fuzz::read_live_table(input.substr(1));
  if (input.starts_with('o')) weiqian::fuzz::read_tournament(input.substr(1));
  return 0;
}
