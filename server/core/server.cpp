#include "server/core/server.hpp"

#include <fmt/core.h>

#include "games/kit/registry.hpp"
#include "server/core/handlers/control_handler.hpp"
#include "server/core/handlers/dispatcher.hpp"
#include "server/core/invariants.hpp"
#include "server/core/matchmaking/cluster_matchmaker.hpp"
#include "server/core/matchmaking/cluster_offers.hpp"
#include "server/core/matchmaking/standalone_matchmaker.hpp"
#include "server/core/services.hpp"

namespace weiqian::core {
namespace {

constexpr Duration time_to_follow_tables = std::chrono::seconds(1);

/// The parts that differ between a single server and a node of a cluster.
struct Topology {
  Topology(Context& context, Journal& journal, SessionRegistry& sessions, TableRegistry& tables,
           RematchOffers& offers) {
    if (context.settings.public_url.empty()) {
      placement = std::make_unique<Placement>(context);
      matchmaker = std::make_unique<StandaloneMatchmaker>(context, tables);
    } else {
      auto cluster = std::make_unique<ClusterPlacement>(context, journal, sessions, tables);
      matchmaker = std::make_unique<ClusterMatchmaker>(context, tables, *cluster);
      cluster_offers = std::make_unique<ClusterOffers>(context, offers, *cluster);
      placement = std::move(cluster);
    }
  }

  std::unique_ptr<Placement> placement;
  std::unique_ptr<Matchmaker> matchmaker;
  std::unique_ptr<ClusterOffers> cluster_offers;
};

}  // namespace

/// The wiring. Each member is given only members above it.
struct Server::Parts {
  Parts(Settings settings, const games::Registry& registry, Ports ports, Instant now)
      : context{ports, std::move(settings), std::make_shared<games::Registry>(registry), Timeline(now)} {}

  Context context;
  Players players;
  SessionRegistry sessions{context, [this](Player& player) { went_offline(player); }};
  RateLimiter limiter{context};
  Quotas quotas{context};
  LoopShare loop{context};
  Ticker ticker{context.timeline};
  Journal journal{context};
  RematchOffers offers{context, players, [this](const Player& player, const TableId& finished) {
                         return availability(player, finished);
                       }};
  TableRegistry tables{context,
                       journal,
                       players,
                       sessions,
                       [this](const RematchOffer& offer) { offers.update(offer); },
                       [this](Table& table) { tournaments.table_came(table); }};
  Topology topology{context, journal, sessions, tables, offers};
  Placement& placement = *topology.placement;
  Matchmaker& matchmaker = *topology.matchmaker;
  Lobby lobby{context, limiter, tables, placement, matchmaker};
  Rematches rematches{context, tables, placement, lobby};
  Reservations reservations{context, ticker, players, tables, placement, matchmaker};
  TournamentService tournaments{context, limiter, players, tables, matchmaker};
  Authenticator authenticator{context, limiter, players, tables, placement};
  AccountService accounts{context, limiter, players, sessions, tables, placement, authenticator};
  QueryService queries{context, tables};
  ControlHandler control{context, players, sessions, tables, placement, matchmaker, accounts, tournaments};
  Dispatcher dispatcher{
      context,
      sessions,
      quotas,
      loop,
      {AccountHandler(context, players, sessions, authenticator, accounts, lobby, offers, tournaments),
       SeatingHandler{context, matchmaker, lobby, rematches},
       TableHandler(context, quotas, tables, placement, lobby, offers, queries),
       TournamentHandler{context, tournaments}, QueryHandler{context, queries}}};
  Timer stop_timer{context.timeline, [this] {
                     context.log(LogEntry::Level::error,
                                 "stopping without the store's answer; tables will resume as after a crash");
                     finish_stopping();
                   }};
  Timer parting_timer{context.timeline, [this] { finish_stopping(); }};
  bool drained = false;
  bool stopped = false;

  void went_offline(Player& player) {
    tables.detach(player);
    matchmaker.drop(player.id());
  }

  RematchOffers::Availability availability(const Player& player, const TableId& finished) const {
    using enum RematchOffers::Availability;
    if (const Table* table = tables.seat_of(player)) return table->state().follows(finished) ? came : busy;
    return matchmaker.contains(player.id()) ? busy : free;
  }

