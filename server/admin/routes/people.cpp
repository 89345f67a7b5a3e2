#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/passwords.hpp"
#include "server/admin/routes/replies.hpp"
#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {
namespace {

using FindPerson = std::function<store::PlayerDetails(store::Admin&, const std::string& who, core::Instant now)>;
using FindPeople = std::function<core::Page<store::PlayerDetails>(store::Admin&)>;

std::optional<bool> is_online(const core::Services& services, const core::PlayerId& id) {
  const core::PlayerPtr player = services.control.players.find(id);
  if (player && player->connection) return true;
  return services.placement.sole_node() ? std::optional(false) : std::nullopt;
}

ObjectText person_text(const core::Services& services, const store::PlayerDetails& person) {
  constexpr auto kinds = std::to_array<std::string_view>({"guest", "account", "external"});
  std::optional<ObjectText> ban;
  if (person.banned)
    ban.emplace().add("at", time_text(person.banned_at)).add("by", person.banned_by).add("note", person.ban_note);
  std::optional<ObjectText> table;
  if (person.seated) table.emplace().add("id", person.seated->table).add("code", person.seated->code);
  ObjectText fields;
  fields.add("id", person.id).add("name", person.name).add("username", person.username);
  fields.add("external_id", person.external_id).add("kind", kinds.at(static_cast<std::size_t>(person.kind)));
  fields.add("created_at", core::format_time(person.created_at)).add("seen_at", core::format_time(person.seen_at));
  fields.add("online", is_online(services, person.id)).add("ban", ban).add("table", table);
  return fields;
}

Answer answer_with_people(Call& call, Facilities& facilities, FindPeople find) {
  const core::Page<store::PlayerDetails> page = co_await facilities.ask(call, find);
  const auto text_of = [&call](const store::PlayerDetails& person) { return person_text(call.services, person); };
  co_return api::json_response(page_text(page, text_of).take());
}

core::Future<store::PlayerDetails> ask_about_person(const Call& call, Facilities& facilities, const FindPerson& work) {
  return facilities.ask(call, [work, who = call.parameter("player"), now = call.services.context.timeline.wall()](
                                  store::Admin& admin) { return work(admin, who, now); });
}

Answer answer_with_person(Call& call, Facilities& facilities, FindPerson work) {
  const store::PlayerDetails person = co_await ask_about_person(call, facilities, work);
  co_return api::json_response(person_text(call.services, person).take());
}

}  // namespace

Answer list_people(Call& call, Facilities& facilities) {
  return answer_with_people(call, facilities, [text = search_text(call), page = page_asked(call)](store::Admin& admin) {
    return store::find_people(admin, text, page);
  });
}

Answer list_bans(Call& call, Facilities& facilities) {
  return answer_with_people(
      call, facilities, [page = page_asked(call)](store::Admin& admin) { return store::banned_people(admin, page); });
}

Answer show_person(Call& call, Facilities& facilities) {
  return answer_with_person(call, facilities, [](store::Admin& admin, const std::string& who, core::Instant /*now*/) {
    return store::find_person(admin, who);
  });
}

Answer rename_person(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"name"});
  const std::string name = Fields(body).text("name");
  return answer_with_person(call, facilities, [name](store::Admin& admin, const std::string& who, core::Instant now) {
    return store::rename(admin, who, name, now);
  });
}

Answer ban_person(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"note"});
  const std::string note(net::trimmed(Fields(body).optional_text("note").value_or("")));
  return answer_with_person(call, facilities, [note](store::Admin& admin, const std::string& who, core::Instant now) {
    return store::ban(admin, who, note, now);
  });
}

Answer unban_person(Call& call, Facilities& facilities) {
  api::check_known_fields(call.body(), {});
  return answer_with_person(call, facilities, [](store::Admin& admin, const std::string& who, core::Instant /*now*/) {
    return store::unban(admin, who);
  });
}

Answer reset_persons_password(Call& call, Facilities& facilities) {
  api::check_known_fields(call.body(), {});
  call.receipt.reset();  // It would hold the password.
  core::Secrets& secrets = call.services.context.secrets;
  const std::string password = random_password(secrets);
  const FindPerson reset = [&secrets, password](store::Admin& admin, const std::string& who, core::Instant now) {
    return reset_password(admin, secrets, who, password, now);
  };
  const store::PlayerDetails person = co_await ask_about_person(call, facilities, reset);
  co_return api::json_response(
      ObjectText().add("player", person_text(call.services, person)).add("password", password).take());
}

}  // namespace weiqian::admin
