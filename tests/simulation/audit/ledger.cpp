#include "tests/simulation/audit/ledger.hpp"

#include <algorithm>
#include <deque>
#include <sstream>

#include "protocol/json/values.hpp"
#include "server/core/runtime/identifiers.hpp"

namespace weiqian::simulation {
namespace {

constexpr Duration most_play_lost = 100ms;

const std::string& type_of(const Sent& message) { return message.json->at("type").get_ref<const std::string&>(); }

/// Events of the table and not of its game are in no record.
bool is_of_the_game(const Sent& event) { return type_of(event) != "seats" && type_of(event) != "emoted"; }

/// Whether the event would be sent as that message, given the time that the message shows as left.
bool gives(const games::Event& event, const Sent& heard, SeatSet seats) {
  if (event.type() != type_of(heard)) return false;
  const Json& message = *heard.json;
  const Json& state = message.contains("state") ? message.at("state") : message;
  const Json& timed = state.contains("next") ? state.at("next") : state;
  games::View view{seats};
  if (timed.contains("timeout_ms") && !timed.at("timeout_ms").is_null()) {
    view.timeout = Duration(timed.at("timeout_ms").get<std::int64_t>());
  }
  std::string text;
  games::append_message(text, event, message.at("table").get_ref<const std::string&>(), message.at("seq"), view);
  return text == heard.text;
}

/// Deliberately not games::play_out(). Neither game's outcome depends on who of the awaited seats moves first.
SeatSet winners_had_all_stayed(const games::Playthrough& play) {
  std::map<Seat, std::deque<Json>> made;
  std::istringstream lines(play.moves());
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("start ") || line.starts_with("left ")) continue;
    auto [seat, request] = play.match().read_note(line);
    made[seat].push_back(std::move(request));
  }
  games::Playthrough honest(play.setup(), play.secret());
  honest.start(play.entropy());
  while (!honest.result()) {
    const Seat seat = honest.match().awaited().seats.front();
    if (made[seat].empty()) made[seat].push_back(honest.match().bot_move(seat).work_out());
    honest.play(SeatSet::only(seat), made[seat].front());
    made[seat].pop_front();
  }
  SeatSet winners;
  for (const games::Standing& standing : honest.result()->standings) {
    if (standing.won) winners.insert(standing.seat);
  }
  return winners;
}

/// A node that has lost a table may discard it again, with moves of its own, which that does not store. If it never
/// learned that the table was stored, it first stores it with nobody seated.
bool repeats_discard(const core::TableWrite& write) {
  using Kind = core::TableWrite::Kind;
  return write.kind == Kind::discard ||
         (write.kind == Kind::create && write.header->seated.empty() && write.results.empty());
}

void extend_record(std::string& moves, const core::TableWrite& write) {
  require(write.moves_from <= moves.size(), "a write leaves no hole in the record", write.id);
  const std::string_view rewritten = std::string_view(moves).substr(write.moves_from);
  require(write.moves.starts_with(rewritten), "a stored move never changes", write.id);
  moves += write.moves.substr(rewritten.size());
}

}  // namespace

void Ledger::before_write(const core::TableWrite& write, int process) {
  History& history = books_.tables[write.id];
  const bool ends = write.kind == core::TableWrite::Kind::archive || write.kind == core::TableWrite::Kind::discard;
  const bool late = history.ended && !history.finished && repeats_discard(write);
  require(ends || late || !history.ended, "a table that has ended never comes back", write.id);
  if (std::exchange(history.must_end, false)) {
    const auto has_rank = [](const core::SeatResult& result) { return result.rank.has_value(); };
    require(ends && std::ranges::none_of(write.results, has_rank), "a restore brings no ranked game back to life",
            write.id);
    simulator_.note(store_.caller->url.empty() ? "ranked games ended by a restore, on a single server"
                                               : "ranked games ended by a restore, in a cluster",
                    write.id);
  }
  if (write.header) history.mode = write.header->mode;
  if (!late) extend_record(history.moves, write);

  Tenure& tenure = history.tenures[write.epoch];
  tenure.stored_bytes = history.moves.size();
  // The queue's own write is made by whichever node ran it, not by the table's owner.
  const bool by_the_queue = write.kind == core::TableWrite::Kind::update && !store_.live.contains(write.id);
  if (!by_the_queue) {
    require(tenure.writer.value_or(process) == process, "a table has one owner in each epoch", write.id);
    tenure.writer = process;
  }
  for (const core::SeatResult& result : write.results) {
    audit_result(write, result);
    if (!store_.players.contains(result.player) && history.dropped.insert(result.player).second) {
      simulator_.note("results dropped with their pruned player", write.id);
    }
  }
}

