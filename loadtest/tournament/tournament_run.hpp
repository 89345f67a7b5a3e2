#pragma once

#include "loadtest/event_loop.hpp"

namespace weiqian::load {

/// Creates the scenario's tournament, enters the players, starts each round when the last is over, and checks the end.
RunResult play_tournament(EventLoop& loop);

}  // namespace weiqian::load
