#pragma once

#include <gmock/gmock.h>

#include <mutex>

#include "server/store/admin/backups.hpp"
#include "server/store/admin/live_settings.hpp"
#include "server/store/admin/maintenance.hpp"
#include "server/store/admin/people.hpp"
#include "server/store/admin/pruning.hpp"
#include "server/store/admin/tables.hpp"
#include "server/store/sql/postgres.hpp"
#include "server/store/sql/sqlite.hpp"
#include "server/store/sql_store.hpp"

namespace weiqian::store::testing {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Kind = core::TableWrite::Kind;
using Texts = std::vector<std::string>;

inline constexpr core::Instant noon{Duration(1'800'000'000'000)};

/// A ranked game of Weiqian that was played to its end.
core::SeatResult result_of(Seat seat, const core::PlayerId& player, bool won);
core::TableWrite opened(const core::TableId& table, const std::string& moves = "", const std::string& rules = "rules");
core::TableWrite moved(const core::TableId& table, std::size_t from, const std::string& moves, core::Epoch epoch = 1);
core::TableWrite archived(const core::TableId& table, std::vector<core::SeatResult> results,
                          const std::string& rules = "rules");

/// The archive of a game of two people and a bot, with its results of both kinds.
core::TableWrite ann_beats_bob(const core::TableId& table);

/// Follows the cursors to the end, two entries at a time.
template <typename Fetch, typename Show>
Texts all_pages(const Fetch& fetch, const Show& show) {
  Texts shown;
  core::PageRequest request{.limit = 2};
  do {
    const auto page = fetch(request).value();
    EXPECT_TRUE(!request.cursor || !page.entries.empty()) << "a cursor led to an empty page";
    for (const auto& entry : page.entries) shown.push_back(show(entry));
    request.cursor = page.next;
  } while (request.cursor);
  return shown;
}
/// Each as "RANK PLAYER WINS/GAMES RATING".
Texts leaders(core::QueryStore& store);
/// Each as "TABLE EPOCH MOVES".
Texts reopened(core::TableStore& store);
/// Those of the whole result log, in order.
Texts logged_tables(core::QueryStore& store);

/// Waits for up to a minute.
bool eventually(const std::function<bool()>& condition);
/// The message of the StoreError that `action` throws.
std::string refusal_of(const std::function<void()>& action);
/// Runs `work` on `count` threads at once, giving each its number.
void in_parallel(int count, const std::function<void(int)>& work);

/// An installation with nothing in it, not even tables. Each test runs on both databases.
class BlankTest : public ::testing::TestWithParam<Dialect> {
 public:
  BlankTest();
  ~BlankTest() override;

 protected:
  static bool on_postgres() { return GetParam() == Dialect::postgresql; }
  /// With the settings of a server's own connections.
  std::unique_ptr<Database> connect();
  /// Each row of the answer, with spaces between its cells.
  Texts ask(const std::string& query);
  void execute(const std::string& script);
  Texts logged();

  Options options;
  std::unique_ptr<Database> database;

 private:
  std::mutex mutex_;
  Texts log_;
  std::optional<SqliteFile> file_;
  std::optional<PostgresLink> link_;
};

/// A migrated installation with the guests `ann` and `bob`. A guest's name is "Guest ID", and their token "hash-ID".
class StoreTest : public BlankTest {
 protected:
  StoreTest();

  void add_guest(const core::PlayerId& id);
  void add_account(const core::PlayerId& id);
  /// Stores games that `result`'s player played alone, each a second after the last.
  void play(int games, core::SeatResult result);
  std::optional<core::Profile> profile_of(const core::TokenHash& token, core::Instant now = noon);
  core::Totals totals_of(const core::PlayerId& id) { return store.totals(id, "weiqian").value(); }
  std::optional<core::ArchivedGame> replay_of(const core::TableId& table);
  void expect_totals_to_match_results();

  SqlStore store{connect(), options.log};
  Admin admin{options};

 private:
  int games_played_ = 0;
};

}  // namespace weiqian::store::testing
