#include "server/app/telemetry/refusal_log.hpp"

#include <fmt/core.h>

#include <utility>

#include "server/upkeep/health/recent_refusals.hpp"

namespace weiqian::app {

void RefusalLog::limited(const core::LimitReached& limit) {
  const Level level = upkeep::is_routine(limit) ? Level::info : Level::warning;
  const std::string title = fmt::format("limit reached: {}", limit.setting);
  if (!admit(title, level, limit.address)) return;
  write(level,
        limit.advice.empty() ? fmt::format("{}; to allow more, raise --{}", title, limit.setting)
                             : fmt::format("{}; {}", title, limit.advice),
        limit.address, limit.name);
}

void RefusalLog::denied(const core::Denial& denial) {
  constexpr std::array causes{"wrong password",           "unknown username", "banned player",
                              "unknown or revoked token", "wrong code",       "bad JWT"};
  const std::string title = fmt::format("denied: {}", causes.at(static_cast<std::size_t>(denial.cause)));
  if (admit(title, Level::info, denial.address)) write(Level::info, title, denial.address, denial.name);
}

void RefusalLog::unavailable(std::string_view cause, std::string_view address) {
  const std::string title = fmt::format("unavailable: {}", cause);
  if (admit(title, Level::info, address)) write(Level::info, title, address);
}

bool RefusalLog::admit(const std::string& title, Level level, std::string_view address) {
  Kind& kind = kinds_[title];
  kind.level = level;
  if (const auto seen = kind.left_out.find(address); seen != kind.left_out.end()) {
    ++seen->second;
  } else if (kind.left_out.size() >= max_addresses) {
    ++kind.left_out_elsewhere;
  } else {
    kind.left_out.emplace(address, 0);
    return true;
  }
  return false;
}

void RefusalLog::tick(Duration elapsed) {
  elapsed_ += elapsed;
  if (elapsed_ >= period) flush();
}

void RefusalLog::flush() {
  elapsed_ = {};
  for (const auto& [title, kind] : std::exchange(kinds_, {})) {
    for (const auto& [address, count] : kind.left_out) {
      if (count > 0) write(kind.level, fmt::format("{}; {} more in the last minute", title, count), address);
    }
    if (kind.left_out_elsewhere == 0) continue;
    write(kind.level,
          fmt::format("{}; {} more in the last minute, from other addresses", title, kind.left_out_elsewhere));
  }
}

void RefusalLog::write(Level level, const std::string& message, std::string_view address, std::string_view name) const {
  sink_({.level = level, .message = message, .address = show_addresses_ ? address : "", .name = name});
}

}  // namespace weiqian::app
