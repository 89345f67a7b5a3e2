#include "server/store/admin/live_settings.hpp"

#include <fmt/core.h>

#include <thread>

#include "protocol/json/fields.hpp"
#include "protocol/json/object_text.hpp"
#include "protocol/names/names.hpp"
#include "protocol/names/word_filter.hpp"
#include "server/store/repositories/admin/live_settings.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

constexpr std::size_t max_notice_bytes = 1000;
constexpr std::int64_t max_forbidden_words = 10'000;
constexpr std::size_t words_in_audit = 20;
constexpr Duration time_to_hear = std::chrono::seconds(2);

/// `edit` gives what it has done, if anything.
void change_live_settings(Admin& admin, const std::function<std::optional<core::Action>(Database&)>& edit) {
  Database& database = admin.main();
  Transaction transaction(database);
  database.lock(lock_key::control_events);
  const std::optional<core::Action> action = edit(database);
  if (!action) return;
  admin.audit(database, *action);
  const std::int64_t event = post_control_event(database, {ControlKind::live_settings}, wall_clock());
  transaction.commit();

  if (admin.running_servers() == 0) return;
  const auto deadline = std::chrono::steady_clock::now() + time_to_hear;
  while (!database.run("SELECT 1 FROM bulletins WHERE id = $1 AND heard = 0", {event}).empty() &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void change_live_setting(Admin& admin, const char* name, const std::optional<std::string>& value,
                         const core::Action& action) {
  change_live_settings(admin, [&](Database& database) {
    return write_live_setting(database, name, value) ? std::optional(action) : std::nullopt;
  });
}

std::optional<core::Action> words_action(const char* name, std::vector<std::string> words) {
  if (words.empty()) return std::nullopt;
  ObjectText details;
  details.add("count", words.size());
  words.resize(std::min(words.size(), words_in_audit));
  return core::Action{.name = name, .details = details.add("words", words).take()};
}

core::Action notice_action(const char* name, const std::string& text) {
  check_line(text, "text", max_notice_bytes);
  return {.name = name, .details = ObjectText().add("text", text).take()};
}

}  // namespace

void send_notice(Admin& admin, const std::string& text, core::Instant now) {
  const core::Action action = notice_action("notice_sent", text);
  Database& database = admin.main();
  Transaction transaction(database);
  post_control_event(database, {.kind = ControlKind::notice, .body = text}, now);
  admin.audit(database, action);
  transaction.commit();
}

std::optional<std::string> pinned_notice(Admin& admin) {
  return read_live_setting(admin.main(), live_setting::pinned_notice);
}

void pin_notice(Admin& admin, const std::optional<std::string>& text) {
  change_live_setting(admin, live_setting::pinned_notice, text,
                      text ? notice_action("notice_pinned", *text) : core::Action{"notice_unpinned"});
}

bool door_is_open(Admin& admin) { return !read_live_setting(admin.main(), live_setting::door_closed); }

void set_door(Admin& admin, bool open) {
  change_live_setting(admin, live_setting::door_closed, open ? std::nullopt : std::optional<std::string>("true"),
                      {open ? "door_opened" : "door_closed"});
}

std::vector<std::string> forbidden_words(Admin& admin) { return read_forbidden_words(admin.main()); }

std::size_t forbid_words(Admin& admin, const std::vector<std::string>& typed) {
  Batch words("word_key text, word text");
  for (const std::string& text : typed) {
    const std::string field = fmt::format("words[{}]", words.rows().size());
    const std::string word = clean_name(text, field);
    if (!WordFilter::can_find(word)) Fields::refuse(field, "must hold more than punctuation", word_blank);
    words.add(username_key(word), word);
  }
  std::vector<std::string> added;
  change_live_settings(admin, [&](Database& database) {
    added = database.query<Text>(words,
                                 "INSERT INTO forbidden_words (word_key, word) SELECT word_key, word FROM batch "
                                 "WHERE true ON CONFLICT DO NOTHING RETURNING word");
    if (database.query<std::int64_t>("SELECT count(*) FROM forbidden_words").at(0) > max_forbidden_words) {
      throw Refusal(too_many_words, fmt::format("the list holds {} words at most", max_forbidden_words));
    }
    return words_action("words_added", added);
  });
  return added.size();
}

std::size_t allow_words(Admin& admin, const std::vector<std::string>& typed) {
  Batch keys("id text");
  for (const std::string& text : typed) keys.add(username_key(clean_name(text, "word")));
  std::vector<std::string> removed;
  change_live_settings(admin, [&](Database& database) {
    removed = database.query<Text>(
        keys, "DELETE FROM forbidden_words WHERE word_key IN (SELECT id FROM batch) RETURNING word");
    return words_action("words_removed", removed);
  });
  return removed.size();
}

}  // namespace weiqian::store