void Ledger::reopened(const core::StoredTable& table, int process) {
  History& history = books_.tables.at(table.id);
  const Tenure tenure{.writer = process, .stored_bytes = history.moves.size()};
  require(history.tenures.emplace(table.epoch, tenure).second, "a start gives each table a new epoch", table.id);
}

bool Ledger::has_ranked_game() const {
  return std::ranges::any_of(
      store_.live, [this](const auto& table) { return books_.tables.at(table.first).mode == name_of(Mode::online); });
}

void Ledger::restore() {
  books_ = backup_;
  for (auto& [id, history] : books_.tables) history.must_end = !history.ended && history.mode == name_of(Mode::online);
  // Whoever has since been banned, and has come back as somebody else, will not return to this seat.
  for (const auto& [player, table] : books_.seats) excuse(player, Instant::max());
}

void Ledger::audit_result(const core::TableWrite& write, const core::SeatResult& result) const {
  const core::TableId& table = write.id;
  const auto was_away = [this](const core::SeatResult& of) {
    const Instant at = of.at > simulator_.now() ? of.at - clock_error : of.at;
    return excused_.contains(of.player) && at <= excused_.at(of.player);
  };
  if (const auto stored = store_.seat_results.find({table, result.seat}); stored != store_.seat_results.end()) {
    const auto outcome = [](const core::SeatResult& of) {
      return std::tie(of.player, of.reason, of.score, of.won, of.won_played_out);
    };
    require(outcome(stored->second) == outcome(result), "a result never changes", table);
    return;
  }
  audit_ban(write, result);
  if (result.reason == "idle" || result.reason == "expired") {
    // A table whose host has chosen its clock may wait for one who is away until it expires for everybody.
    const bool waited_for_another = result.reason == "expired" && write.header &&
                                    Json::parse(write.header->text).contains("policy") &&
                                    std::ranges::any_of(write.results, was_away);
    require(was_away(result) || waited_for_another, "nobody is timed out who was trying to play",
            table + " " + result.player);
  }
}

void Ledger::banned(const core::PlayerId& player) {
  excuse(player, Instant::max());
  const auto seat = books_.seats.find(player);
  if (seat == books_.seats.end()) return;
  History& history = books_.tables.at(seat->second);
  history.banned_in.emplace(player, store_.live.at(seat->second).epoch);
  history.alone_when_banned =
      std::ranges::count_if(books_.seats, [&](const auto& other) { return other.second == seat->second; }) == 1;
}

void Ledger::audit_ban(const core::TableWrite& write, const core::SeatResult& result) const {
  // Of two who are banned, the first to be put out may end the game for the second.
  const History& history = books_.tables.at(write.id);
  const auto& bans = history.banned_in;
  if (bans.size() != 1 || !bans.contains(result.player) || write.epoch <= bans.at(result.player)) return;
  // Waking a dormant table begins an epoch too, on a single server that may have been cut off since before the ban.
  const auto then = history.tenures.find(bans.at(result.player));
  const bool same_process =
      then != history.tenures.end() && then->second.writer == history.tenures.at(write.epoch).writer;
  if (same_process && store_.caller->url.empty()) return;
  // A tournament's table that opened with one player was won before the ban.
  if (history.alone_when_banned && result.reason == "last_seat") return;
  require(result.reason == "quit" || result.reason == "abandoned", "a ban follows its table",
          write.id + " " + result.reason);
  simulator_.note("bans carried out by a table's next process", write.id);
}

void Ledger::set_aside(const core::TableId& table) {
  books_.tables.at(table).ended = true;
  std::erase_if(books_.seats, [&](const auto& seat) { return seat.second == table; });
  // Whoever had left it keeps their loss.
  for (const auto& [place, result] : store_.seat_results) {
    if (place.first != table || !result.ranked || !result.won) continue;
    core::Totals& totals = books_.totals[{result.player, result.game}];
    ++totals.games;
    ++(*result.won ? totals.wins : totals.losses);
  }
  simulator_.note("tables set aside", table);
}

void Ledger::after_commit(const std::vector<core::TableWrite>& writes) {
  for (const core::TableWrite& write : writes) {
    if (write.header) std::erase_if(books_.seats, [&](const auto& seat) { return seat.second == write.id; });
  }
  for (const core::TableWrite& write : writes) {
    if (write.header) seat(write);
    History& history = books_.tables.at(write.id);
    if (store_.live.contains(write.id)) continue;
    if (history.finished) {
      require(write.header->text == history.finished->header && history.moves == history.finished->table.play.moves(),
              "a game ends once", write.id);
    } else if (store_.archive.contains(write.id)) {
      audit_ending(write.id, history);
    }
    history.ended = true;
  }
}

void Ledger::seat(const core::TableWrite& write) {
  for (const core::PlayerId& player : write.header->seated) {
    // A single server frees the players of a table that it cannot read before it has stored that.
    core::TableId& seat = books_.seats[player];
    require(seat.empty() || store_.damaged.contains(seat), "nobody sits twice", write.id + " " + player);
    seat = write.id;
  }
}

