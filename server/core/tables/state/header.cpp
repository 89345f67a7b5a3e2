#include "server/core/tables/state/header.hpp"

#include <fmt/core.h>

#include "protocol/json_values.hpp"
#include "protocol/object_text.hpp"

namespace weiqian::core {
namespace {

// Format 2 adds `policy`, which an older node would drop. A table on its mode's usual terms needs none, and stays in
// format 1, so that such a node can still take it over.
constexpr int usual_header_format = 1;
constexpr int policy_header_format = 2;
// Format 3 adds `reservation`, without which a table could end with no result for the site. The archive drops it.
constexpr int reservation_header_format = 3;
// Format 4 adds `tournament`. The archive keeps that in its own format, since an older node may do without it there.
constexpr int tournament_header_format = 4;

std::optional<std::string> stored_text(const Json& object, const char* key) {
  const Json& value = object.at(key);
  return value.is_null() ? std::nullopt : std::optional(value.get<std::string>());
}

ObjectText write_person(const Person* person) {
  const Profile& profile = person->profile;
  ObjectText fields;
  fields.add("id", profile.id).add("name", profile.name).add("username", profile.username);
  fields.add("strikes", profile.cooldown.strikes).add("cooldown_until_ms", profile.cooldown.until.time_since_epoch());
  fields.add("tokens", person->tokens);
  if (profile.external_id) fields.add("external_id", profile.external_id);
  return fields;
}

Person read_person(const Json& person) {
  const Cooldown cooldown{person.at("strikes").get<std::uint16_t>(),
                          Instant(Duration(person.at("cooldown_until_ms").get<std::int64_t>()))};
  if (cooldown.until < Instant{}) throw games::BadRecord("a cooldown is out of range");
  const std::optional<std::string> username = stored_text(person, "username");
  const auto external_id = person.contains("external_id") ? stored_text(person, "external_id") : std::nullopt;
  return {{person.at("id"), person.at("name"), username, false, cooldown, kind_of(username, external_id), external_id},
          person.at("tokens")};
}

ObjectText write_policy(const TablePolicy& policy) {
  ObjectText fields;
  fields.add("ranked", policy.ranked).add("cooldown", policy.cooldown).add("hosted", policy.hosted);
  fields.add("shared", policy.shared).add("timed", policy.timed).add("idle_timeout_ms", policy.idle_timeout);
  return fields;
}

TablePolicy read_policy(const Json& fields) {
  TablePolicy policy{fields.at("ranked"), fields.at("cooldown"), fields.at("hosted"), fields.at("shared"),
                     fields.at("timed")};
  if (const Json& timeout = fields.at("idle_timeout_ms"); !timeout.is_null()) {
    policy.idle_timeout = Duration(timeout.get<std::uint32_t>());
  }
  return policy;
}

ObjectText write_rematch(const Rematch& rematch) {
  ObjectText fields;
  fields.add("finished", rematch.finished).add_each("expected", rematch.expected, [](const Rematch::Invitee& invitee) {
    ObjectText entry;
    entry.add("player", invitee.player).add("name", invitee.name).add("opens", invitee.opens);
    return entry;
  });
  return fields;
}

ObjectText write_reservation(const Reservation& reservation) {
  ObjectText fields;
  fields.add("start_within_ms", reservation.start_within).add("metadata", reservation.metadata);
  fields.add("came", reservation.came);
  return fields;
}

Reservation read_reservation(const Json& fields, std::size_t seats) {
  Reservation reservation{Duration(fields.at("start_within_ms").get<std::uint32_t>()), fields.at("metadata")};
  if (!reservation.metadata.empty() && !Json::parse(reservation.metadata).is_object()) {
    throw games::BadRecord("its metadata is not an object");
  }
  for (const Seat seat : fields.at("came").get<std::vector<Seat>>()) {
    if (seat >= seats) throw games::BadRecord("somebody came to a seat that it lacks");
    reservation.came.insert(seat);
  }
  return reservation;
}

ObjectText write_tournament_table(const TournamentTable& table) {
  ObjectText fields;
  fields.add("id", table.id).add("round", table.round).add("entrants", table.entrants);
  fields.add("plays_for_idle", table.plays_for_idle).add("vacant", table.vacant);
  return fields;
}

TournamentTable read_tournament_table(const Json& fields, const Seating& seats) {
  TournamentTable table{fields.at("id"), fields.at("round"), fields.at("entrants"), fields.at("plays_for_idle")};
  if (seats.people() != seats.all()) throw games::BadRecord("it seats a bot in a tournament");
  for (const Seat seat : fields.at("vacant").get<std::vector<Seat>>()) {
    if (seat >= seats.size()) throw games::BadRecord("a seat that it lacks is vacant");
    table.vacant.insert(seat);
  }
  return table;
}

Instant read_instant(const Json& milliseconds) {
  constexpr std::int64_t latest = std::int64_t{1} << 53;
  return Instant(Duration(std::clamp(milliseconds.get<std::int64_t>(), std::int64_t{0}, latest)));
}

/// Fields that only some tables have. An older node drops them, and the game is none the worse.
void write_extras(ObjectText& fields, const TableRecord& record, bool live) {
  if (const auto host = record.host(); host && host != record.seats.people().front()) fields.add("host", *host);
  if (live && record.rematch) fields.add("rematch", write_rematch(*record.rematch));
  if (live && record.idle_since) fields.add("idle_since_ms", record.idle_since->time_since_epoch());
}

void read_extras(const Json& header, TableRecord& record) {
  if (header.contains("host")) {
    const auto host = header.at("host").get<Seat>();
    if (host >= record.seats.size() || !record.seats[host].player) throw games::BadRecord("its host has no seat");
    record.seats.pass_hosting(host);
  }
  if (header.contains("rematch")) {
    if (!record.host()) throw games::BadRecord("it is a rematch with no host");
    Rematch& rematch = record.rematch.emplace(Rematch{header.at("rematch").at("finished")});
    for (const Json& invitee : header.at("rematch").at("expected")) {
      rematch.expected.push_back({invitee.at("player"), invitee.at("name"), invitee.at("opens")});
    }
  }
  if (header.contains("idle_since_ms")) record.idle_since = read_instant(header.at("idle_since_ms"));
}

TableHeader write_header(const TableRecord& record, std::span<const Person* const> seated, bool with_names) {
  TableHeader header{.game = std::string(record.game().id()),
                     .mode = std::string(name_of(record.mode)),
                     .rules = {record.rules->hash(), {record.rules, &record.rules->source()}},
                     .code = record.code};
  for (const Person* person : seated) header.seated.push_back(person->profile.id);
  const auto write_seat = [&](const Occupant& seat) {
    const bool players_name = seat.player && record.mode != Mode::local;
    ObjectText fields;
    fields.add("player", seat.player).add("name", with_names || !players_name ? seat.name : "");
    fields.add("entropy", seat.entropy).add("auto", seat.automatic).add("opens", seat.opens);
    if (with_names && seat.username) fields.add("username", *seat.username);
    // An older node passes over it, which is better than that it should refuse the table.
    if (seat.slow_moves > 0) fields.add("slow_moves", seat.slow_moves);
    return fields;
  };
  int format = record.policy == usual_policy(record.mode) ? usual_header_format : policy_header_format;
  if (record.reservation && with_names) {
    format = record.tournament ? tournament_header_format : reservation_header_format;
  }
  ObjectText fields;
  fields.add("format", format)
      .add("game", header.game)
      .add("engine", record.engine)
      .add("ruleset", header.rules.hash)
      .add("mode", header.mode)
      .add("options", record.options)
      .add("script", record.script)
      .add("secret", to_hex(record.secret))
      .add("code", record.code)
      .add("seating_open", record.seats.open())
      .add_each("seats", record.seats, write_seat)
      .add_each("seated", seated, write_person);
  if (format >= policy_header_format) fields.add("policy", write_policy(record.policy));
  if (format >= reservation_header_format) fields.add("reservation", write_reservation(*record.reservation));
  if (record.tournament) fields.add("tournament", write_tournament_table(*record.tournament));
  write_extras(fields, record, with_names);
  if (record.rematch) header.rematch = record.offer();
  header.text = fields.take();
  return header;
}

RulesPtr read_stored_rules(const Json& header, const std::string& source, std::vector<RulesPtr>& known_rules) {
  const auto known = std::ranges::find(known_rules, header.at("game").get<std::string>(),
                                       [](const RulesPtr& rules) { return rules->game().id(); });
  const games::Game* game = known == known_rules.end() ? nullptr : &(*known)->game();
  if (game == nullptr || header.at("engine").get<std::int64_t>() > game->engine()) {
    throw games::BadRecord("its game needs a newer release");
  }
  RulesPtr rules = rules_from_source(known_rules, *game, source);
  if (header.at("ruleset").get<std::string>() != rules->hash()) {
    throw games::BadRecord("its ruleset is not the one that it was played by");
  }
  return rules;
}

/// A damaged header must not reach the game, which trusts its setup.
void check_setup(const TableRecord& record) {
  const auto range = record.game().seats(record.mode);
  const std::size_t seats = record.seats.size();
  // One player has every seat of a local game, which nobody else may join or wait for.
  if (record.mode == Mode::local && record.policy != usual_policy(Mode::local))
    throw games::BadRecord("its policy is wrong");
  if (!range || seats == 0 || seats > range->most || (seats < range->least && !record.seats.open())) {
    throw games::BadRecord("it has the wrong number of seats");
  }
  if (record.seats.open() && !record.policy.hosted) throw games::BadRecord("its seating cannot be open");
  for (const Occupant& seat : record.seats) {
    if (!is_valid_entropy(seat.entropy.value_or(""))) throw games::BadRecord("a seat's entropy is not valid");
  }
  record.rules->read_options(Json::parse(record.options));
  if (!record.script.empty()) {
    record.rules->check_script(Json::parse(record.script), record.seats.open() ? std::nullopt : std::optional(seats));
  }
}

games::Playthrough play_again(const TableRecord& record, std::string_view moves) {
  try {
    return games::Playthrough::restore(record.setup(), record.secret, moves);
  } catch (const games::BadRecord& error) {
    // What follows the colon may quote cards that are still secret, and this is bound for the log.
    const std::string message = error.what();
    throw games::BadRecord(message.substr(0, message.find(':')));
  }
}

Seating read_seats(const Json& header) {
  Seating seats(header.at("seating_open").get<bool>());
  for (const Json& seat : header.at("seats")) {
    seats.add({.player = stored_text(seat, "player"),
               .name = seat.at("name"),
               .entropy = stored_text(seat, "entropy"),
               .automatic = seat.at("auto"),
               .opens = seat.at("opens"),
               .username = seat.contains("username") ? stored_text(seat, "username") : std::nullopt,
               .slow_moves = seat.value("slow_moves", std::uint8_t{0})});
  }
  return seats;
}

LiveTable read_header(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  const Json header = Json::parse(stored.header);
  const auto format = header.at("format").get<std::int64_t>();
  if (format < usual_header_format || format > tournament_header_format) {
    throw games::BadRecord(fmt::format("its format is {}, which needs a newer release", format));
  }
  TableRecord record{.id = stored.id};
  record.rules = read_stored_rules(header, stored.rules_source, known_rules);
  record.engine = header.at("engine");
  record.mode = from_name<Mode>(header.at("mode").get<std::string>()).value();
  record.policy = format == usual_header_format ? usual_policy(record.mode) : read_policy(header.at("policy"));
  record.options = header.at("options");
  record.script = header.at("script");
  record.secret = from_hex(header.at("secret").get<std::string>()).value();
  record.code = stored_text(header, "code");
  record.seats = read_seats(header);
  check_setup(record);
  read_extras(header, record);
  if (header.contains("tournament")) record.tournament = read_tournament_table(header.at("tournament"), record.seats);
  if (format >= reservation_header_format) {
    record.reservation = read_reservation(header.at("reservation"), record.seats.size());
  }
  std::vector<Person> seated;
  for (const Json& person : header.at("seated")) seated.push_back(read_person(person));
  auto play = play_again(record, stored.moves);
  if (record.seats.open() && (play.started() || !play.leavers().empty())) throw games::BadRecord("it began while open");
  return {{std::move(record), std::move(play), stored.epoch}, std::move(seated)};
}

LiveTable read_table(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  try {
    return read_header(stored, known_rules);
  } catch (const Json::exception& error) {
    // The library's message could quote the secret.
    throw games::BadRecord(fmt::format("its header is damaged (JSON error {})", error.id));
  } catch (const std::bad_optional_access&) {
    throw games::BadRecord("its mode or secret is damaged");
  } catch (const Refusal&) {
    throw games::BadRecord("its options or script are damaged");
  } catch (const games::BadRules& error) {
    throw games::BadRecord(fmt::format("its ruleset cannot be read: {}", error.what()));
  }
}

}  // namespace

TableHeader live_header(const TableRecord& record, std::span<const Person* const> seated) {
  return write_header(record, seated, true);
}

TableHeader archive_header(const TableRecord& record) { return write_header(record, {}, false); }

std::optional<DormantTable> read_dormant(const StoredTable& stored) try {
  // Spares most tables being parsed twice.
  if (stored.header.find("idle_since_ms") == std::string::npos) return std::nullopt;
  const Json header = Json::parse(stored.header);
  if (header.at("format") != usual_header_format) return std::nullopt;
  return DormantTable{read_person(header.at("seated").at(0)), read_instant(header.at("idle_since_ms"))};
} catch (const std::exception&) {
  return std::nullopt;  // read_live() says what is wrong with it.
}

LiveTable read_live(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  LiveTable table = read_table(stored, known_rules);
  const TableState& state = table.state;
  SeatSet unclaimed = state.stayers() - state.vacant();
  for (const Person& person : table.seated) {
    const SeatSet seats = state.seats.of(person.profile.id);
    if (seats.empty() || (seats & unclaimed) != seats || (seats.size() > 1 && state.mode != Mode::local)) {
      throw games::BadRecord("it seats a player wrongly");
    }
    unclaimed = unclaimed - seats;
    // Release 1.0.0 kept a username with the player alone.
    if (state.mode != Mode::local) table.state.seats.set(seats, &Occupant::username, person.profile.username);
  }
  if (!state.over() && (!unclaimed.empty() || (table.seated.empty() && state.vacant().empty()))) {
    throw games::BadRecord("a seat has no player");
  }
  return table;
}

TableState read_archived(const ArchivedGame& game, std::vector<RulesPtr> known_rules) {
  TableState table = read_table(game.table, known_rules).state;
  for (const Seat seat : table.seats.people()) {
    if (!table.seats[seat].name.empty()) continue;
    const PlayerId& player = *table.seats[seat].player;
    const SeatSet own = SeatSet::only(seat);
    const bool deleted = !game.names.contains(player);
    table.seats.set(own, &Occupant::deleted, deleted);
    table.seats.set(own, &Occupant::name, deleted ? deleted_name : game.names.at(player));
    if (game.usernames.contains(player)) table.seats.set(own, &Occupant::username, game.usernames.at(player));
  }
  return table;
}

TableOutline read_outline(const std::string& header) try {
  const Json fields = Json::parse(header);
  TableOutline outline{read_seats(fields)};
  if (fields.contains("tournament")) outline.tournament = fields.at("tournament").at("id").get<std::string>();
  if (outline.tournament || !fields.contains("reservation")) return outline;
  const SeatSet came = read_reservation(fields.at("reservation"), outline.seats.size()).came;
  for (const Json& person : fields.at("seated")) {
    outline.absent = outline.absent | outline.seats.of(person.at("id").get<std::string>());
  }
  outline.absent = (outline.absent & outline.seats.unready()) - came;
  return outline;
} catch (const std::exception&) {
  return {};
}

Seating archived_seats(const std::string& header) {
  try {
    return read_seats(Json::parse(header));
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace weiqian::core
