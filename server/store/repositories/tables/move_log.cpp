#include "server/store/repositories/tables/move_log.hpp"

#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/repositories/tables/packing.hpp"

namespace weiqian::store {
namespace {

constexpr int move_log_format = 1;
/// More would fold each table less often, but take longer to read back.
constexpr std::size_t fold_after_bytes = std::size_t{2} << 20U;
constexpr std::size_t tables_per_fold_step = 256;

}  // namespace

void MoveLog::append(Database& database, const Writes& writes) {
  if (writes.empty()) return;
  Packer packer(move_log_format);
  for (const core::TableWrite* write : writes) {
    packer.text(write->id).number(write->epoch).number(write->moves_from).text(write->moves);
  }
  const Row parameters{node_, SqlValue::bytes(packer.take())};
  database.run("INSERT INTO move_log (node, entries) VALUES ($1, $2)", parameters);
  logged_bytes_ += parameters.back().content().size();
  if (logged_bytes_ >= fold_after_bytes) fold_some(database, std::max(tables_per_fold_step, writes.size()));
}

void MoveLog::fold_all(Database& database) {
  restart_fold();
  do fold_some(database, 4 * tables_per_fold_step);
  while (fold_);
}

void MoveLog::fold_only(Database& database, const std::set<core::TableId>& tables) const {
  const Fold fold = read(database, &tables);
  Batch ids("id text");
  for (const auto& [table, splice] : fold.splices) ids.add(table);
  apply(database, fold, ids);
}

std::optional<core::StoredTable> MoveLog::peek(Database& database, const core::TableId& table) const {
  // The log first: a header that is newer than the moves still fits them, and one that is older may not.
  const std::set only{table};
  const Fold fold = read(database, &only);
  std::vector<core::StoredTable> rows = read_live_tables(database, "FROM live_tables WHERE id = $1", {table});
  if (rows.empty()) return std::nullopt;
  core::StoredTable& stored = rows.front();
  if (const auto found = fold.splices.find(table); found != fold.splices.end()) {
    const Splice& splice = found->second;
    if (splice.epoch >= stored.epoch && splice.from <= stored.moves.size()) {
      stored.moves.erase(splice.from).append(splice.moves);
    }
  }
  return std::move(stored);
}

MoveLog::Fold MoveLog::read(Database& database, const std::set<core::TableId>* only) const {
  Fold fold;
  for (const auto& [id, entries] :
       database.query<std::int64_t, Text>("SELECT id, entries FROM move_log WHERE node = $1 ORDER BY id", {node_})) {
    fold.last_row = id;
    try {
      add_entries(fold, entries, only);
    } catch (const BadData& error) {
      log_({.level = Level::error,
            .message = std::string("a row of the move log is unreadable, and its tables go back to before it: ") +
                       error.what()});
    }
  }
  return fold;
}

void MoveLog::add_entries(Fold& fold, std::string_view entries, const std::set<core::TableId>* only) {
  core::TableId table;
  for (Unpacker unpacker(entries, move_log_format); !unpacker.done();) {
    table = unpacker.text();
    const auto epoch = unpacker.number();
    const auto from = unpacker.number<std::size_t>();
    const std::string_view moves = unpacker.text();
    if (only != nullptr && !only->contains(table)) continue;
    const auto [entry, is_first] = fold.splices.try_emplace(table);
    Splice& splice = entry->second;
    if (is_first || from < splice.from) splice.from = from;
    if (from - splice.from > splice.moves.size()) continue;  // What came before it is lost.
    splice.moves.erase(from - splice.from).append(moves);
    splice.epoch = epoch;
  }
}

void MoveLog::apply(Database& database, const Fold& fold, const Batch& ids) {
  Batch folded("id text, epoch bigint, moves bytea");
  for (auto& [id, epoch, moves] : database.query<Text, core::Epoch, Text>(
           ids, "SELECT t.id, epoch, moves FROM batch JOIN live_tables t ON t.id = batch.id")) {
    const Splice& splice = fold.splices.at(id);
    if (splice.epoch < epoch || splice.from > moves.size()) continue;
    folded.add(id, splice.epoch, SqlValue::bytes(std::move(moves.erase(splice.from).append(splice.moves))));
  }
  database.run(folded,
               "UPDATE live_tables SET epoch = batch.epoch, moves = batch.moves FROM batch "
               "WHERE live_tables.id = batch.id");
}

void MoveLog::fold_some(Database& database, std::size_t tables) {
  if (!fold_) fold_ = read(database);
  Batch ids("id text");
  auto step_end = fold_->splices.begin();
  for (; step_end != fold_->splices.end() && ids.rows().size() < tables; ++step_end) ids.add(step_end->first);
  apply(database, *fold_, ids);

  fold_->splices.erase(fold_->splices.begin(), step_end);
  if (!fold_->splices.empty()) return;
  database.run("DELETE FROM move_log WHERE node = $1 AND id <= $2", {node_, fold_->last_row});
  fold_.reset();
  logged_bytes_ = 0;
}

}  // namespace weiqian::store