void Ledger::audit_ending(const core::TableId& id, History& history) {
  const core::ArchivedGame& game = store_.archive.at(id);
  history.finished = std::make_shared<Finished>(Finished{core::read_archived(game, rules_), game.table.header});
  const core::TableState& table = history.finished->table;
  const games::Playthrough& play = table.play;
  require(play.result().has_value(), "an archived game is over", id);
  const std::vector<games::Standing>& standings = play.result()->standings;
  require(table.mode != Mode::solo || !standings.empty() || play.moves().find("\n0 ") != std::string::npos,
          "a solo game in which the player never moved is not kept", id);

  for (const Seat seat : table.seats.people()) {
    const core::PlayerId& player = *table.seats[seat].player;
    if (!store_.players.contains(player)) continue;
    const auto stored = store_.seat_results.find({id, seat});
    require((stored != store_.seat_results.end()) == (table.seats.of(player).front() == seat),
            "each person at a table gets one result", id);
    if (stored == store_.seat_results.end()) continue;

    std::optional<bool> won;
    const auto standing = std::ranges::find(standings, seat, &games::Standing::seat);
    if (play.leavers().contains(seat)) {
      won = false;
    } else if (standing != standings.end()) {
      won = standing->won;
      require(stored->second.score == standing->score && stored->second.rank == standing->rank,
              "a result has the score and rank that the record gives", id);
    }
    require(stored->second.player == player && stored->second.won == won, "a result is what the record gives", id);
    if (table.mode != Mode::online || !won) continue;
    core::Totals& totals = books_.totals[{player, std::string(table.game().id())}];
    ++totals.games;
    ++(*won ? totals.wins : totals.losses);
  }
  audit_ratings(table);
  audit_result_log(table);
  simulator_.note("games", id);
  simulator_.note("games of " + table.rules->id() + ", " + std::string(name_of(table.mode)));
  simulator_.note("games ending " + std::string(name_of(play.result()->ending)));
}

void Ledger::audit_ratings(const core::TableState& table) const {
  const games::Playthrough& play = table.play;
  const bool spoilt =
      table.mode == Mode::online && play.started() && !play.leavers().empty() && !play.result()->standings.empty();
  const SeatSet winners = spoilt ? winners_had_all_stayed(play) : SeatSet();
  for (const Seat seat : table.seats.people()) {
    const auto stored = store_.seat_results.find({table.id, seat});
    if (stored == store_.seat_results.end()) continue;
    const bool stayed = spoilt && !play.leavers().contains(seat);
    require(stored->second.won_played_out == (stayed ? std::optional(winners.contains(seat)) : std::nullopt),
            "those who stay are rated as if nobody had left", table.id);
    if (stayed) simulator_.note("ratings by a game of " + std::string(table.game().id()) + " played out");
  }
}

void Ledger::audit_result_log(const core::TableState& table) const {
  const auto is_its = [&](const core::LoggedResult& entry) { return entry.result.table == table.id; };
  const bool among_people = table.mode != Mode::local && table.seats.people().size() > 1;
  require(std::ranges::count_if(store_.result_log, is_its) == (among_people ? 1 : 0),
          "a game among people is logged once, with its archive", table.id);
  if (!among_people) return;
  const core::GameResult& logged = std::ranges::find_if(store_.result_log, is_its)->result;
  for (const Seat seat : table.seats.people()) {
    if (!store_.players.contains(*table.seats[seat].player)) continue;
    const core::SeatResult& own = store_.seat_results.at({table.id, seat});
    const core::GameResult::Standing& standing = logged.standings.at(seat);
    // Only the log says who was missing from a game that never began.
    const bool left = table.play.leavers().contains(seat);
    require(standing.player == own.player && standing.rank == own.rank && standing.won == own.won &&
                (left || !standing.left || !table.play.started()) &&
                own.reason == (left ? name_of(standing.left.value()) : logged.reason),
            "the log agrees with each player's history", table.id);
  }
}

void Ledger::heard_event(const core::TableId& table, core::Epoch epoch, SeatSet seats, const Sent& event, bool live) {
  const auto [first, is_new] =
      books_.tables.at(table).tenures.at(epoch).heard.try_emplace(event.json->at("seq"), event, seats, live);
  if (is_new || first->second.event.text == event.text) return;
  const bool personal = first->second.seats != seats && type_of(first->second.event) == type_of(event) &&
                        (event.json->contains("cards") || event.json->contains("rows") ||
                         first->second.event.json->contains("cards") || first->second.event.json->contains("rows"));
  require(personal, "every viewer hears the same event under one seq", event.text);
}

