#include "server/store/backends/refused_results.hpp"

namespace weiqian::store {

RefusedResults::RefusedResults(std::unique_ptr<Database> database, NodeId node, const Announce& announce,
                               const LogSink& log)
    : database_(std::move(database)),
      forwarder_(node, announce, log),
      task_(
          "outbox", [this] { return step(); }, log) {}

Duration RefusedResults::step() {
  const auto [all, rejected] =
      database_->query<std::size_t, std::size_t>("SELECT count(*), coalesce(sum(rejected), 0) FROM outbox").at(0);
  count_ = rejected;
  const bool more_rejected = rejected > 0 && forwarder_.retry_rejected(*database_, *database_).more;
  const bool more_new = all > rejected && forwarder_.deliver_new(*database_, *database_).more;
  return more_rejected || more_new ? Duration() : Forwarder::retry_period;
}

}  // namespace weiqian::store
