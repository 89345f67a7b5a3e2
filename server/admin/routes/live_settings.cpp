#include "server/store/admin/live_settings.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {
namespace {

using Change = std::function<void(store::Admin&)>;
using Describe = std::string (*)(store::Admin&);

std::string words_text(store::Admin& admin) { return ObjectText().add("words", store::forbidden_words(admin)).take(); }
std::string door_text(store::Admin& admin) { return ObjectText().add("open", store::door_is_open(admin)).take(); }
std::string notice_text(store::Admin& admin) { return ObjectText().add("text", store::pinned_notice(admin)).take(); }

/// Makes the change, if there is one, and says how things then stand, if there is a way to.
Answer answer_after(Call& call, Facilities& facilities, Describe describe, Change change = {}) {
  const auto work = [describe, change = std::move(change)](store::Admin& admin) {
    if (change) change(admin);
    return describe != nullptr ? describe(admin) : std::string();
  };
  const std::string fields = co_await facilities.ask(call, work);
  co_return fields.empty() ? api::empty_response() : api::json_response(fields);
}

std::string notice_given(const Call& call) {
  const Json body = call.body();
  api::check_known_fields(body, {"text"});
  return std::string(net::trimmed(Fields(body).text("text")));
}

}  // namespace

Answer list_words(Call& call, Facilities& facilities) { return answer_after(call, facilities, words_text); }

Answer add_words(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"words"});
  const Fields fields(body);
  std::vector<std::string> words;
  for (const Json& word : fields.array("words")) {
    if (!word.is_string()) Fields::refuse("words[" + std::to_string(words.size()) + "]", "must be a string");
    words.push_back(word.get<std::string>());
  }
  return answer_after(call, facilities, words_text,
                      [words](store::Admin& admin) { store::forbid_words(admin, words); });
}

Answer remove_word(Call& call, Facilities& facilities) {
  return answer_after(call, facilities, words_text,
                      [word = call.parameter("word")](store::Admin& admin) { store::allow_words(admin, {word}); });
}

Answer show_door(Call& call, Facilities& facilities) { return answer_after(call, facilities, door_text); }

Answer put_door(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"open"});
  return answer_after(call, facilities, door_text,
                      [open = Fields(body).boolean("open")](store::Admin& admin) { store::set_door(admin, open); });
}

Answer show_notice(Call& call, Facilities& facilities) { return answer_after(call, facilities, notice_text); }

Answer put_notice(Call& call, Facilities& facilities) {
  return answer_after(call, facilities, notice_text,
                      [text = notice_given(call)](store::Admin& admin) { store::pin_notice(admin, text); });
}

Answer delete_notice(Call& call, Facilities& facilities) {
  return answer_after(call, facilities, nullptr, [](store::Admin& admin) { store::pin_notice(admin, std::nullopt); });
}

Answer broadcast_notice(Call& call, Facilities& facilities) {
  const core::Instant now = call.services.context.timeline.wall();
  return answer_after(call, facilities, nullptr,
                      [text = notice_given(call), now](store::Admin& admin) { store::send_notice(admin, text, now); });
}

}  // namespace weiqian::admin
