#pragma once

#include "server/core/handlers/control_handler.hpp"
#include "server/core/matchmaking/reservations.hpp"
#include "server/core/queries/query_service.hpp"
#include "server/core/sessions/loop_share.hpp"

namespace weiqian::core {

class TournamentService;

/// What a way in other than the WebSocket may call on. Advance the Server to the present first.
struct Services {
  Context& context;
  LoopShare& loop;
  Quotas& quotas;
  Ticker& ticker;
  TableRegistry& tables;
  Placement& placement;
  Reservations& reservations;
  QueryService& queries;
  ControlHandler& control;
  TournamentService& tournaments;
};

}  // namespace weiqian::core
