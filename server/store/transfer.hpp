#pragma once

// Moving what is stored from one backend to another.

#include "server/store/admin/maintenance.hpp"
#include "server/store/log.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// Whether a single server may start on this spool without hearing from PostgreSQL.
bool spool_is_settled(Database& spool);
/// Whether the data directory has a spool that has met a database.
bool has_paired_spool(const std::filesystem::path& data_directory);
/// Ties a spool to its database, since its results would mean nothing in another. Throws if it is tied to another
/// and still holds something.
void pair_spool(Database& spool, Database& postgres);
/// For a single server: moves every live table in PostgreSQL, left by a cluster or an import, into the spool.
/// The caller has its SingleServerClaim.
void take_tables_into_spool(Database& spool, Database& postgres, const LogSink& log);
/// For a member of a cluster: delivers the spool's results, and puts its live tables where the cluster will take them.
void empty_spool_into_cluster(Database& spool, Database& postgres, std::string_view host, const LogSink& log);

Imported import_installation(Database& sqlite, Database& postgres, const LogSink& log);

}  // namespace weiqian::store
