// Preloaded into a server, this moves its system clock by the seconds that the symbolic link WALL_CLOCK_OFFSET names.
// libfaketime will not do: it also moves timerfd deadlines, so that Asio's timers stop.

#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" [[gnu::visibility("default")]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const auto status = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (status != 0 || clock != CLOCK_REALTIME) return status;
  const char* const link = secure_getenv("WALL_CLOCK_OFFSET");
  std::array<char, 32> seconds{};
  if (link != nullptr && readlink(link, seconds.data(), seconds.size() - 1) > 0) {
    time->tv_sec += std::strtol(seconds.data(), nullptr, 10);
  }
  return status;
}
