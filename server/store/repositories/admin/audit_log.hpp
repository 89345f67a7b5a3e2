#pragma once

#include "server/core/storage/audit.hpp"
#include "server/core/storage/paging.hpp"
#include "server/store/log.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

inline constexpr std::string_view audit_columns =
    "at bigint, actor text, via text, action text, target text, target_name text, details text, failed bigint";

/// In the caller's transaction. A server then gives each a line in its log.
void write_audit(Database& database, const std::vector<core::AuditEntry>& entries);

struct AuditQuery {
  std::optional<std::string> target;
  bool staff_only = false;  // Leaves out what was done with a backend's key.
  core::PageRequest page;
};

struct StoredAuditEntry : core::AuditEntry {
  std::int64_t id = 0;
};

/// Newest first. Throws a Refusal for a cursor that is not its own.
core::Page<StoredAuditEntry> read_audit(Database& database, const AuditQuery& query);

/// Logs the entries that no server has logged yet. A command cannot, since it runs in a process of its own.
void log_new_audit_entries(Database& database, const LogSink& log);
/// Moves the entries that were written along with a change of the spool.
void forward_audit_entries(Database& spool, Database& postgres);
/// In the caller's transaction, forgets these players' names, and what was noted of them.
void erase_from_audit(Database& database, const Batch& players);

}  // namespace weiqian::store
