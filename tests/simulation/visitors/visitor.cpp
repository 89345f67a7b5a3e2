#include "tests/simulation/visitors/visitor.hpp"

namespace weiqian::simulation {
namespace {

constexpr Duration reply_patience = 8s;
constexpr Duration quiet_before_ping = 2s;

/// Only a request that names its turn or hand can safely be sent again.
bool names_its_moment(const Json& request) { return request.contains("turn") || request.contains("hand"); }

void remember(std::vector<std::string>& gossip, const std::string& item) {
  constexpr std::size_t most_remembered = 3;
  if (std::ranges::count(gossip, item) == 0) gossip.push_back(item);
  if (gossip.size() > most_remembered) gossip.erase(gossip.begin());
}

}  // namespace

Visitor::Visitor(World& world) : world_(world), simulator_(world.simulator), luck_(world.simulator.luck) {
  wake_in(0ms);
}

void Visitor::step_out(Duration length) {
  if (link_) disconnect(true);
  not_before_ = std::max(not_before_, simulator_.now() + length);
}

void Visitor::forget_tables() {
  seat_.clear();
  last_table_.clear();
  tables_.clear();
  retries_.clear();
  entered_code_.clear();
  news_ = {};
}

void Visitor::wake_in(Duration wait) {
  const Instant due = std::max(simulator_.now() + wait, not_before_);
  if (wakes_at_ && *wakes_at_ <= due) return;
  wakes_at_ = due;
  simulator_.at(due, [this, due] {
    if (wakes_at_ != due || gone_) return;
    wakes_at_.reset();
    if (simulator_.now() >= not_before_) wake();
    wake_in(std::max(250ms, world_.thinking_time));
  });
}

void Visitor::wake() {
  if (!link_) return connect();
  if (stormy() && misbehave()) return;
  if (!pending_.empty()) {
    const Pending& oldest = pending_.begin()->second;
    if (has_waited_too_long(oldest.sent_at, reply_patience, oldest.request.at("type"))) disconnect(true);
  } else if (!welcomed_ || (queued_ && has_waited_too_long(*queued_, world_.settings.queue_window + 5s, "a table"))) {
    disconnect(true);
  } else {
    choose();
    if (link_ && pending_.empty() && simulator_.now() > last_heard_ + quiet_before_ping) send({{"type", "ping"}});
  }
}

bool Visitor::has_waited_too_long(Instant since, Duration patience, const std::string& what) {
  if (simulator_.now() < since + patience) return false;
  require(link_->process->troubles().over_at() + patience > since, "a healthy server answers",
          what + " on connection " + std::to_string(link_->id));
  return true;
}

void Visitor::connect() {
  link_ = world_.connect(std::exchange(next_url_, {}));
  link_->on_message = [this](const Sent& message) { hear(message); };
  link_->on_close = [this] { disconnect(true); };
  send(token_.empty() ? Json{{"type", "hello"}, {"name", "Visitor"}} : Json{{"type", "hello"}, {"token", token_}});
}

void Visitor::disconnect(bool goodbye) {
  link_->on_message = nullptr;
  link_->on_close = nullptr;
  link_->cut = !goodbye && luck_.one_in(2);
  link_->process->notice_close(link_, goodbye ? 0ms : luck_.up_to(20s));
  link_.reset();
  for (auto& [id, pending] : std::exchange(pending_, {})) {
    if (names_its_moment(pending.request)) retries_.push_back(std::move(pending.request));
  }
  welcomed_ = false;
  queued_.reset();
  streams_.clear();
  offers_.clear();
  sent_to_.clear();
}

void Visitor::send(Json request) {
  if (stormy() && welcomed_ && luck_.one_in(25)) {
    simulator_.note("requests sent twice");
    send(request);
  }
  request["id"] = ++requests_;
  link_->process->deliver(link_, request.dump());
  pending_[requests_] = {std::move(request), simulator_.now()};
}

void Visitor::hear(const Sent& message) {
  last_heard_ = simulator_.now();
  const Json& json = *message.json;
  const auto& type = json.at("type").get_ref<const std::string&>();
  Json request;
  if (json.contains("re")) {
    auto answered = pending_.extract(json.at("re"));
    require(!answered.empty(), "a request has one reply", message.text);
    request = std::move(answered.mapped().request);
  }
  // A round takes its entrants out of the queue, even for a table that is over at once since nobody else came.
  if (type == "table" && request.is_null() && json.value("tournament", Json()).is_string() && !json.at("you").empty()) {
    queued_.reset();
  }
  if (json.contains("seq") && type != "table" && type != "resumed") {
    hear_event(message);
  } else {
    hear_reply(type, json, request);
  }
  if (pending_.empty()) wake_in(luck_.up_to(world_.thinking_time));
}

void Visitor::hear_reply(const std::string& type, const Json& reply, const Json& request) {
  if (type == "ok") {
    if (request.at("type") == "cancel") queued_.reset();
    // A stake may rightly be asked for twice in one hand, when the banker has left.
    if (!names_its_moment(request) || request.at("type") == "stake") return;
    const core::TableId table = request.at("table");
    const std::string moment = request.contains("turn") ? request.at("turn").dump() : request.at("hand").dump();
    world_.ledger.acted(table, tables_.at(table).epoch(), player_ + request.at("type").dump() + moment);
  } else if (type == "table") {
    hear_snapshot(reply);
  } else if (type == "recorded") {
    world_.ledger.heard_recorded(reply.at("table"), player_);
  } else if (type == "welcome") {
    hear_welcome(reply);
  } else if (type == "tournament") {
    hear_tournament(reply);
  } else if (type == "resumed") {
    streams_[reply.at("table")] = {request.at("after"), reply.at("seq")};
    simulator_.note("resumes by events");
  } else if (type == "queued" && !request.is_null()) {
    queued_ = simulator_.now();
  } else if (type == "rematch_offered") {
    require(welcomed_, "an offer follows `welcome`");
    offers_.insert(reply.at("table").get<core::TableId>());
  } else if (type == "rematch_withdrawn") {
    require(offers_.erase(reply.at("table").get<core::TableId>()) != 0, "only an offer is withdrawn", reply.dump());
    simulator_.note("offers withdrawn");
  } else if (type == "no_match") {
    queued_.reset();
  } else if (type == "moved") {
    simulator_.note("visitors moved");
    disconnect(true);
    next_url_ = reply.at("url");
    if (request.is_object() && request.at("type") != "resume") retries_ = {request};
  } else if (type == "stats") {
    world_.ledger.heard_stats(reply);
    ++totals_heard_;
  } else if (type == "error") {
    require(reply.at("code") != "cooldown" || reply.at("retry_in_ms") < (clock_error / 2).count(),
            "no cooldown outlasts a wrong clock", reply.dump());
    hear_error(reply.at("code"), request);
  }
}

void Visitor::hear_welcome(const Json& welcome) {
  welcomed_ = true;
  welcomed_by_ = link_->process;
  player_ = welcome.at("player").at("id");
  token_ = welcome.at("token");
  if (welcome.at("table").is_null()) return;
  seat_ = welcome.at("table");
  if (link_->process->troubles().database_away_until > simulator_.now() && !world_.is_cluster()) {
    simulator_.note("seated players let in without the database");
  }
}

void Visitor::hear_tournament(const Json& news) {
  world_.tournament_ledger.heard(player_, news);
  entered_code_ = news.at("code");
  news_ = news;
}

void Visitor::hear_snapshot(const Json& snapshot) {
  const core::TableId id = snapshot.at("table");
  world_.ledger.heard_snapshot(id, snapshot.at("result"));
  HeardTable table(snapshot);
  if (const auto held = tables_.find(id); held != tables_.end()) {
    if (held->second.check_against(table)) simulator_.note("snapshots held against events");
    if (held->second.epoch() != table.epoch() && !table.over()) simulator_.note("games carried on in a new epoch");
  }
  streams_[id] = {table.seq()};
  if (!table.over()) remember(world_.tables, id);
  if (snapshot.contains("code") && table.at("seating") == "open") remember(world_.codes, snapshot.at("code"));
  take_stock(id, tables_.insert_or_assign(id, std::move(table)).first->second);
}

void Visitor::hear_event(const Sent& event) {
  const auto& id = event.json->at("table").get_ref<const std::string&>();
  const std::uint64_t seq = event.json->at("seq");
  const auto stream = streams_.find(id);
  require(stream != streams_.end(), "events follow a snapshot or `resumed`", event.text);
  require(seq == ++stream->second.seq, "events have no gap and no repeat", event.text);
  HeardTable& table = tables_.at(id);
  if (seq <= table.seq()) return;  // A `resume` that was sent twice brings its events twice.

  const bool unseats = event.json->at("type") == "left" && table.at("seating") == "open";
  if (unseats) simulator_.note("seats freed: " + event.json->at("reason").get<std::string>());
  if (!unseats)
    world_.ledger.heard_event(id, table.epoch(), table.own_seats(), event, seq > stream->second.replayed_to);
  table.apply(*event.json);
  take_stock(id, table);
}

void Visitor::take_stock(const core::TableId& id, const HeardTable& table) {
  if (table.seats_me()) {
    seat_ = id;
    queued_.reset();
  } else if (seat_ == id) {
    last_table_ = std::exchange(seat_, {});
  }
}

void Visitor::hear_error(const std::string& code, const Json& request) {
  if (code == "bad_token" || code == "no_such_player") {
    world_.ledger.heard_unknown(player_);
    token_.clear();
    forget_tables();
    return disconnect(true);
  }
  if (code == "unavailable" && request.contains("token") && tables_.contains(seat_) && !world_.is_cluster() &&
      !link_->process->has_unseated(player_, seat_)) {
    world_.ledger.heard_sign_in_put_off(player_, seat_, token_, welcomed_by_.lock() == link_->process);
  }
  // Friends may have taken the seat that was meant for a bot.
  const bool crossed = code == "bad_request" && request.at("type") == "start" && request.at("bots") != 0;
  require(crossed || (!code.starts_with("bad_") && code != "not_signed_in"), "a sound request is understood",
          request.dump());
  // A refusal can overtake the news that explains it, and with no latency a visitor would never let that arrive.
  not_before_ = std::max(not_before_, simulator_.now() + 1ms);
  if (code == "unavailable" || code == "rate_limited" || code == "cooldown") not_before_ = simulator_.now() + 300ms;
  if (request.at("type") == "enter_tournament" && code != "unavailable") entered_code_ = request.value("code", "");
  if (code == "stale_turn") simulator_.note("retries refused as stale");
  if (code == "banned") {
    token_.clear();
    forget_tables();
  } else if (request.at("type") == "resume" && (code == "not_at_table" || code == "no_such_table")) {
    if (request.at("table") == seat_) seat_.clear();
  } else if (code == "already_playing" && seat_.empty() && !queued_ && pending_.empty()) {
    // An earlier connection's request took effect late. Signing in again tells where.
    not_before_ = simulator_.now() + 300ms;
    disconnect(true);
  }
}

}  // namespace weiqian::simulation
