#include "server/store/repositories/admin/audit_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/store/repositories/admin/cursor.hpp"

namespace weiqian::store {
namespace {

constexpr int audit_entries_at_once = 1000;

std::string audit_fields() { return "id, " + Batch(audit_columns).column_names(); }

std::vector<StoredAuditEntry> query_audit(Database& database, const std::string& sql, const Row& parameters) {
  std::vector<StoredAuditEntry> entries;
  for (const auto& [id, at, actor, via, action, target, target_name, details, failed] :
       database.query<std::int64_t, core::Instant, Text, Text, Text, Text, Text, Text, bool>(sql, parameters)) {
    const auto known = from_name<core::Actor::Via>(via).value_or(core::Actor::Via::admin_key);
    entries.push_back({{{actor, known}, {action, target, target_name, details, failed}, at}, id});
  }
  return entries;
}

std::string audit_line(const core::AuditEntry& entry) {
  const core::Action& action = entry.action;
  std::string line = fmt::format("audit: {} by {} ({})", action.name, entry.actor.name, name_of(entry.actor.via));
  if (!action.target.empty()) line += ", on " + action.target;
  if (action.failed) line += ", failed";
  return action.details == "{}" ? line : line + ": " + action.details;
}

}  // namespace

void write_audit(Database& database, const std::vector<core::AuditEntry>& entries) {
  Batch rows(audit_columns);
  for (const auto& [actor, action, at] : entries) {
    rows.add(at, actor.name, Text(name_of(actor.via)), action.name, action.target, action.target_name, action.details,
             action.failed);
  }
  database.insert("audit_log", rows);
}

core::Page<StoredAuditEntry> read_audit(Database& database, const AuditQuery& query) {
  Row parameters{Cursor::read(query.page.cursor).number, query.page.limit + 1};
  std::string filter = query.staff_only ? " AND via <> 'backend_key'" : "";
  if (query.target) {
    filter += " AND target = $3";
    parameters.emplace_back(*query.target);
  }
  const std::string sql =
      fmt::format("SELECT {} FROM audit_log WHERE id < $1{} ORDER BY id DESC LIMIT $2", audit_fields(), filter);
  return page_from(query_audit(database, sql, parameters), query.page.limit,
                   [](const StoredAuditEntry& entry) { return Cursor{entry.id}; });
}

void log_new_audit_entries(Database& database, const LogSink& log) {
  if (database.run("SELECT id FROM audit_log WHERE logged = 0 ORDER BY id LIMIT 1").empty()) return;
  Transaction transaction(database);
  std::vector<StoredAuditEntry> entries = query_audit(
      database,
      fmt::format("UPDATE audit_log SET logged = 1 WHERE id IN "
                  "(SELECT id FROM audit_log WHERE logged = 0 ORDER BY id LIMIT $1{}) RETURNING {}",
                  database.dialect() == Dialect::postgresql ? " FOR UPDATE SKIP LOCKED" : "", audit_fields()),
      {audit_entries_at_once});
  transaction.commit();
  std::ranges::sort(entries, {}, &StoredAuditEntry::id);
  for (const StoredAuditEntry& entry : entries) log({.message = audit_line(entry), .name = entry.action.target_name});
}

void forward_audit_entries(Database& spool, Database& postgres) {
  for (const StoredAuditEntry& stored :
       query_audit(spool, "SELECT " + audit_fields() + " FROM audit_log ORDER BY id", {})) {
    const core::AuditEntry& entry = stored;  // PostgreSQL gives it an id of its own.
    Transaction transaction(postgres);
    postgres.lock(lock_key::audit_forwarding);
    // An earlier try may have got this far.
    const Rows there = postgres.run("SELECT 1 FROM audit_log WHERE target = $1 AND action = $2 AND at = $3",
                                    {entry.action.target, entry.action.name, entry.at});
    if (there.empty()) write_audit(postgres, {entry});
    transaction.commit();
    change(spool, "DELETE FROM audit_log WHERE id = $1", {stored.id});
  }
}

void erase_from_audit(Database& database, const Batch& players) {
  database.run(players, "UPDATE audit_log SET target_name = '', details = '{}' WHERE target IN (SELECT id FROM batch)");
}

}  // namespace weiqian::store
