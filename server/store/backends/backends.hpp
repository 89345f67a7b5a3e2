#pragma once

#include "server/store/backend.hpp"
#include "server/store/repositories/control_events.hpp"

namespace weiqian::store {

/// A single server, with everything in one file.
std::unique_ptr<Backend> open_sqlite_backend(const Options& options, const Announce& announce);
/// A single server on PostgreSQL. Its live tables are in a local spool, so that games go on through an outage.
std::unique_ptr<Backend> open_spool_backend(const Options& options, const Announce& announce);
/// A node of a cluster, with everything in PostgreSQL.
std::unique_ptr<Backend> open_cluster_backend(const Options& options, const Announce& announce);

}  // namespace weiqian::store
