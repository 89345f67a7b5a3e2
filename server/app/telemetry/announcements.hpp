#pragma once

// What the log says of a start and of a reload.

#include "server/app/reloader.hpp"
#include "server/app/telemetry/log.hpp"
#include "server/net/io/submitter.hpp"
#include "server/upkeep/rulesets/ruleset_offer.hpp"

namespace weiqian::app {

void log_skipped_files(Log& log, const FiledRulesets& filed);
void log_rulesets(Log& log, const upkeep::RulesetOffer& offer);
/// `batching` is the way in use, which may not be the one asked for.
void log_start(Log& log, const Config& config, const upkeep::RulesetOffer& offer, net::Batching batching);
/// Whatever the log's level, since whoever sent the signal is looking for these lines. The new level holds afterwards.
void log_reload(Log& log, const Reloader::Reload& reload, const upkeep::RulesetOffer& offer);

}  // namespace weiqian::app
