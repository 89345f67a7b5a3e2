#pragma once

#include "server/core/tables/table_registry.hpp"

namespace weiqian::core {

/// The time for which a node may count on having its tables.
///
/// Within the short lease no other node can take them. After it, one can if this node has lost every session in the
/// database, which this node may not know. So play goes on, but nothing is shown before a write has passed the fence.
/// After the whole lease the tables stand still.
class Lease {
 public:
  Lease(Context& context, Journal& journal, SessionRegistry& sessions, TableRegistry& tables);

  /// It runs from when it was asked for, since the answer may have been long on its way.
  void renew(Instant asked_at, const SyncReply& reply);
  /// Acts on whichever of the two has run out.
  void check();

 private:
  void confirm_tables();
  void dismiss_sessions();

  Context& context_;
  Journal& journal_;
  SessionRegistry& sessions_;
  TableRegistry& tables_;
  Timer dismissal_;
  Duration length_{};
  std::optional<Instant> until_;
  Instant sure_until_{};
  Instant member_since_{};
};

}  // namespace weiqian::core
