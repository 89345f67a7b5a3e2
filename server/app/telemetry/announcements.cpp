#include "server/app/telemetry/announcements.hpp"

#include <fmt/format.h>

namespace weiqian::app {

void log_skipped_files(Log& log, const FiledRulesets& filed) {
  for (const auto& file : filed.skipped) log.write(LogLevel::warning, skipped_file_warning(file));
}

void log_rulesets(Log& log, const upkeep::RulesetOffer& offer) {
  for (const std::string& line : offer.summary()) log.write(LogLevel::info, line);
  for (const auto& [name, cause] : offer.skipped()) {
    log.write(LogLevel::warning, fmt::format("skipped the added ruleset {} of {}: {}", name.id, name.game, cause));
  }
}

void log_start(Log& log, const Config& config, const upkeep::RulesetOffer& offer, net::Batching batching) {
  const store::Options& storage = config.storage;
  const std::string place = storage.database.empty() ? "SQLite in " + storage.data_directory.string()
                                                     : "PostgreSQL at " + store::without_password(storage.database);
  log.write(LogLevel::info, fmt::format("weiqian-server {}, storing to {}", program_version(), place));
  log_rulesets(log, offer);
  if (config.play.sandbox) log.write(LogLevel::info, "the sandbox is on: clients may script their own tables");
  if (config.no_rate_limit) log.write(LogLevel::warning, "rates and per-address limits are lifted");
  const net::Batching wanted = config.network.batching;
  const std::string reason = batching == wanted ? "" : fmt::format("{} is unavailable, so ", name_of(wanted));
  log.write(LogLevel::info, fmt::format("{}batching is {}", reason, name_of(batching)));
}

void log_reload(Log& log, const Reloader::Reload& reload, const upkeep::RulesetOffer& offer) {
  const auto& [taken, need_restart] = reload.changes;
  log.set_level(LogLevel::info);
  log_skipped_files(log, reload.rulesets);
  log_rulesets(log, offer);
  log.write(LogLevel::info, fmt::format("reloaded: {} rulesets; {}{}", offer.registry().rulesets().size(),
                                        taken.empty() ? "no setting changed" : "changed ", fmt::join(taken, ", ")));
  if (!need_restart.empty()) {
    log.write(LogLevel::warning, fmt::format("only a restart changes {}", fmt::join(need_restart, ", ")));
  }
  log.set_level(reload.config.log_level);
}

}  // namespace weiqian::app
