#include "server/store/cluster/fencing_token.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store::cluster {
namespace {

/// In these $1 is the node, and $2 the token.
constexpr std::string_view stored_token = "concat($2, ' ', extract(epoch FROM pg_postmaster_start_time()))";

/// The node's row if it has the token, under the node's lock. A statement sees the database as it was before it waited
/// for that lock, but a row that it locks is looked at afresh.
std::string row_with_token(std::string_view condition = "true") {
  return fmt::format(
      "SELECT id FROM pg_advisory_xact_lock($1), nodes WHERE id = $1 AND writer = {} AND {} FOR KEY SHARE OF nodes",
      stored_token, condition);
}

bool touches_only_its_table(const core::TableWrite& write) {
  return write.kind == core::TableWrite::Kind::update && write.results.empty() && !write.receipt &&
         !(write.header && write.header->rematch);
}

}  // namespace

void FencingToken::take() {
  if (!token_.empty()) return;
  const std::string token = fmt::format("{} {}", self_.id, ++self_.tokens_taken);
  const std::string store = fmt::format("UPDATE nodes SET writer = {} WHERE id = $1 RETURNING 1", stored_token);
  if (!database_.run(store, {self_.id, token}).empty()) token_ = token;
}

void FencingToken::drop() {
  token_.clear();
  tables_.clear();
}

bool FencingToken::write_at_once(const Writes& writes, MoveLog& moves) {
  const auto fits = [this](const core::TableWrite* write) {
    return touches_only_its_table(*write) && (write->header || covers(*write));
  };
  if (token_.empty() || moves.fold_is_due() || !std::ranges::all_of(writes, fits)) return false;

  static const std::string log_moves =
      fmt::format("INSERT INTO move_log (node, entries) SELECT id, $3 FROM ({}) held RETURNING 1", row_with_token());
  // The comma carries on the WITH clause that defines `batch`.
  static const std::string store_headers_too = fmt::format(
      ", held AS ({}), "
      "headers AS (UPDATE live_tables t SET code = batch.code, header = batch.header FROM batch "
      "WHERE t.id = batch.id AND EXISTS (SELECT 1 FROM held)), "
      "taken_up AS (DELETE FROM assignments USING batch WHERE table_id = batch.id AND EXISTS (SELECT 1 FROM held)) "
      "INSERT INTO move_log (node, entries) SELECT id, $3 FROM held RETURNING 1",
      row_with_token("NOT EXISTS (SELECT 1 FROM batch WHERE (SELECT node FROM live_tables t WHERE t.id = batch.id "
                     "AND t.epoch = batch.epoch AND t.seated = batch.seated AND t.rules_hash = batch.rules_hash) "
                     "IS DISTINCT FROM $1)"));

  Batch headers("id text, epoch bigint, code text, seated text, rules_hash text, header bytea");
  for (const core::TableWrite* write : writes) {
    if (!write->header) continue;
    const core::TableHeader& header = *write->header;
    headers.add(write->id, write->epoch, header.code, join_ids(header.seated), header.rules.hash,
                SqlValue::bytes(header.text));
  }
  const Row parameters{self_.id, token_, moves.next_row(writes)};
  const Rows logged =
      headers.empty() ? database_.run(log_moves, parameters) : database_.run(headers, store_headers_too, parameters);
  if (logged.empty()) return false;
  note(writes);
  return true;
}

void FencingToken::lock_node() {
  if (!token_.empty() && !database_.run(row_with_token(), {self_.id, token_}).empty()) return;
  drop();
  database_.lock(self_.id);
}

bool FencingToken::covers(const core::TableWrite& write) const {
  const auto known = tables_.find(write.id);
  return known != tables_.end() && known->second == write.epoch;
}

void FencingToken::note(const Writes& stored) {
  if (token_.empty()) return;
  for (const core::TableWrite* write : stored) {
    if (ends_table(*write)) {
      tables_.erase(write->id);
    } else {
      tables_[write->id] = write->epoch;
    }
  }
}

}  // namespace weiqian::store::cluster
