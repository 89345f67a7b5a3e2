#pragma once

#include "server/core/sessions/session_registry.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::core {

/// An entrant's requests.
struct TournamentHandler {
  Context& context;
  TournamentService& tournaments;

  Task<> handle(Session& session, const ReplyTo& to, const request::EnterTournament& request) {
    co_await tournaments.enter(session, to, request);
  }
  Task<> handle(Session& session, const ReplyTo& to, const request::LeaveTournament& /*request*/) {
    co_await tournaments.leave(*session.player);
    acknowledge(context, to);
  }
};

}  // namespace weiqian::core
