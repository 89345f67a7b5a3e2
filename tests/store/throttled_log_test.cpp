#include <gtest/gtest.h>

#include <vector>

#include "server/store/log.hpp"

namespace weiqian::store {
namespace {

class ThrottledLogTest : public ::testing::Test {
 protected:
  void fail_at(int second, const std::string& message) {
    log.error(message, ThrottledLog::Clock::time_point(std::chrono::seconds(second)));
  }

  std::vector<std::string> lines;
  ThrottledLog log{[this](const core::LogEntry& entry) { lines.emplace_back(entry.message); }};
};

TEST_F(ThrottledLogTest, ALastingFaultIsLoggedEveryTenSeconds) {
  for (int second = 0; second <= 20; ++second) fail_at(second, "denied");
  EXPECT_EQ(lines.size(), 3);
}

TEST_F(ThrottledLogTest, ANewCauseIsLoggedAtOnce) {
  for (const char* message : {"denied", "deadlock", "denied", "deadlock"}) fail_at(0, message);
  EXPECT_EQ(lines, (std::vector<std::string>{"denied", "deadlock"}));
}

TEST_F(ThrottledLogTest, MessagesThatAlwaysDifferDoNotFloodTheLog) {
  for (int process = 0; process < 100; ++process) fail_at(0, "blocked by process " + std::to_string(process));
  EXPECT_EQ(lines.size(), 5);
}

}  // namespace
}  // namespace weiqian::store
