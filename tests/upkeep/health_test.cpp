#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "server/app/config/quantities.hpp"
#include "server/upkeep/health/proxy_watch.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::upkeep {
namespace {

using namespace std::chrono_literals;
using app::parse_age;
using app::parse_duration;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

constexpr core::Instant some_noon = std::chrono::sys_days(2027y / 2 / 6) + 12h;

TEST(Warnings, ADiskIsLowUnderATenthWithinBounds) {
  const auto is_low = [](std::uint64_t free_mib, std::uint64_t total_mib) {
    return !room_warnings({.disk = Room{free_mib << 20U, total_mib << 20U}}).empty();
  };
  for (const auto& [least_mib, total_mib] : {std::pair(256U, 500U), {1000U, 10'000U}, {2048U, 1'000'000U}}) {
    EXPECT_FALSE(is_low(least_mib, total_mib));
    EXPECT_TRUE(is_low(least_mib - 1, total_mib));
  }
  EXPECT_THAT(
      room_warnings({.memory = Room{99, 1000}, .backup_disk = Room{5U << 20U, 3U << 30U}}),
      ElementsAre(FieldsAre("backup_disk_low", HasSubstr("only 5 MB of 3.2 GB")), Field(&Warning::code, "memory_low")));
  EXPECT_THAT(room_warnings({}), IsEmpty());
}

TEST(Warnings, AClockIsOffInEitherDirection) {
  EXPECT_EQ(clock_warning(-29s), std::nullopt);
  EXPECT_THAT(clock_warning(-5min), Optional(Field(&Warning::advice, HasSubstr("5 minutes behind"))));
  EXPECT_THAT(clock_warning(8h), Optional(Field(&Warning::advice, HasSubstr("8 hours ahead"))));
}

TEST(Warnings, ABackupIsOldAfterTwoIntervalsOrElseAWeek) {
  const core::BackupStatus status{.last_good = core::Backup{.taken_at = some_noon}};
  EXPECT_EQ(backup_state(status, 24h, some_noon + 48h), BackupState::good);
  EXPECT_EQ(backup_state(status, 24h, some_noon + 49h), BackupState::old);
  EXPECT_EQ(backup_state(status, 0h, some_noon + 7 * 24h), BackupState::good);
  EXPECT_EQ(backup_state(status, 0h, some_noon + 8 * 24h), BackupState::old);
}

TEST(Host, MemoryIsTheTighterOfTheControlGroupsAndTheMachines) {
  const std::filesystem::path root = testing::TempDir() + "weiqian-host-" + std::to_string(getpid());
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  const std::string group = "sys/fs/cgroup/system.slice/weiqian.service/";
  EXPECT_FALSE(memory_room(root).has_value());
  write("proc/self/cgroup", "0::/system.slice/weiqian.service\n");
  write(group + "memory.max", "10000\n");
  write(group + "memory.current", "9000\n");
  write(group + "memory.stat", "anon 4000\nfile 5000\ninactive_file 3000\nactive_file 1000\n");
  EXPECT_THAT(memory_room(root), Optional(FieldsAre(5000, 10'000)));
  write("proc/meminfo", "MemTotal:     100 kB\nMemFree:   1 kB\nMemAvailable:    50 kB\n");
  EXPECT_THAT(memory_room(root), Optional(FieldsAre(5000, 10'000)));
  write(group + "memory.max", "max\n");
  EXPECT_THAT(memory_room(root), Optional(FieldsAre(51'200, 102'400)));
  std::filesystem::remove_all(root);
}

TEST(RecentRefusals, CountsAnHourAndLeavesOutTimeouts) {
  RecentRefusals recent;
  recent.limited({.setting = "guest-rate"}, some_noon);
  recent.limited({.setting = "guest-rate"}, some_noon + 30min);
  recent.limited({.setting = "ping-timeout"}, some_noon);
  EXPECT_THAT(recent.in_last_hour(some_noon + 59min),
              ElementsAre(FieldsAre("limit", "guest-rate", 2, some_noon + 30min)));
  EXPECT_THAT(recent.in_last_hour(some_noon + 61min), ElementsAre(Field(&RefusalCount::count, 1)));
  EXPECT_THAT(recent.in_last_hour(some_noon + 91min), IsEmpty());
}

TEST(ProxyWatch, AHallBehindOnePublicAddressIsNoFault) {
  for (const auto& [address, suspect] :
       {std::pair("203.0.113.7", false), {"2001:db8::/64", false}, {"172.29.80.1", true}, {"::/64", true}}) {
    ProxyWatch watch;
    for (int phones = 0; phones < 1000; ++phones) watch.saw(address, false);
    EXPECT_EQ(watch.only_address().has_value(), suspect) << address;
  }
}

TEST(Quantities, OnlyAnAgeTakesMonthsAndYears) {
  EXPECT_EQ(parse_age("6mo"), 180 * 24h);
  EXPECT_EQ(parse_age("1Y 2 weeks"), 379 * 24h);
  EXPECT_EQ(parse_age("6m"), 6min);
  EXPECT_EQ(parse_age("101y"), std::nullopt);
  EXPECT_EQ(parse_duration("6mo"), std::nullopt);
}

}  // namespace
}  // namespace weiqian::upkeep
