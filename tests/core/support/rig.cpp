#include "tests/core/support/rig.hpp"

#include "protocol/reasons.hpp"

#include "games/kit/playthrough.hpp"

namespace weiqian::test {
namespace {

/// An error has a reason that is declared, unless its code has but one cause.
void check_reason(const Json& message, const games::Registry& registry) {
  if (message.at("type") != "error") return;
  std::vector<Reason> declared(reasons::shared.begin(), reasons::shared.end());
  for (const games::Game* game : registry.games()) std::ranges::copy(game->reasons(), std::back_inserter(declared));
  const ErrorCode code = from_name<ErrorCode>(message.at("code").get<std::string>()).value();
  const std::string name = message.value("reason", "");
  const bool right = name.empty() ? std::ranges::count(declared, code, &Reason::code) == 0
                                  : std::ranges::count(declared, Reason{code, name}) == 1;
  if (!right) throw std::logic_error("this needs a declared reason: " + message.dump());
}

}  // namespace

void Peer::send(const Json& message) { send_text(message.dump()); }

void Peer::send_text(std::string_view text) {
  rig.server->received(rig.now, connection, text);
  rig.settle();
}

Json Peer::ask(Json request) {
  const std::size_t from = inbox.size();
  request["id"] = from;
  send(request);
  for (std::size_t index = from; index < inbox.size(); ++index) {
    if (inbox[index].value("re", Json()) == from) return inbox[index];
  }
  return {{"type", "no reply"}};
}

std::string Peer::outcome(const Json& request) {
  const Json reply = ask(request);
  return reply.at(reply.at("type") == "error" ? "code" : "type");
}

void Peer::drop() {
  rig.server->closed(rig.now, connection);
  rig.settle();
}

std::vector<Json> Peer::all(std::string_view type) const {
  std::vector<Json> found;
  std::ranges::copy_if(inbox, std::back_inserter(found),
                       [&](const Json& message) { return message.at("type") == type; });
  return found;
}

Json Peer::last(std::string_view type) const {
  const std::vector<Json> found = all(type);
  if (found.empty()) throw std::runtime_error("never heard " + std::string(type));
  return found.back();
}

Rig::Rig(core::Settings initial) : settings(std::move(initial)) { crash_and_restart(); }

Peer& Rig::connect(std::string_view address) {
  Peer& peer = peers_.emplace_back(Peer{*this, peers_.size()});
  server->opened(now, peer.connection, address);
  return peer;
}

Peer& Rig::guest(const std::string& name) {
  Peer& peer = connect();
  const Json welcome = peer.ask({{"type", "hello"}, {"name", name}});
  peer.id = welcome.at("player").at("id");
  peer.token = welcome.at("token");
  return peer;
}

Peer& Rig::again(const Peer& before) {
  Peer& peer = connect();
  peer.id = before.id;
  peer.token = before.token;
  peer.send({{"type", "hello"}, {"token", peer.token}});
  return peer;
}

std::vector<Peer*> Rig::online_table(std::size_t seats, const std::string& game, bool ready) {
  std::vector<Peer*> peers;
  while (peers.size() < seats) {
    peers.push_back(&guest("Player " + std::to_string(peers.size())));
    peers.back()->send({{"type", "queue"}, {"game", game}, {"seats", seats}});
  }
  for (Peer* peer : peers) {
    if (ready) peer->send({{"type", "ready"}, {"entropy", "e" + std::to_string(peer->connection)}});
  }
  return peers;
}

void Rig::pass(Duration time) {
  const core::Instant until = now + time;
  run_jobs();
  for (auto due = server->next_deadline(); due && *due <= until; due = server->next_deadline()) {
    now = std::max(now, *due);
    server->advance(now);
    run_jobs();
  }
  now = until;
  server->advance(now);
}

void Rig::settle() {
  constexpr Duration commit_gap = std::chrono::milliseconds(20);
  pass(Duration::zero());
  while (server->gauges().waiting_requests != 0) pass(Duration(1));
  for (int commits = 0; commits < 2; ++commits) {
    const auto due = server->next_deadline();
    if (server->gauges().unsaved_tables != 0 && due && *due <= now + commit_gap) pass(*due - now);
  }
}

void Rig::run_jobs() {
  for (;;) {
    for (const core::TournamentId& id : std::exchange(store.tournament_news, {})) {
      server->announced(now, core::control::TournamentChanged{id});
    }
    server->check_invariants();
    const auto next = std::ranges::find_if(jobs_, [&](const Job& job) { return !stuck_lanes.contains(job.lane); });
    if (next == jobs_.end()) return;
    const Job job = std::move(*next);
    jobs_.erase(next);
    bool succeeds = !failing_lanes.contains(job.lane);
    try {
      core::Stores stores = store.stores();
      stores.api = api;
      if (succeeds) job.work(stores);
    } catch (const games::BadRecord&) {
      succeeds = false;  // As in a real lane.
    }
    server->completed(now, job.done, succeeds);
  }
}

void Rig::crash_and_restart() {
  server.reset();
  jobs_.clear();
  server = std::make_unique<core::Server>(settings, registry, core::Ports{*this, *this, secrets_, observer},
                                          store.reopen_tables(), now);
  store.tournament_news = store.tournaments_under_way();
  settle();
}

void Rig::send(core::ConnectionId connection, std::string_view message) {
  Peer& peer = peers_.at(connection);
  if (!peer.closed) check_reason(peer.inbox.emplace_back(Json::parse(message)), registry);
}

void Rig::close(core::ConnectionId connection, CloseCode code, std::string_view /*reason*/) {
  peers_.at(connection).closed = code;
}

void Rig::submit(core::Lane lane, std::string_view /*owner*/, std::function<void(core::Stores&)> work,
                 std::function<void(bool)> done) {
  jobs_.push_back({lane, std::move(work), std::move(done)});
}

Json next_throw(const Peer& peer) {
  for (std::size_t index = peer.inbox.size(); index-- > 0;) {
    const Json& message = peer.inbox[index];
    if (message.at("type") == "game_over") break;
    if (message.contains("state")) return message.at("state").at("next");
    if (message.contains("next") && message.contains("seq")) return message.at("next");
  }
  return {};
}

void throw_in_turn(const std::vector<Peer*>& seats, int throws) {
  const Peer& witness = **std::ranges::find_if(seats, [](const Peer* peer) { return peer != nullptr; });
  for (Json next = next_throw(witness); !next.is_null() && throws-- > 0; next = next_throw(witness)) {
    seats.at(next.at("seat"))->send({{"type", "roll"}, {"turn", next.at("turn")}});
  }
}

}  // namespace weiqian::test
