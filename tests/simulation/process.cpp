#include "tests/simulation/process.hpp"

#include "protocol/json/values.hpp"
#include "server/core/services.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::simulation {
namespace {

constexpr Duration lane_patience = 5s;
constexpr Duration promised_stop = 5s;

bool computes(core::Lane lane) { return lane == core::Lane::search || lane == core::Lane::passwords; }

/// The news that a node reads from the database, and so gets even if it was cut off when that was sent.
bool is_stored_news(const core::ControlEvent& news) {
  return std::holds_alternative<core::control::Removed>(news) ||
         std::holds_alternative<core::control::SignedOut>(news) ||
         std::holds_alternative<core::control::TournamentChanged>(news);
}

bool shows_play(const Json& message) {
  const Json& type = message.at("type");
  return type == "rolled" || type == "resumed" || (type == "table" && message.at("result").is_null());
}

core::Task<> carry_out(core::TournamentService& service, core::TournamentService::Change order) {
  try {
    co_await service.change(order);
  } catch (const Refusal&) {
    // The organiser will look again.
  }
}

}  // namespace

Process::Process(const Surroundings& around, Tenant& tenant, int id, const core::Settings& settings)
    : around_(around),
      simulator_(around.simulator),
      tenant_(tenant),
      troubles_(tenant.troubles()),
      member_{id, settings.public_url} {
  std::vector<core::StoredTable> tables = around.store.as_read(around.store.reopen_tables());
  for (const core::StoredTable& table : tables) around.ledger.reopened(table, id);
  server_ = std::make_unique<core::Server>(settings, around.registry, core::Ports{*this, *this, secrets_, *this},
                                           std::move(tables), simulator_.now());
  orders_.emplace(server_->services().context.owner);
}

void Process::start() {
  // As announce_banned_seats() does for a single server.
  for (const auto& [id, player] : around_.store.players) {
    if (player.banned && member_.url.empty()) server_->announced(simulator_.now(), core::control::Removed{id});
  }
  for (const core::TournamentId& id : around_.store.tournaments_under_way()) {
    announce(core::control::TournamentChanged{id});
  }
  after_step();
}

void Process::direct_tournament(const std::function<core::ViewPtr(core::Director&)>& order) {
  step_at(simulator_.now(), [this, order] {
    server_->advance(simulator_.now());
    if (!stopping_since_) orders_->spawn(carry_out(server_->services().tournaments, order), [] { return true; });
  });
}

void Process::set_clock(Duration offset) {
  step_at(simulator_.now(), [this, offset] { server_->set_wall_offset(offset); });
}

void Process::reload(core::Settings settings) {
  settings.public_url = member_.url;
  step_at(simulator_.now(), [this, settings] { server_->reload(simulator_.now(), settings, around_.registry); });
}

void Process::step_at(Instant time, Simulator::Action input) {
  simulator_.at(time, [self = shared_from_this(), input = std::move(input)] { self->step(input); });
}

void Process::step(const Simulator::Action& input) {
  if (!running()) return;
  if (simulator_.now() < troubles_.frozen_until || !frozen_inputs_.empty()) {
    if (frozen_inputs_.empty()) {
      last_ran_ = simulator_.now();
      simulator_.at(troubles_.frozen_until, [self = shared_from_this()] { self->thaw(); });
    }
    return frozen_inputs_.push_back(input);
  }
  input();
  after_step();
}

void Process::thaw() {
  if (!running()) return;
  server_->stalled(simulator_.now() - last_ran_);
  time_frozen_ += simulator_.now() - last_ran_;
  for (const Simulator::Action& input : std::exchange(frozen_inputs_, {})) step(input);
}

void Process::after_step() {
  server_->advance(simulator_.now());
  server_->check_invariants();
  require(!server_->takes_players() || around_.store.has_lease(member_), "a node plays only while it has its lease",
          member_.url);
  // One that has lost its tables early may not know yet, but it can write nothing.
  require(member_.url.empty() || !server_->takes_players() || !around_.occupancy.is_claimed() ||
              around_.store.is_taken_for_dead(member_),
          "a node never plays beside a single server", member_.url);
  if (server_->stopped()) {
    require(simulator_.now() - time_frozen_ - *stopping_since_ <= promised_stop, "a stop takes at most 5 s");
    const Instant healthy_since = troubles_.over_at() + lane_patience - time_frozen_;
    if (server_->stored_everything()) {
      around_.ledger.stopped_cleanly(member_.id, healthy_since);
    } else {
      simulator_.note("stops that exit 1");
    }
    tenant_.stop();
    return crash();
  }
  if (const auto due = server_->next_deadline(); due && (!alarm_ || *due < *alarm_)) {
    alarm_ = due;
    step_at(*due, [this, due] {
      if (alarm_ == due) alarm_.reset();
    });
  }
}

