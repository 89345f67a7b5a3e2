#pragma once

#include <algorithm>

#include "protocol/json/object_text.hpp"
#include "server/core/storage/audit.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::core {

/// For the audit log. A tournament's table has no code: staff know it by its round and number, if `view` has those.
inline Action adjudication(const TableId& table, const ViewPtr& view) {
  Action action{"table_adjudicated", table};
  if (!view || view->tournament.rounds.empty()) return action;
  const Tournament& of = view->tournament;
  const std::vector<tournament::Table>& tables = of.rounds.back().tables;
  const auto found = std::ranges::find(tables, table, &tournament::Table::id);
  if (found == tables.end()) return action;
  action.details = ObjectText()
                       .add("tournament", of.settings.name)
                       .add("round", of.rounds.size())
                       .add("number", found - tables.begin() + 1)
                       .take();
  return action;
}

}  // namespace weiqian::core
