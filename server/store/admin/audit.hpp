#pragma once

#include "server/core/storage/paging.hpp"
#include "server/store/admin/admin.hpp"
#include "server/store/repositories/admin/audit_log.hpp"

namespace weiqian::store {

/// Newest first, with any that were still in the spool.
inline core::Page<StoredAuditEntry> audit_entries(Admin& admin, const AuditQuery& query) {
  Database& database = admin.main();
  if (admin.has_spool()) forward_audit_entries(admin.spool(), database);
  return read_audit(database, query);
}

}  // namespace weiqian::store
