#include "games/kit/playthrough.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games {
namespace {

/// The game's own `started`, if it has one, with the fields that every game's has.
class SharedStart final : public Event {
 public:
  SharedStart(std::unique_ptr<const Event> own, std::vector<std::string> entropy, std::optional<Seat> opener)
      : own_(std::move(own)), entropy_(std::move(entropy)), opener_(opener) {}

  std::string_view type() const override { return "started"; }
  bool is_personal() const override { return own_ && own_->is_personal(); }
  Json fields(const View& view) const override {
    Json fields = own_ ? own_->fields(view) : Json::object();
    fields["entropy"] = entropy_;
    fields["opener"] = or_null(opener_);
    return fields;
  }

 private:
  std::unique_ptr<const Event> own_;
  std::vector<std::string> entropy_;
  std::optional<Seat> opener_;
};

Json game_over_fields(const Result& result, const Secret& secret) {
  Json standings = Json::array();
  for (const Standing& each : result.standings) {
    standings.push_back({{"seat", each.seat}, {"score", each.score}, {"rank", each.rank}, {"won", each.won}});
  }
  return {{"reason", name_of(result.ending)},
          {"standings", std::move(standings)},
          {"leader", or_null(result.leader)},
          {"secret", to_hex(secret)}};
}

class GameOver final : public Event {
 public:
  GameOver(Result result, const Secret& secret) : result_(std::move(result)), secret_(secret) {}

  std::string_view type() const override { return "game_over"; }
  Json fields(const View& /*view*/) const override { return game_over_fields(result_, secret_); }

