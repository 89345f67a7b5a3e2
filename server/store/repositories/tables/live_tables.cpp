#include "server/store/repositories/tables/live_tables.hpp"

#include <algorithm>

#include "server/store/repositories/receipts.hpp"
#include "server/store/repositories/tables/rulesets.hpp"

namespace weiqian::store {

void write_headers(Database& database, NodeId node, const Writes& writes, core::Instant now) {
  RulesByHash rules;
  Batch headers(
      "id text, epoch bigint, game text, mode text, code text, seated text, rules_hash text, header bytea, "
      "node bigint, opened_at bigint");
  for (const core::TableWrite* write : writes) {
    if (!write->header) continue;
    const core::TableHeader& header = *write->header;
    rules.emplace(header.rules.hash, header.rules.source);
    if (ends_table(*write)) continue;
    headers.add(write->id, write->epoch, header.game, header.mode, header.code, join_ids(header.seated),
                header.rules.hash, SqlValue::bytes(header.text), node, now);
  }
  keep_rules(database, std::move(rules));
  database.insert("live_tables", headers,
                  "ON CONFLICT (id) DO UPDATE SET epoch = excluded.epoch, game = excluded.game, mode = excluded.mode, "
                  "code = excluded.code, seated = excluded.seated, rules_hash = excluded.rules_hash, "
                  "header = excluded.header");
}

void write_live_tables(Database& database, NodeId node, MoveLog& moves, const Writes& writes, core::Instant now) {
  write_headers(database, node, writes, now);
  Writes staying;
  staying.reserve(writes.size());
  Batch ended("id text");
  std::vector<const core::Receipt*> receipts;
  for (const core::TableWrite* write : writes) {
    if (write->receipt) receipts.push_back(write->receipt.get());
    if (ends_table(*write)) {
      ended.add(write->id);
    } else {
      staying.push_back(write);
    }
  }
  database.run(ended, "DELETE FROM live_tables WHERE id IN (SELECT id FROM batch)");
  moves.append(database, staying);
  write_receipts(database, receipts, now);
}

std::vector<core::StoredTable> read_live_tables(Database& database, const std::string& source, const Row& parameters) {
  auto rows = database.query<core::Instant, Text, core::Epoch, Text, Text, Text, bool>(
      "SELECT opened_at, id, epoch, header, rules_hash, moves, ending " + source, parameters);
  // To sort them itself, the database would copy every header and every move.
  std::ranges::sort(rows);
  std::map<std::string, std::shared_ptr<const std::string>> rules;
  std::vector<core::StoredTable> tables;
  tables.reserve(rows.size());
  for (auto& [opened_at, id, epoch, header, rules_hash, moves, ending] : rows) {
    auto& shared = rules[rules_hash];
    if (!shared) shared = std::make_shared<std::string>(rules_source(database, rules_hash));
    tables.push_back({std::move(id), epoch, std::move(header), shared, std::move(moves), ending});
  }
  return tables;
}

}  // namespace weiqian::store
