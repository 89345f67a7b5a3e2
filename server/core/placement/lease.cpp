#include "server/core/placement/lease.hpp"

#include <algorithm>
#include <utility>

namespace weiqian::core {

Lease::Lease(Context& context, Journal& journal, SessionRegistry& sessions, TableRegistry& tables)
    : context_(context), journal_(journal), sessions_(sessions), tables_(tables), dismissal_(context.timeline, [this] {
        dismiss_sessions();
      }) {
  journal_.set_paused(true);
}

void Lease::renew(Instant asked_at, const SyncReply& reply) {
  // A table where nothing happens would not find out, and its players would stay here.
  if (std::exchange(member_since_, reply.member_since) != reply.member_since) confirm_tables();
  if (asked_at + reply.lease <= context_.timeline.steady()) return;
  if (!until_) {
    context_.log(LogEntry::Level::info, "this node holds its lease");
    journal_.set_paused(false);
  }
  length_ = reply.lease;
  until_ = asked_at + reply.lease;
  sure_until_ = asked_at + reply.short_lease;
  dismissal_.cancel();
  check();
}

void Lease::check() {
  journal_.set_in_doubt(context_.timeline.steady() >= sure_until_);
  if (!until_ || context_.timeline.steady() < *until_ || context_.stopping) return;
  until_.reset();
  context_.log(LogEntry::Level::warning, "the lease has run out, so tables are paused until it is renewed");
  journal_.set_paused(true);
  confirm_tables();
  dismissal_.arm_in(std::min(length_, context_.settings.idle_timeout / 4));
}

void Lease::confirm_tables() {
  for (Table* table : tables_.all()) table->confirm_ownership();
}

/// This node cannot tell a database that is down from one that only it has lost. In the second case its tables' clocks
/// are running elsewhere, and players who stayed here would forfeit. The wait spares them this in a quick restart.
void Lease::dismiss_sessions() {
  if (context_.stopping) return;
  context_.log(LogEntry::Level::warning, "the lease is still not renewed, so clients are told to try another node");
  sessions_.close_all(CloseCode::try_again, "this node has lost the database");
}

}  // namespace weiqian::core
