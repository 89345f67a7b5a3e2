#include "tests/store/contract/contract.hpp"

#include <fmt/format.h>

#include "server/store/backend.hpp"
#include "tests/simulation/storage/cluster_store.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {
namespace {

class RealSubject final : public Subject {
 public:
  RealSubject(bool postgres, const Texts& urls) {
    Options options{.data_directory = folder_, .database_timeout = 60s, .lease = 1h};
    options.log = [](const core::LogEntry& entry) { EXPECT_NE(entry.level, Level::error) << entry.message; };
    if (postgres) {
      options.database = postgres_url();
      PostgresLink link(options.database, options.log);
      PostgresDatabase(link, {.connect_timeout = 60s}).run_script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    }
    for (const std::string& url : urls) {
      options.public_url = url;
      backends_.push_back(open_backend(options, [](const core::ControlEvent&) {}));
      stores_.push_back(backends_.back()->make_store(core::Lane::journal));
    }
  }
  ~RealSubject() override {
    stores_.clear();
    backends_.clear();
    std::filesystem::remove_all(folder_);
  }

  core::Stores node(std::size_t number) override { return stores_.at(number)->stores(); }
  void settle() override {
    ASSERT_TRUE(eventually([&] { return backends_.front()->status().spool_entries == 0; }));
  }

 private:
  std::filesystem::path folder_ = make_temporary_folder();
  std::vector<std::unique_ptr<Backend>> backends_;
  std::vector<std::unique_ptr<SqlStore>> stores_;
};

class FakeSubject final : public Subject {
 public:
  core::Stores node(std::size_t /*number*/) override { return store_.stores(); }

 private:
  test::MemoryStore store_;
};

class FakeClusterSubject final : public Subject {
 public:
  core::Stores node(std::size_t number) override {
    store_.caller = &members_.at(number);
    return store_.stores();
  }

 private:
  static constexpr auto ignore = [](const auto& /*anything*/) {};

  simulation::Simulator simulator_{1};
  std::vector<simulation::Member> members_{{1, "ws://0"}, {2, "ws://1"}};
  simulation::MemoryCluster store_{simulator_, {ignore, ignore, ignore}};
};

std::unique_ptr<Subject> make_subject(const std::string& name) {
  if (name == "fake") return std::make_unique<FakeSubject>();
  if (name == "fake_cluster") return std::make_unique<FakeClusterSubject>();
  return std::make_unique<RealSubject>(name != "sqlite", name == "cluster" ? Texts{"ws://0", "ws://1"} : Texts{""});
}

std::string subject_name(const ::testing::TestParamInfo<std::string>& tested) { return tested.param; }

using ::testing::Values;
INSTANTIATE_TEST_SUITE_P(, StoreContract, Values("sqlite", "spool", "cluster", "fake", "fake_cluster"), subject_name);
INSTANTIATE_TEST_SUITE_P(, StandaloneContract, Values("sqlite", "spool", "fake"), subject_name);
INSTANTIATE_TEST_SUITE_P(, ClusterContract, Values("cluster", "fake_cluster"), subject_name);
INSTANTIATE_TEST_SUITE_P(, TournamentContract, Values("sqlite", "spool", "cluster", "fake", "fake_cluster"),
                         subject_name);
INSTANTIATE_TEST_SUITE_P(, OpenerContract, Values("cluster", "fake_cluster"), subject_name);

}  // namespace

StoreContract::StoreContract() : subject_(make_subject(GetParam())) {
  add_guest("ann");
  add_guest("bob");
}

void StoreContract::add_account(const core::PlayerId& id) {
  add_guest(id);
  ASSERT_EQ(players().add_account({id, "User-" + id, "user-" + id, "password of " + id}), core::Registration::added);
}

void StoreContract::write(const std::vector<core::TableWrite>& writes) {
  std::map<core::TableId, core::TableWrite> openings;
  for (const core::TableWrite& each : writes) openings.emplace(each.id, opened(each.id));
  for (const auto& [id, opening] : openings) tables().write({opening}, noon);
  EXPECT_THAT(tables().write(writes, noon).fenced, IsEmpty());
  subject_->settle();
}

void StoreContract::play(int games, core::SeatResult result) {
  std::vector<core::TableWrite> writes;
  for (int game = 0; game < games; ++game) {
    result.at = noon + std::chrono::seconds(++games_played_);
    writes.push_back(archived(fmt::format("t{}", games_played_), {result}));
  }
  write(writes);
}

std::optional<core::Profile> StoreContract::profile_of(const core::TokenHash& token) {
  const auto answer = players().sign_in({token}, noon).at(0);
  return answer ? std::optional(answer->profile) : std::nullopt;
}

}  // namespace weiqian::store::testing
