#include "server/core/tables/state/header.hpp"

#include <fmt/core.h>

#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "server/core/tables/state/stored_json.hpp"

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

ObjectText write_person(const Person* person) {
  const Profile& profile = person->profile;
  ObjectText fields;
  fields.add("id", profile.id).add("name", profile.name).add("username", profile.username);
  fields.add("strikes", profile.cooldown.strikes).add("cooldown_until_ms", profile.cooldown.until.time_since_epoch());
  fields.add("tokens", person->tokens);
  if (profile.external_id) fields.add("external_id", profile.external_id);
  return fields;
}

Person read_person(StoredValue fields) {
  const Cooldown cooldown{fields["strikes"].number<std::uint16_t>(),
                          Instant(Duration(fields["cooldown_until_ms"].number()))};
  if (cooldown.until < Instant{}) throw games::BadRecord("a cooldown is out of range");
  const std::optional<std::string> username = fields.optional_text("username");
  const std::optional<std::string> external_id = fields.optional_text("external_id");
  Person person{{fields["id"].text(), fields["name"].text(), username, false, cooldown, kind_of(username, external_id),
                 external_id}};
  for (const StoredValue token : fields["tokens"].items()) person.tokens.push_back(token.text());
  return person;
}

ObjectText write_policy(const TablePolicy& policy) {
  ObjectText fields;
  fields.add("ranked", policy.ranked).add("cooldown", policy.cooldown).add("hosted", policy.hosted);
  fields.add("shared", policy.shared).add("timed", policy.timed).add("idle_timeout_ms", policy.idle_timeout);
  return fields;
}

