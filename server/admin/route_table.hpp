#pragma once

// The routes that only the admin port has. The files of protocol/admin/ describe them.

#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {

struct Route {
  std::string_view method;
  std::string_view path;
  Answer (*handle)(Call&, Facilities&);
};

// clang-format off
inline constexpr auto route_table = std::to_array<Route>({
    {"GET",    "/admin/me",                              show_own_key},
    {"GET",    "/admin/audit",                           list_audit_entries},

    {"GET",    "/admin/players",                         list_people},
    {"GET",    "/admin/players/{player}",                show_person},
    {"POST",   "/admin/players/{player}/rename",         rename_person},
    {"POST",   "/admin/players/{player}/ban",            ban_person},
    {"POST",   "/admin/players/{player}/unban",          unban_person},
    {"POST",   "/admin/players/{player}/reset-password", reset_persons_password},
    {"GET",    "/admin/bans",                            list_bans},

    {"GET",    "/admin/tables",                          list_live_tables},
    {"GET",    "/admin/tables/{table}",                  show_live_table},
    {"POST",   "/admin/tables/{table}/start",            start_live_table},
    {"POST",   "/admin/tables/{table}/end",              end_live_table},

    {"GET",    "/admin/words",                           list_words},
    {"POST",   "/admin/words",                           add_words},
    {"DELETE", "/admin/words/{word}",                    remove_word},
    {"GET",    "/admin/door",                            show_door},
    {"PUT",    "/admin/door",                            put_door},
    {"GET",    "/admin/notice",                          show_notice},
    {"PUT",    "/admin/notice",                          put_notice},
    {"DELETE", "/admin/notice",                          delete_notice},
    {"POST",   "/admin/broadcast",                       broadcast_notice},

    {"GET",    "/admin/health",                          show_health},
    {"GET",    "/admin/backups",                         list_backups},
    {"POST",   "/admin/backups",                         take_backup},
    {"GET",    "/admin/backups/{backup}",                download_backup},

    {"GET",    "/admin/rulesets",                        list_rulesets},
    {"POST",   "/admin/rulesets",                        add_ruleset},
    {"POST",   "/admin/rulesets/check",                  check_ruleset},
    {"DELETE", "/admin/rulesets/{game}/{ruleset}",       remove_ruleset},
    {"PUT",    "/admin/default-rulesets/{game}",         choose_default_ruleset},

    {"GET",    "/admin/keys",                            list_keys},
    {"POST",   "/admin/keys",                            create_key},
    {"DELETE", "/admin/keys/{name}",                     revoke_key},
    {"GET",    "/admin/webhooks",                        list_failed_webhooks},
    {"POST",   "/admin/webhooks/resend",                 resend_failed_webhooks},
});
// clang-format on

}  // namespace weiqian::admin
