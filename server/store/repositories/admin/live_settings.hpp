#pragma once

#include "server/core/storage/live_settings.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// The rows of `live_settings`. One that is absent has its default.
namespace live_setting {
inline constexpr const char* pinned_notice = "pinned_notice";
inline constexpr const char* door_closed = "door_closed";
}  // namespace live_setting

std::optional<std::string> read_live_setting(Database& database, const char* name);
/// In the caller's transaction. Nothing removes it. False if that changed nothing.
bool write_live_setting(Database& database, const char* name, const std::optional<std::string>& value);

/// As they were typed, in order.
std::vector<std::string> read_forbidden_words(Database& database);
core::LiveSettings read_live_settings(Database& database);

}  // namespace weiqian::store