TablePolicy read_policy(StoredValue fields) {
  TablePolicy policy{fields["ranked"].flag(), fields["cooldown"].flag(), fields["hosted"].flag(),
                     fields["shared"].flag(), fields["timed"].flag()};
  if (const auto timeout = fields.find("idle_timeout_ms"))
    policy.idle_timeout = Duration(timeout->number<std::uint32_t>());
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

Reservation read_reservation(StoredValue fields, std::size_t seats) {
  Reservation reservation{Duration(fields["start_within_ms"].number<std::uint32_t>()), fields["metadata"].text()};
  if (!reservation.metadata.empty() && !Json::parse(reservation.metadata).is_object()) {
    throw games::BadRecord("its metadata is not an object");
  }
  for (const StoredValue item : fields["came"].items()) {
    const auto seat = item.number<Seat>();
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

TournamentTable read_tournament_table(StoredValue fields, const Seating& seats) {
  TournamentTable table{fields["id"].text(), fields["round"].number<std::size_t>(),
                        fields["entrants"].number<std::size_t>(), fields["plays_for_idle"].flag()};
  if (seats.people() != seats.all()) throw games::BadRecord("it seats a bot in a tournament");
  for (const StoredValue item : fields["vacant"].items()) {
    const auto seat = item.number<Seat>();
    if (seat >= seats.size()) throw games::BadRecord("a seat that it lacks is vacant");
    table.vacant.insert(seat);
  }
  return table;
}

Instant read_instant(StoredValue milliseconds) {
  constexpr std::int64_t latest = std::int64_t{1} << 53;
  return Instant(Duration(std::clamp(milliseconds.number(), std::int64_t{0}, latest)));
}

/// Fields that only some tables have. An older node drops them, and the game is none the worse.
void write_extras(ObjectText& fields, const TableRecord& record, bool live) {
  if (const auto host = record.host(); host && host != record.seats.people().front()) fields.add("host", *host);
  if (live && record.rematch) fields.add("rematch", write_rematch(*record.rematch));
  if (live && record.idle_since) fields.add("idle_since_ms", record.idle_since->time_since_epoch());
}

void read_extras(StoredValue header, TableRecord& record) {
  if (const auto field = header.find("host")) {
    const auto host = field->number<Seat>();
    if (host >= record.seats.size() || !record.seats[host].player) throw games::BadRecord("its host has no seat");
    record.seats.pass_hosting(host);
  }
  if (const auto fields = header.find("rematch")) {
    if (!record.host()) throw games::BadRecord("it is a rematch with no host");
    Rematch& rematch = record.rematch.emplace(Rematch{(*fields)["finished"].text()});
    for (const StoredValue invitee : (*fields)["expected"].items()) {
      rematch.expected.push_back({invitee["player"].text(), invitee["name"].text(), invitee["opens"].flag()});
    }
  }
  if (const auto since = header.find("idle_since_ms")) record.idle_since = read_instant(*since);
}

TableHeader write_header(const TableRecord& record, std::span<const Person* const> seated, bool live) {
  TableHeader header{.game = std::string(record.game().id()),
                     .mode = std::string(name_of(record.mode)),
                     .rules = {record.rules->hash(), {record.rules, &record.rules->source()}},
                     .code = record.code};
  for (const Person* person : seated) header.seated.push_back(person->profile.id);
  const auto write_seat = [&](const Occupant& seat) {
    const bool players_name = seat.player && record.mode != Mode::local;
    ObjectText fields;
    fields.add("player", seat.player).add("name", live || !players_name ? seat.name : "");
    fields.add("entropy", seat.entropy).add("auto", seat.automatic).add("opens", seat.opens);
    if (live && seat.username) fields.add("username", *seat.username);
    // An older node passes over it, which is better than that it should refuse the table.
    if (seat.slow_moves > 0) fields.add("slow_moves", seat.slow_moves);
    return fields;
  };
  int format = record.policy == usual_policy(record.mode) ? usual_header_format : policy_header_format;
  if (record.reservation && live) {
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
  write_extras(fields, record, live);
  if (record.rematch) header.rematch = record.offer();
  header.text = fields.take();
  return header;
}

RulesPtr read_stored_rules(StoredValue header, const std::string& source, std::vector<RulesPtr>& known_rules) {
  const auto known =
      std::ranges::find(known_rules, header["game"].text(), [](const RulesPtr& rules) { return rules->game().id(); });
  const games::Game* game = known == known_rules.end() ? nullptr : &(*known)->game();
  if (game == nullptr || header["engine"].number() > game->engine()) {
    throw games::BadRecord("its game needs a newer release");
  }
  RulesPtr rules = rules_from_source(known_rules, *game, source);
  if (header["ruleset"].text() != rules->hash()) {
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

Seating read_seats(StoredValue header) {
  Seating seats(header["seating_open"].flag());
  for (const StoredValue seat : header["seats"].items()) {
    const auto slow_moves = seat.find("slow_moves");
    seats.add({.player = seat.optional_text("player"),
               .name = seat["name"].text(),
               .entropy = seat.optional_text("entropy"),
               .automatic = seat["auto"].flag(),
               .opens = seat["opens"].flag(),
               .username = seat.optional_text("username"),
               .slow_moves = slow_moves ? slow_moves->number<std::uint16_t>() : 0});
  }
  return seats;
}

RebuiltTable read_header(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  const StoredJson json(stored.header);
  const StoredValue header = json.root();
  const auto format = header["format"].number();
  if (format < usual_header_format || format > tournament_header_format) {
    throw games::BadRecord(fmt::format("its format is {}, which needs a newer release", format));
  }
  TableRecord record{.id = stored.id};
  record.rules = read_stored_rules(header, *stored.rules_source, known_rules);
  record.engine = header["engine"].number<int>();
  record.mode = from_name<Mode>(header["mode"].text()).value();
  record.policy = format == usual_header_format ? usual_policy(record.mode) : read_policy(header["policy"]);
  record.options = header["options"].text();
  record.script = header["script"].text();
  record.secret = from_hex(header["secret"].text()).value();
  record.code = header.optional_text("code");
  record.seats = read_seats(header);
  check_setup(record);
  read_extras(header, record);
  if (const auto fields = header.find("tournament")) record.tournament = read_tournament_table(*fields, record.seats);
  if (format >= reservation_header_format)
    record.reservation = read_reservation(header["reservation"], record.seats.size());
  std::vector<Person> seated;
  for (const StoredValue person : header["seated"].items()) seated.push_back(read_person(person));
  auto play = play_again(record, stored.moves);
  if (record.seats.open() && (play.started() || !play.leavers().empty())) throw games::BadRecord("it began while open");
  return {{std::move(record), std::move(play), stored.epoch}, std::move(seated)};
}

RebuiltTable read_table(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  try {
    return read_header(stored, known_rules);
  } catch (const Json::exception& error) {
    // Of the JSON that it holds as text. The library's message could quote a script's cards.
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
  const StoredJson json(stored.header);
  const StoredValue header = json.root();
  if (header["format"].number() != usual_header_format) return std::nullopt;
  return DormantTable{read_person(header["seated"].items().at(0)), read_instant(header["idle_since_ms"])};
} catch (const std::exception&) {
  return std::nullopt;  // read_live() says what is wrong with it.
}

RebuiltTable read_live(const StoredTable& stored, std::vector<RulesPtr>& known_rules) {
  RebuiltTable table = read_table(stored, known_rules);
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
  const StoredJson json(header);
  const StoredValue fields = json.root();
  TableOutline outline{read_seats(fields)};
  if (const auto tournament = fields.find("tournament")) outline.tournament = (*tournament)["id"].text();
  if (outline.tournament || !fields.find("reservation")) return outline;
  const SeatSet came = read_reservation(fields["reservation"], outline.seats.size()).came;
  for (const StoredValue person : fields["seated"].items()) {
    outline.absent = outline.absent | outline.seats.of(person["id"].text());
  }
  outline.absent = (outline.absent & outline.seats.unready()) - came;
  return outline;
} catch (const std::exception&) {
  return {};
}

Seating archived_seats(const std::string& header) {
  try {
    return read_seats(StoredJson(header).root());
  } catch (const games::BadRecord&) {
    return {};
  }
}

}  // namespace weiqian::core