  /// A client that is about to send would find its connection closed before it had read `moved`, and would back off
  /// and look for its table anew. So those who were sent on have a moment to go by themselves.
  void part_with(const std::set<ConnectionId>& sent_on) {
    std::vector<ConnectionId> others;
    for (const auto& [id, session] : sessions.all()) {
      if (!sent_on.contains(id)) others.push_back(id);
    }
    for (const ConnectionId id : others) sessions.close(id, CloseCode::going_away, "the server is stopping");
    stop_timer.cancel();
    sessions.all().empty() ? finish_stopping() : parting_timer.arm_in(time_to_follow_tables);
  }

  void finish_stopping() {
    stop_timer.cancel();
    parting_timer.cancel();
    sessions.close_all(CloseCode::going_away, "the server is stopping");
    stopped = true;
  }
};

Server::Server(Settings settings, const games::Registry& registry, Ports ports, std::vector<StoredTable> tables,
               Instant now)
    : parts_(std::make_unique<Parts>(std::move(settings), registry, ports, now)) {
  // Each is let go at once, so that the next can use its memory.
  for (StoredTable& table : tables) parts_->tables.reopen(std::exchange(table, {}));
  if (!tables.empty()) {
    parts_->context.log(LogEntry::Level::info, fmt::format("tables back in play: {}", parts_->tables.in_play()));
  }
}

Server::~Server() = default;

void Server::advance(Instant now) {
  parts_->context.timeline.move_to(now);
  parts_->placement.check_lease();
  parts_->context.timeline.fire_due();
}

void Server::stalled(Duration gap) { parts_->context.timeline.skip(gap); }

void Server::set_wall_offset(Duration offset) { parts_->context.timeline.set_wall_offset(offset); }

void Server::reload(Instant now, Settings settings, const games::Registry& registry) {
  advance(now);
  parts_->context.settings = std::move(settings);
  parts_->context.registry = std::make_shared<games::Registry>(registry);
  parts_->tables.dormant().review();
}

void Server::opened(Instant now, ConnectionId connection, std::string_view address) {
  advance(now);
  if (!parts_->context.stopping) return parts_->sessions.open(connection, address);
  parts_->sessions.close(connection, CloseCode::going_away, "the server is stopping");
}

void Server::received(Instant now, ConnectionId connection, std::string_view message) {
  advance(now);
  // The close that follows tells the client to ask again.
  if (!parts_->context.stopping) parts_->dispatcher.receive(connection, message);
}

void Server::closed(Instant now, ConnectionId connection) {
  advance(now);
  parts_->sessions.forget(connection);
  if (parts_->parting_timer.armed() && parts_->sessions.all().empty()) parts_->finish_stopping();
}

void Server::completed(Instant now, const std::function<void(bool)>& done, bool succeeded) {
  advance(now);
  done(succeeded);
}

void Server::announced(Instant now, const ControlEvent& event) {
  advance(now);
  if (!parts_->context.stopping) std::visit([this](const auto& news) { parts_->control.handle(news); }, event);
}

Services Server::services() {
  Parts& parts = *parts_;
  return {parts.context,   parts.loop,         parts.quotas,  parts.ticker,  parts.tables,
          parts.placement, parts.reservations, parts.queries, parts.control, parts.tournaments};
}

void Server::stop(Instant now) {
  advance(now);
  if (std::exchange(parts_->context.stopping, true)) return;
  parts_->stop_timer.arm_in(stop_deadline);
  parts_->journal.drain([this] {
    parts_->drained = true;
    parts_->placement.hand_over([this](const std::set<ConnectionId>& sent_on) { parts_->part_with(sent_on); });
  });
}

bool Server::stopped() const { return parts_->stopped; }

bool Server::stored_everything() const { return parts_->drained; }

std::optional<Instant> Server::next_deadline() const { return parts_->context.timeline.next_deadline(); }

bool Server::takes_players() const { return !parts_->context.stopping && !parts_->tables.why_full(); }

Gauges Server::gauges() const {
  return {.tables = parts_->tables.counts_in_play(),
          .queued = parts_->matchmaker.count_by_game(),
          .players = parts_->players.size(),
          .unsaved_tables = parts_->journal.unsaved_tables(),
          .dormant_tables = parts_->tables.dormant().size(),
          .waiting_requests = parts_->loop.waiting(),
          .tables_set_aside = parts_->control.tables_set_aside,
          .tournaments = parts_->tournaments.gauges()};
}

void Server::check_invariants() const {
  const Parts& parts = *parts_;
  check_agreement(parts.context, parts.players, parts.sessions, parts.tables, parts.placement, parts.matchmaker);
}

}  // namespace weiqian::core
