#include "sdk/cpp/session.hpp"

#include <algorithm>

#include "sdk/cpp/tournament_state.hpp"

namespace weiqian::sdk {
namespace {

bool asks_for_seat(std::string_view type) { return type == "join" || type == "rematch"; }
bool asks_for_table(std::string_view type) { return asks_for_seat(type) || type == "watch"; }

}  // namespace

Session::Session(SessionSettings settings) : settings_(std::move(settings)), target_(settings_.home) {}

Actions Session::tick(Time now) {
  if (now < deadline_) return {};
  deadline_ = now + answer_time;
  switch (state_) {
    case State::waiting: state_ = State::connecting; return {Connect{target_}};
    case State::connecting: return retry(Cause::unreachable, "timed out", now);
    case State::greeting:
    case State::online:
      if (std::exchange(pinged_, true)) return retry(Cause::silent, "", now);
      return {transmit(request("ping"))};
    case State::ended: break;
  }
  return {};
}

Actions Session::opened(Time now) {
  ever_opened_ = true;
  pinged_ = false;
  deadline_ = now + quiet_before_ping;
  const bool signs_in = !settings_.token.empty() || !settings_.name.empty() || settings_.jwt;
  state_ = signs_in ? State::greeting : State::online;
  return signs_in ? Actions{hello()} : Actions{};
}

Actions Session::closed(std::optional<int> code, const std::string& detail, Time now) {
  if (!code) return retry(state_ == State::connecting ? Cause::unreachable : Cause::lost, detail, now);
  switch (static_cast<CloseCode>(*code)) {
    case CloseCode::going_away: return retry(Cause::restarting, "", now);
    case CloseCode::try_again: return retry(Cause::busy, detail, now);
    case CloseCode::replaced: return end({Cause::replaced});
    case CloseCode::unsupported_data:
    case CloseCode::policy:
    case CloseCode::too_big: return end({Cause::expelled, detail.empty() ? std::to_string(*code) : detail});
  }
  return retry(Cause::lost, detail, now);
}

Actions Session::send(const JsonValue& request) { return online() ? Actions{transmit(request)} : Actions{}; }

Actions Session::received(std::string_view text, Time now) {
  pinged_ = false;
  deadline_ = now + quiet_before_ping;
  const JsonValue message = JsonValue::parse(text);
  const JsonValue question = take_question(message);
  const std::string type = message.type();
  Received news{.message = message, .answers = question.type(), .question = question};
  if (type.empty() || news.answers == "ping") return {};
  if (type == "moved") return follow_move(news, now);
  if (type == "welcome") return welcomed(news);
  if (type == "error") return refused(news, now);

  if (type == "table") {
    place_ = Place{.table = message["table"].text(),
                   .epoch = message["epoch"].integer(),
                   .seq = message["seq"].integer(),
                   .watching = message["you"].items().empty(),
                   .over = message["status"].text() == "over"};
    recover();
  } else if (type == "resumed") {
    if (place_) place_->catching_up = false;
    recover();
  } else if (is_event(message)) {
    return sequence(news);
  } else if (type == "tournament") {
    const TournamentState tournament = TournamentState::read(message);
    tournament_ = tournament.is_done() ? "" : tournament.id;
    if (news.answers == "enter_tournament" && !errand_) recover();
  } else if (news.answers == "leave_tournament") {
    tournament_.clear();
  } else if (news.answers == "leave" || type == "queued") {
    place_.reset();
  }
  return {news};
}

Transmit Session::transmit(const JsonValue& request) {
  unanswered_.emplace(++last_id_, request);
  return {request.with("id", last_id_).dump()};
}

Transmit Session::hello() {
  if (settings_.jwt) return transmit(request("hello").with("jwt", settings_.jwt()));
  const bool known = !settings_.token.empty();
  return transmit(request("hello").with(known ? "token" : "name", known ? settings_.token : settings_.name));
}

Transmit Session::catch_up() {
  place_->catching_up = true;
  const JsonValue again = request(place_->watching ? "watch" : "resume").with("table", place_->table);
  return transmit(place_->epoch ? again.with("epoch", *place_->epoch).with("after", place_->seq) : again);
}

JsonValue Session::take_question(const JsonValue& reply) {
  auto question = unanswered_.extract(reply["re"].integer());
  return question ? question.mapped() : JsonValue();
}

Actions Session::welcomed(Received welcome) {
  state_ = State::online;
  settings_.token = welcome.message["token"].text();
  const std::string seat_at = welcome.message["table"].text();
  if (place_ && !seat_at.empty() && seat_at != place_->table) place_.reset();

  welcome.rejoining = errand_ || (place_ && !place_->over);
  Actions actions;
  if (welcome.rejoining) actions.emplace_back(errand_ ? transmit(errand_) : catch_up());
  // News follows a `welcome` that names the tournament. One that ended meanwhile must be asked about.
  const bool missed_end = !tournament_.empty() && welcome.message["tournament"].text() != tournament_;
  if (missed_end) actions.emplace_back(transmit(return_to_tournament(tournament_)));
  if (!welcome.rejoining && !missed_end) recover();
  actions.emplace_back(std::move(welcome));
  return actions;
}

Actions Session::refused(Received error, Time now) {
  const std::string code = error.message["code"].text();
  const bool signing_in = error.answers == "hello";
  if (!tournament_.empty() && error.question["tournament"].text() == tournament_) {
    if (is_transient(error.message)) return retry(Cause::busy, "", now, error.message);
    tournament_.clear();
    recover();
  }
  if (!signing_in && error.answers != "resume" && !asks_for_table(error.answers)) return {error};

  if (!asks_for_seat(error.answers) && is_transient(error.message)) return retry(Cause::busy, "", now, error.message);
  if (!signing_in) {
    // A tournament may have given the player another table since they asked.
    if (place_ && (asks_for_seat(error.answers) || error.question["table"].text() == place_->table)) place_.reset();
    recover();
    return {error};
  }
  if (code != "bad_token" || settings_.jwt || settings_.name.empty() || settings_.token.empty()) {
    return end({Cause::refused, "", error.message});
  }
  settings_.token.clear();
  return {hello(), error};
}

Actions Session::follow_move(const Received& move, Time now) {
  const std::string table = move.message["table"].text();
  if (asks_for_table(move.answers)) {
    errand_ = move.question;
  } else if (place_ && (table.empty() || place_->table == table)) {
    place_->over = false;
  } else if (!table.empty()) {
    place_ = Place{.table = table};
  }

  const std::optional<Address> there = parse_address(move.message["url"].text());
  // Following from wss to ws would send the token in the clear.
  const bool safe = there && (there->secure || !target_.secure);
  const bool first_hop = attempts_ == 0;
  Actions actions = retry(Cause::moved, "", now);
  if (safe && state_ == State::waiting) {
    target_ = *there;
    // Later hops keep their backoff, or two nodes that point at each other would be hammered.
    if (first_hop) deadline_ = now;
  }
  actions.insert(actions.begin(), move);
  return actions;
}

Actions Session::sequence(Received event) {
  if (!place_ || place_->catching_up || event.message["table"].text() != place_->table) return {};
  const std::int64_t seq = event.message["seq"].integer();
  if (seq <= place_->seq) return {};
  if (seq > place_->seq + 1) return {catch_up()};
  place_->seq = seq;
  place_->over = place_->over || event.message.type() == "game_over";
  return {event};
}

Actions Session::retry(Cause cause, const std::string& detail, Time now, const JsonValue& error) {
  if (!down_since_) down_since_ = now;
  const Duration wait = std::max(backoff(), error["retry_in_ms"].duration().value_or(Duration()));
  if (!ever_opened_ || now + wait > *down_since_ + settings_.patience) return end({cause, detail, error});
  state_ = State::waiting;
  target_ = settings_.home;
  deadline_ = now + wait;
  unanswered_.clear();
  return {Disconnect{}, Interrupted{cause, detail, wait, error}};
}

Actions Session::end(Ended how) {
  state_ = State::ended;
  deadline_ = Time::max();
  return {Disconnect{}, std::move(how)};
}

/// Doubles with each attempt, and is spread over its upper half so that a restarted server's players don't all return
/// at once.
Duration Session::backoff() {
  const Duration most = std::min(longest_backoff, first_backoff * (1 << std::min(attempts_++, 8U)));
  settings_.jitter_seed = settings_.jitter_seed * 1'664'525U + 1'013'904'223U;
  return most - Duration((settings_.jitter_seed >> 8U) % (most.count() / 2));
}

void Session::recover() {
  attempts_ = 0;
  down_since_.reset();
  errand_ = {};
}

}  // namespace weiqian::sdk