void Process::stop() {
  step_at(simulator_.now(), [this] {
    stopping_since_ = stopping_since_.value_or(simulator_.now() - time_frozen_);
    server_->stop(simulator_.now());
  });
}

void Process::crash() {
  tenant_.kill();
  orders_.reset();
  server_.reset();
  frozen_inputs_.clear();
  for (const auto& [id, link] : std::exchange(links_, {})) hang_up(link);
}

void Process::announce(core::ControlEvent bulletin) {
  if (simulator_.now() < troubles_.database_away_until) {
    if (!is_stored_news(bulletin)) return;
    return step_at(troubles_.database_away_until, [this, bulletin] { announce(bulletin); });
  }
  step_at(simulator_.now() + simulator_.luck.up_to(5ms),
          [this, bulletin = std::move(bulletin)] { server_->announced(simulator_.now(), bulletin); });
}

Instant Process::next_arrival(const Link& link, Instant& last) {
  return last = std::max(last, simulator_.now() + simulator_.luck.up_to(link.latency));
}

void Process::accept(const std::shared_ptr<Link>& link) {
  if (!running()) return hang_up(link);
  links_.emplace(link->id, link);
  step_at(next_arrival(*link, link->last_up),
          [this, id = link->id] { server_->opened(simulator_.now(), id, "192.0.2.1"); });
}

void Process::deliver(const std::shared_ptr<Link>& link, std::string message) {
  step_at(next_arrival(*link, link->last_up), [this, link, message = std::move(message)] {
    if (link->cut) return;
    if (simulator_.trace) simulator_.trace(member_.url + " <- " + std::to_string(link->id) + " " + message);
    server_->received(simulator_.now(), link->id, message);
  });
}

void Process::notice_close(const std::shared_ptr<Link>& link, Duration wait) {
  step_at(next_arrival(*link, link->last_up) + wait, [this, id = link->id] {
    if (links_.erase(id) != 0) server_->closed(simulator_.now(), id);
  });
}

void Process::send(core::ConnectionId connection, std::string_view message) {
  if (simulator_.trace)
    simulator_.trace(member_.url + " -> " + std::to_string(connection) + " " + std::string(message));
  const auto found = links_.find(connection);
  if (found == links_.end()) return;
  // An event goes to each viewer in turn, and is parsed once for all of them.
  const Instant sent_at = simulator_.now() - time_frozen_;
  if (!last_sent_ || last_sent_->text != message || last_sent_->at != sent_at) {
    last_sent_ = std::make_shared<Sent>(
        Sent{std::string(message), std::make_shared<Json>(Json::parse(message)), member_.id, sent_at});
  }
  // A write's answer may release throws that were made while the lease still held.
  require(taking_answer_.has_value() || !shows_play(*last_sent_->json) || around_.store.is_safe_from_takeover(member_),
          "a node shows no throw and no live table once another may own it", message);
  if (last_sent_->json->value("code", Json()) == "unavailable") check_refusal(*last_sent_->json);
  const std::shared_ptr<Link>& link = found->second;
  if (message.starts_with(R"({"type":"welcome")")) link->player = last_sent_->json->at("player").at("id");
  // The callbacks are copied, since they may empty themselves.
  simulator_.at(next_arrival(*link, link->last_down), [link, sent = last_sent_] {
    if (const auto hear = link->on_message) hear(*sent);
  });
}

bool Process::has_unseated(const core::PlayerId& player, const core::TableId& table) const {
  const core::Table* const here = running() ? server_->services().tables.find(table) : nullptr;
  if (here == nullptr) return false;
  const core::TableState& state = here->state();
  const SeatSet seats = state.seats.of(player);
  return state.over() || seats.empty() || state.play.leavers().contains(seats.front());
}

