#pragma once

#include "protocol/fairness/fair_stream.hpp"
#include "protocol/tournament/round.hpp"

namespace weiqian::tournament {

/// The field in the order of its lots for a round, which counts from 1. The order in which it is given plays no part.
Field draw_lots(const Secret& secret, std::size_t round, Field field);

/// Seats the field for the round that follows the `earlier` ones, which are finished. Its tables have no ids yet.
Round draw_round(const Terms& terms, const Secret& secret, Rounds earlier, Field field);

}  // namespace weiqian::tournament
