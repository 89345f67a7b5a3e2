#include "server/store/admin/people.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/json/object_text.hpp"
#include "protocol/names/names.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/entrant_names.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/players/search.hpp"
#include "server/store/repositories/results/ratings.hpp"

namespace weiqian::store {
namespace {

constexpr std::size_t max_note_bytes = 1000;

/// `rest` is what follows WHERE.
std::vector<PlayerDetails> select_people(Database& database, const std::string& rest, const Row& parameters) {
  using Maybe = std::optional<Text>;
  const std::string select =
      "SELECT id, name, username, banned, external_id, created_at, seen_at, nullif(banned_at, 0), banned_by, ban_note "
      "FROM players WHERE ";
  std::vector<PlayerDetails> people;
  for (const auto& [id, name, username, banned, external_id, created_at, seen_at, banned_at, banned_by, note] :
       database.query<Text, Text, Maybe, bool, Maybe, core::Instant, core::Instant, std::optional<core::Instant>, Maybe,
                      Maybe>(select + rest, parameters)) {
    const core::Profile profile{id, name, username, banned, {}, core::kind_of(username, external_id), external_id};
    people.push_back({profile, created_at, seen_at, banned_at, banned_by, note});
  }
  return people;
}

void find_seats(Admin& admin, std::vector<PlayerDetails>& people) {
  if (people.empty()) return;
  std::map<core::PlayerId, PlayerDetails*> by_id;
  for (PlayerDetails& person : people) by_id[person.id] = &person;
  for (const auto& [table, code, seated] :
       admin.live().query<Text, std::optional<Text>, Text>("SELECT id, code, seated FROM live_tables")) {
    for (const core::PlayerId& id : split_ids(seated)) {
      if (const auto found = by_id.find(id); found != by_id.end())
        found->second->seated = PlayerDetails::Seated{table, code};
    }
  }
}

/// An id counts before a username, since anybody may register another's id as theirs.
PlayerDetails select_person(Database& database, const std::string& who, const std::string& locking = "") {
  for (const auto& [column, key] : {std::pair("id", who), std::pair("username_key", username_key(who))}) {
    const std::vector<PlayerDetails> found = select_people(database, fmt::format("{} = $1{}", column, locking), {key});
    if (!found.empty()) return found.front();
  }
  throw Refusal(ErrorCode::no_such_player, "no player has that id or username");
}

/// Applies `edit` to the player, in one transaction with its entry in the audit log.
PlayerDetails edit_person(Admin& admin, const std::string& who, core::Action action,
                          const std::function<void(Database&, const PlayerDetails&)>& edit) {
  Database& database = admin.main();
  Transaction transaction(database);
  const PlayerDetails before = select_person(database, who, database.locking_rows("id"));
  edit(database, before);
  action.target = before.id;
  action.target_name = before.name;
  admin.audit(database, std::move(action));
  std::vector<PlayerDetails> after{select_person(database, before.id)};
  transaction.commit();
  if (!after.front().banned) find_seats(admin, after);
  return after.front();
}

}  // namespace

core::Page<PlayerDetails> find_people(Admin& admin, const std::string& text, const core::PageRequest& page) {
  Database& database = admin.main();
  const Cursor after = Cursor::read(page.cursor);
  std::vector<Cursor> places = search_players(database, text, after, page.limit + 1);
  for (const auto& [seen_at, id] : database.query<std::int64_t, Text>(
           "SELECT seen_at, id FROM players WHERE id = $1 OR external_id = $1", {text})) {
    const Cursor place{seen_at, id};
    if (place < after && std::ranges::count(places, place) == 0) places.push_back(place);
  }
  std::ranges::sort(places, std::greater<>());

  const core::Page<Cursor> found = page_from(std::move(places), page.limit, std::identity());
  core::Page<PlayerDetails> people{.next = found.next};
  for (const Cursor& place : found.entries) {
    std::ranges::move(select_people(database, "id = $1", {place.id}), std::back_inserter(people.entries));
  }
  find_seats(admin, people.entries);
  return people;
}

core::Page<PlayerDetails> banned_people(Admin& admin, const core::PageRequest& page) {
  const Cursor after = Cursor::read(page.cursor);
  const auto place_of = [](const PlayerDetails& person) {
    return Cursor{person.banned_at.value_or(core::Instant()).time_since_epoch().count(), person.id};
  };
  return page_from(
      select_people(admin.main(), "banned = 1 AND (banned_at, id) < ($1, $2) ORDER BY banned_at DESC, id DESC LIMIT $3",
                    {after.number, after.id, page.limit + 1}),
      page.limit, place_of);
}

PlayerDetails find_person(Admin& admin, const std::string& who) {
  std::vector<PlayerDetails> found{select_person(admin.main(), who)};
  find_seats(admin, found);
  return found.front();
}

PlayerDetails ban(Admin& admin, const std::string& who, const std::string& note, core::Instant now) {
  core::Action action{"player_banned"};
  if (!note.empty()) {
    check_line(note, "note", max_note_bytes);
    action.details = ObjectText().add("note", note).take();
  }
  return edit_person(admin, who, action, [&](Database& database, const PlayerDetails& player) {
    database.run(
        "UPDATE players SET banned = 1, banned_at = $2, banned_by = $3, ban_note = nullif($4, '') WHERE id = $1",
        {player.id, now, admin.actor().name, note});
    rate_players(database, Batch("id text", {{player.id}}));
    post_control_event(database, {ControlKind::removed, player.id}, now);
  });
}

PlayerDetails unban(Admin& admin, const std::string& who) {
  return edit_person(admin, who, {"player_unbanned"}, [](Database& database, const PlayerDetails& player) {
    database.run("UPDATE players SET banned = 0, banned_at = 0, banned_by = NULL, ban_note = NULL WHERE id = $1",
                 {player.id});
    rate_players(database, Batch("id text", {{player.id}}));
  });
}

PlayerDetails rename(Admin& admin, const std::string& who, const std::string& typed_name, core::Instant now,
                     const core::TournamentId& tournament) {
  const std::string name = clean_name(typed_name);
  const core::Action action{.name = "player_renamed", .details = ObjectText().add("name", name).take()};
  return edit_person(admin, who, action, [&](Database& database, const PlayerDetails& player) {
    correct_entrant_names(database, player.id, name, tournament);
    database.run("UPDATE players SET name = $2 WHERE id = $1", {player.id, name});
    post_control_event(database, {ControlKind::renamed, player.id, name}, now);
  });
}

PlayerDetails set_password(Admin& admin, const std::string& who, const std::string& password_hash, core::Instant now) {
  return edit_person(admin, who, {"password_reset"}, [&](Database& database, const PlayerDetails& player) {
    if (!player.username) {
      throw Refusal(reasons::no_account,
                    player.external_id ? "that player signs in through your site, and has no password here"
                                       : "that player is a guest, and has no password; they can register to get one");
    }
    database.run("UPDATE players SET password_hash = $2 WHERE id = $1", {player.id, password_hash});
    sign_out(database, player.id, {}, now);
  });
}

}  // namespace weiqian::store
