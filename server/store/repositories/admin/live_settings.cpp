#include "server/store/repositories/admin/live_settings.hpp"

#include "protocol/names/word_filter.hpp"

namespace weiqian::store {

std::optional<std::string> read_live_setting(Database& database, const char* name) {
  const auto values = database.query<Text>("SELECT value FROM live_settings WHERE name = $1", {name});
  return values.empty() ? std::nullopt : std::optional(values.front());
}

bool write_live_setting(Database& database, const char* name, const std::optional<std::string>& value) {
  if (!value) return !database.run("DELETE FROM live_settings WHERE name = $1 RETURNING 1", {name}).empty();
  return !database
              .run(
                  "INSERT INTO live_settings (name, value) VALUES ($1, $2) ON CONFLICT (name) "
                  "DO UPDATE SET value = excluded.value WHERE live_settings.value <> excluded.value RETURNING 1",
                  {name, *value})
              .empty();
}

std::vector<std::string> read_forbidden_words(Database& database) {
  return database.query<Text>("SELECT word FROM forbidden_words ORDER BY word_key");
}

core::LiveSettings read_live_settings(Database& database) {
  const std::vector<std::string> words = read_forbidden_words(database);
  return {.pinned_notice = read_live_setting(database, live_setting::pinned_notice),
          .door_open = !read_live_setting(database, live_setting::door_closed),
          .forbidden_words = words.empty() ? nullptr : std::make_shared<const WordFilter>(words)};
}

}  // namespace weiqian::store