void Ledger::heard_snapshot(const core::TableId& table, const Json& result) {
  require(books_.tables.contains(table), "a table is stored before anybody sees it", table);
  const History& history = books_.tables.at(table);
  if (result.is_null()) return;
  require(history.ended, "an ending is stored before anybody sees it", table);
  require(!history.finished || result == history.finished->table.play.result_fields(), "a game ends once", table);
}

void Ledger::heard_recorded(const core::TableId& table, const core::PlayerId& player) const {
  const History& history = books_.tables.at(table);
  require(!history.dropped.contains(player), "`recorded` is not said of a result that was dropped", table);
  if (history.ended && !history.finished) return simulator_.note("games begun and not kept", table);
  const auto its_own = [&](const auto& result) { return result.second.player == player; };
  require(std::any_of(store_.seat_results.lower_bound({table, 0}), store_.seat_results.lower_bound({table, max_seats}),
                      its_own),
          "`recorded` follows the result", table);
  require(!store_.is_in_outbox(table, player), "`recorded` is not said of a result that was refused", table);
}

void Ledger::heard_sign_in_put_off(const core::PlayerId& player, const core::TableId& table, const std::string& token,
                                   bool taken_before) const {
  const auto seat = books_.seats.find(player);
  if (seat == books_.seats.end() || seat->second != table || store_.damaged.contains(table)) return;
  const History& history = books_.tables.at(table);
  // A game alone may have left memory, and with it its player's tokens.
  const bool alone = history.mode == name_of(Mode::solo) || history.mode == name_of(Mode::local);
  const bool removed = !store_.players.contains(player) || store_.players.at(player).banned;
  // A tournament seats people whose tokens it has yet to see, and a crash may lose one that has just come.
  const std::string& header = store_.live.at(table).header;
  const bool token_unknown = !taken_before && core::read_outline(header).tournament &&
                             header.find(core::hash_token(token)) == std::string::npos;
  require(alone || removed || token_unknown || history.must_end, "a seated player is let in without the database",
          player);
}

void Ledger::heard_unknown(const core::PlayerId& player) const {
  require(!store_.players.contains(player), "a player is unknown only after a prune or a restore", player);
}

void Ledger::heard_stats(const Json& stats) const {
  const auto expected = books_.totals.find({stats.at("player"), stats.at("game")});
  require(core::Totals{stats.at("games"), stats.at("wins"), stats.at("losses")} ==
              (expected == books_.totals.end() ? core::Totals() : expected->second),
          "totals are the sum of the games' standings", stats.dump());
  simulator_.note("totals checked");
}

void Ledger::acted(const core::TableId& table, core::Epoch epoch, const std::string& request) {
  require(books_.tables.at(table).tenures.at(epoch).requests.insert(request).second, "a retry never acts twice",
          table + " " + request);
}

void Ledger::audit_all() {
  for (const auto& [id, history] : books_.tables) {
    require(history.ended, "every table ends", id);
    if (!history.finished) continue;
    for (const auto& [epoch, tenure] : history.tenures) audit_tenure(history.finished->table, tenure);
  }
}

/// Plays again what was stored when the tenure ended. All that anybody heard must be in that, in order, but for a few
/// throws at the end, which must come out the same when they are asked for again.
void Ledger::audit_tenure(const core::TableState& table, const Tenure& tenure) {
  games::Step stored;
  games::Playthrough again = games::Playthrough::restore(
      table.play.setup(), table.secret, std::string_view(table.play.moves()).substr(0, tenure.stored_bytes), &stored);
  std::size_t next = 0;
  std::optional<Instant> first_loss;
  const std::size_t safe_events = stored.events.size();

  for (const auto& [seq, heard] : tenure.heard) {
    const Sent& event = heard.event;
    if (!is_of_the_game(event)) continue;
    for (;; ++next) {
      if (next == stored.events.size()) {
        require(again.started() && !again.result(), "what a player saw is stored", event.text);
        const Seat seat = again.match().awaited().seats.front();
        games::Step step = again.play(SeatSet::only(seat), again.match().bot_move(seat).work_out());
        require(step.repeatable, "only plain throws are lost, and they come out the same", event.text);
        std::ranges::move(step.events, std::back_inserter(stored.events));
      }
      if (gives(*stored.events.at(next), event, heard.seats)) break;
    }
    if (next++ < safe_events) continue;
    simulator_.note("throws seen and then asked for again", event.text);
    const auto stop = books_.clean_stops.find(event.process);
    require(stop == books_.clean_stops.end() || event.at < stop->second, "a stop loses nothing", event.text);
    if (!heard.live) continue;
    first_loss = first_loss.value_or(event.at);
    require(event.at - *first_loss <= most_play_lost, "at most 100 ms of throws are lost", event.text);
  }
}

}  // namespace weiqian::simulation