void Process::check_refusal(const Json& message) {
  if (taking_answer_ != Ending::denied) return;
  require(message.at("reason") == "storage_failed", "a missing privilege is not called an outage", message.dump());
  simulator_.note("requests refused for a missing privilege");
}

void Process::close(core::ConnectionId connection, CloseCode /*code*/, std::string_view reason) {
  if (simulator_.trace)
    simulator_.trace(member_.url + " closes " + std::to_string(connection) + " " + std::string(reason));
  if (const auto gone = links_.extract(connection)) hang_up(gone.mapped());
}

void Process::hang_up(const std::shared_ptr<Link>& link) {
  simulator_.at(next_arrival(*link, link->last_down), [link] {
    if (const auto closed = link->on_close) closed();
  });
}

void Process::submit(core::Lane lane, std::string_view /*owner*/, std::function<void(core::Stores&)> work,
                     std::function<void(bool)> done) {
  const Duration slowest = simulator_.now() < troubles_.slow_until ? 700ms : lane == core::Lane::passwords ? 60ms : 3ms;
  Instant& busy_until = lane_busy_until_[lane];
  if (lane != core::Lane::journal && busy_until > simulator_.now() + lane_patience) {
    return step_at(simulator_.now(),
                   [this, done = std::move(done)] { server_->completed(simulator_.now(), done, false); });
  }
  const Instant commits = std::max(busy_until, simulator_.now()) + simulator_.luck.up_to(slowest);
  busy_until = commits + simulator_.luck.up_to(slowest);
  step_at(commits, [this, lane, work = std::move(work), done = std::move(done), answered = busy_until] {
    const Instant heard = uses_postgres(lane) ? std::max(answered, troubles_.hangs_until) : answered;
    step_at(heard, [this, done, ending = run_job(lane, work)] {
      taking_answer_ = ending;
      server_->completed(simulator_.now(), done, ending == Ending::done);
      taking_answer_.reset();
    });
  });
}

/// A single server's journal is on its own disk.
bool Process::uses_postgres(core::Lane lane) const {
  return !computes(lane) && (lane != core::Lane::journal || !member_.url.empty());
}

Process::Ending Process::run_job(core::Lane lane, const std::function<void(core::Stores&)>& work) {
  const Instant away_until = lane == core::Lane::journal ? troubles_.disk_fails_until : troubles_.database_away_until;
  if (!computes(lane) && simulator_.now() < away_until) return Ending::failed;
  const bool fails = simulator_.now() < troubles_.flaky_until && simulator_.luck.percent(troubles_.flaky_percent);
  if (fails && simulator_.luck.one_in(2)) return Ending::failed;
  around_.store.caller = &member_;
  const core::Stores own = around_.store.stores();
  core::Stores stores{tables_, own.players, own.queries, own.cluster, own.api, own.remote, own.tournaments, own.opener};
  try {
    work(stores);
  } catch (const SingleStore::Denied&) {
    return Ending::denied;
  } catch (const core::StoreError&) {
    return Ending::failed;
  } catch (const HungrySecrets::OutOfMemory&) {
    return Ending::failed;
  }
  // Has the server checked just after a renewed lease would end, when it may have no other input.
  if (lane == core::Lane::cluster) step_at(simulator_.now() + MemoryCluster::lease + 1ms, [] {});
  const bool unanswered = fails || (uses_postgres(lane) && simulator_.now() < troubles_.unanswered_until);
  if (unanswered) simulator_.note("commits of unknown outcome", name_of(lane));
  return unanswered ? Ending::failed : Ending::done;
}

void Process::log(const core::LogEntry& entry) {
  if (simulator_.trace)
    simulator_.trace(member_.url + " logs " + std::string(entry.message) + " " + std::string(entry.table));
  if (entry.message.starts_with("a table cannot be played")) {
    require(around_.store.damaged.contains(core::TableId(entry.table)), "only a damaged table is set aside",
            entry.message);
  } else if (entry.level == core::LogEntry::Level::error && !entry.message.starts_with("stopping without")) {
    require(entry.message.starts_with("tables cannot be stored"), "only storage causes errors", entry.message);
  }
}

}  // namespace weiqian::simulation