 private:
  Result result_;
  Secret secret_;
};

class NoLuckYet final : public Chance {
 public:
  unsigned below(unsigned /*n*/) override { throw std::logic_error("a match drew on luck before its start"); }
};

/// Spells 3.0 as 3, as a replay that has passed through JavaScript does.
Json with_plain_numbers(Json value) {
  if (const auto whole = whole_number(value)) return *whole;
  if (value.is_structured()) {
    for (Json& item : value) item = with_plain_numbers(std::move(item));
  }
  return value;
}

/// Ties a record to its setup, even to the parts that happened to make no difference to the play.
std::string fingerprint(const Setup& setup) {
  const auto canonical = [](const std::string& json) {
    return json.empty() || json == "{}" ? json : with_plain_numbers(Json::parse(json)).dump();
  };
  std::string whole = fmt::format("{} {} {} {} {} {}", setup.rules->hash(), name_of(setup.mode), setup.seats,
                                  setup.opener ? std::to_string(*setup.opener) : "-", canonical(setup.options),
                                  canonical(setup.script));
  // Records of the first engine were stored without its number.
  if (setup.engine > 1) whole += fmt::format(" {}", setup.engine);
  return to_hex(sha256(whole)).substr(0, 8);
}

std::vector<std::string> split_record(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

SeatSet recorded_seats(std::string_view text, std::size_t count) {
  SeatSet seats;
  const auto numbers = split_record(text, ',');
  for (const Seat seat : SeatSet::first(count)) {
    if (std::ranges::find(numbers, std::to_string(seat)) != numbers.end()) seats.insert(seat);
  }
  return seats;
}

/// A record may be older than an option, and then plays by its default.
Setup with_every_option(Setup setup) {
  if (!setup.rules->game().options().empty()) setup.options = setup.rules->read_options(Json::parse(setup.options));
  return setup;
}

Result as_it_stands(const Match& match, std::size_t seats, SeatSet leavers) {
  std::vector<Standing> standings;
  for (const Seat seat : SeatSet::first(seats)) standings.push_back({seat, match.score(seat)});
  Result result = rank_standings(endings::adjudicated, std::move(standings), SeatSet::first(seats) - leavers);
  for (Standing& each : result.standings) each.won = each.rank == 1 && !leavers.contains(each.seat);
  return result;
}

LeaveReason recorded_reason(std::string_view name) {
  const auto reason = from_name<LeaveReason>(name);
  if (!reason) throw BadRecord("it gives an unknown reason");
  return *reason;
}

}  // namespace

Playthrough::Playthrough(Setup setup, const Secret& secret)
    : setup_(std::move(setup)), secret_(secret), match_(setup_.rules->open(with_every_option(setup_))) {}

Playthrough Playthrough::restore(Setup setup, const Secret& secret, std::string_view moves, Step* all) {
  std::size_t number = 0;
  try {
    if (const int newest = setup.rules->game().engine(); setup.engine < 1 || setup.engine > newest) {
      throw BadRecord(fmt::format("it needs engine {}, and this program's newest is {}", setup.engine, newest));
    }
    const auto range = setup.rules->game().seats(setup.mode);
    // Only a table that has not begun may be short of seats.
    if (!range || setup.seats > range->most ||
        (setup.seats < range->least && !moves.empty() && !moves.starts_with("halt "))) {
      throw BadRecord("the game has no such table");
    }
    Playthrough again(std::move(setup), secret);
    again.moves_.reserve(moves.size());
    while (again.moves_.size() < moves.size()) {
      ++number;
      const std::size_t from = again.moves_.size();
      const std::size_t end = moves.find('\n', from);
      if (end == std::string_view::npos) throw BadRecord("it is cut short");
      const std::string_view line = moves.substr(from, end - from);
      if (all != nullptr) {
        Step step = again.repeat(line);
        std::ranges::move(step.events, std::back_inserter(all->events));
      } else if (!again.repeat_quietly(line)) {
        again.repeat(line);
      }
      // The line is not quoted: it may hold cards that are still secret.
      if (std::string_view(again.moves_).substr(from) != moves.substr(from, end + 1 - from)) {
        throw BadRecord("the secret, the entropy and the earlier moves give something else");
      }
    }
    return again;
  } catch (const std::exception& error) {
    if (number == 0) throw BadRecord(fmt::format("the setup cannot be played: {}", error.what()));
    throw BadRecord(fmt::format("move {} does not replay: {}", number, error.what()));
  }
}

Step Playthrough::repeat(std::string_view line) {
  if (line.starts_with("start ") || line.starts_with("left ")) {
    const auto words = split_record(line, ' ');
    if (words.size() < 3) throw BadRecord("it is cut short");
    if (words[0] == "left") return forfeit(recorded_seats(words[1], setup_.seats), recorded_reason(words[2]));
    if (!setup_.script.empty()) setup_.rules->check_script(Json::parse(setup_.script), setup_.seats);
    return start(split_record(words[2], ','));
  }
  if (line.starts_with("halt ")) {
    const auto* ending = std::ranges::find(endings::shared, line.substr(5), &Ending::name);
    if (ending == endings::shared.end()) throw BadRecord("it gives an unknown reason");
    return halt(*ending);
  }
  const auto [seat, request] = match_->read_note(line);
  if (seat >= setup_.seats) throw BadRecord("the table has no such seat");
  return play(SeatSet::only(seat), request);
}

bool Playthrough::repeat_quietly(std::string_view line) {
  if (!started() || result_) return false;
  const std::optional<Seat> seat = match_->repeat_quietly(line, *stream_, moves_);
  if (!seat) return false;
  moves_ += '\n';
  movers_.insert(*seat);
  result_ = match_->result();
  return true;
}

void Playthrough::require_unfinished() const {
  if (result_) throw Refusal(reasons::game_over, "the game is over");
}

Step Playthrough::start(std::vector<std::string> entropy) {
  require_unfinished();
  if (started()) throw Refusal(reasons::already_started, "the game has already started");
  if (entropy.size() != setup_.seats || !std::ranges::all_of(entropy, is_valid_entropy)) {
    throw std::invalid_argument("a game starts with valid entropy for each seat");
  }
  entropy_ = std::move(entropy);
  stream_.emplace(secret_, entropy_);
  std::string note;
  Step step = match_->start(*stream_, note);
  moves_ += fmt::format("start {} {} {}\n", fingerprint(setup_), fmt::join(entropy_, ","), note);

  if (step.events.empty() || step.events.front()->type() != "started") step.events.emplace(step.events.begin());
  step.events.front() = std::make_unique<SharedStart>(std::move(step.events.front()), entropy_, setup_.opener);
  step.repeatable = false;
  return conclude(std::move(step));
}

Step Playthrough::play(SeatSet seats, const Json& request) {
  require_unfinished();
  if (!started()) throw Refusal(reasons::not_started, "the game has not started");
  if ((seats - leavers_).empty()) throw Refusal(reasons::left_game, "you have left this game");
  const Game& game = setup_.rules->game();
  if (const std::string type = Fields(request).text("type"); std::ranges::count(game.moves(), type) == 0) {
    throw Refusal(reasons::not_a_move, fmt::format("`{}` is not a move in {}", type, game.id()));
  }
  std::string note;
  Step step = match_->play(seats - leavers_, request, *stream_, note);
  assert(!note.empty() && note.find('\n') == std::string::npos);
  moves_.append(note) += '\n';
  movers_ = movers_ | (seats - leavers_);
  return conclude(std::move(step));
}

Step Playthrough::forfeit(SeatSet seats, LeaveReason reason) {
  require_unfinished();
  if (seats.empty() || !(seats - (SeatSet::first(setup_.seats) - leavers_)).empty()) {
    throw std::invalid_argument("only seats that are still playing can forfeit");
  }
  NoLuckYet no_luck;
  Step step = match_->forfeit(seats, reason, stream_ ? static_cast<Chance&>(*stream_) : no_luck);
  leavers_ = leavers_ | seats;
  for (const Seat seat : seats) leave_reasons_[seat] = reason;
  moves_ += "left";
  for (const Seat seat : seats) moves_ += fmt::format("{}{}", seat == seats.front() ? ' ' : ',', seat);
  moves_ += fmt::format(" {}\n", name_of(reason));
  step.repeatable = false;
  return conclude(std::move(step));
}

std::optional<LeaveReason> Playthrough::leave_reason(Seat seat) const {
  return leavers_.contains(seat) ? std::optional(leave_reasons_[seat]) : std::nullopt;
}

Step Playthrough::halt(Ending ending) {
  require_unfinished();
  if (ending != endings::abandoned && ending != endings::expired && ending != endings::adjudicated) {
    throw std::invalid_argument("a game is halted as abandoned, expired or adjudicated");
  }
  result_ = ending == endings::adjudicated ? as_it_stands(*match_, setup_.seats, leavers_) : Result{.ending = ending};
  match_->halt();
  moves_ += fmt::format("halt {}\n", name_of(ending));
  return conclude({});
}

Step Playthrough::conclude(Step step) {
  if (!result_) result_ = match_->result();
  if (result_) {
    step.events.push_back(std::make_unique<GameOver>(*result_, secret_));
    step.repeatable = false;
  }
  return step;
}

Json Playthrough::result_fields() const { return result_ ? game_over_fields(*result_, secret_) : Json(); }

Json overview_fields(const Playthrough& play, const View& view) {
  const Match& match = play.match();
  const SeatSet awaited = play.started() && !play.result() ? match.awaited().seats : SeatSet();
  Json fields{{"timeout_ms", or_null(view.timeout)},
              {"awaited", Json::array()},
              {"scores", Json::array()},
              {"summary", play.started() ? match.summary(view.seats) : std::vector<Text>()},
              {"choices", Json::array()}};
  for (const Seat seat : awaited) fields["awaited"].push_back(seat);
  for (const Seat seat : SeatSet::first(play.setup().seats)) fields["scores"].push_back(match.score(seat));
  if (const SeatSet due = awaited & view.seats; !due.empty()) {
    for (const Choice& choice : match.choices(due.front())) {
      fields["choices"].push_back({{"label", choice.label}, {"request", Json::parse(choice.request)}});
    }
  }
  return fields;
}

}  // namespace weiqian::games
