#pragma once

// The handlers that route_table.hpp lists. Each returns its response or throws a Refusal.

#include "server/admin/facilities.hpp"

namespace weiqian::admin {

using api::Answer;
using api::Call;

// audit.cpp
Answer show_own_key(Call& call, Facilities& facilities);
Answer list_audit_entries(Call& call, Facilities& facilities);

// people.cpp
Answer list_people(Call& call, Facilities& facilities);
Answer list_bans(Call& call, Facilities& facilities);
Answer show_person(Call& call, Facilities& facilities);
Answer rename_person(Call& call, Facilities& facilities);
Answer ban_person(Call& call, Facilities& facilities);
Answer unban_person(Call& call, Facilities& facilities);
Answer reset_persons_password(Call& call, Facilities& facilities);

// tables.cpp
Answer list_live_tables(Call& call, Facilities& facilities);
Answer show_live_table(Call& call, Facilities& facilities);
Answer start_live_table(Call& call, Facilities& facilities);
Answer end_live_table(Call& call, Facilities& facilities);

// live_settings.cpp
Answer list_words(Call& call, Facilities& facilities);
Answer add_words(Call& call, Facilities& facilities);
Answer remove_word(Call& call, Facilities& facilities);
Answer show_door(Call& call, Facilities& facilities);
Answer put_door(Call& call, Facilities& facilities);
Answer show_notice(Call& call, Facilities& facilities);
Answer put_notice(Call& call, Facilities& facilities);
Answer delete_notice(Call& call, Facilities& facilities);
Answer broadcast_notice(Call& call, Facilities& facilities);

// health.cpp
Answer show_health(Call& call, Facilities& facilities);

// backups.cpp
Answer list_backups(Call& call, Facilities& facilities);
Answer take_backup(Call& call, Facilities& facilities);
Answer download_backup(Call& call, Facilities& facilities);

// rulesets.cpp
Answer list_rulesets(Call& call, Facilities& facilities);
Answer check_ruleset(Call& call, Facilities& facilities);
Answer add_ruleset(Call& call, Facilities& facilities);
Answer remove_ruleset(Call& call, Facilities& facilities);
Answer choose_default_ruleset(Call& call, Facilities& facilities);

// keys.cpp
Answer list_keys(Call& call, Facilities& facilities);
Answer create_key(Call& call, Facilities& facilities);
Answer revoke_key(Call& call, Facilities& facilities);

// webhooks.cpp
Answer list_failed_webhooks(Call& call, Facilities& facilities);
Answer resend_failed_webhooks(Call& call, Facilities& facilities);

}  // namespace weiqian::admin
