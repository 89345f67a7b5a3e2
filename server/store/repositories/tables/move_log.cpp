#include "server/store/repositories/tables/move_log.hpp"

#include <algorithm>

#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/repositories/tables/packing.hpp"

namespace weiqian::store {
namespace {

constexpr int move_log_format = 1;
/// More would fold each table less often, but take longer to read back.
constexpr std::size_t fold_after_bytes = std::size_t{2} << 20U;
constexpr std::size_t tables_per_fold_step = 256;

}  // namespace

bool MoveLog::Splice::apply_to(core::Epoch rows_epoch, std::string& rows_moves) const {
  if (epoch < rows_epoch || from > rows_moves.size()) return false;
  rows_moves.erase(from).append(moves);
  return true;
}

void MoveLog::append(Database& database, const Writes& writes) {
  if (writes.empty()) return;
  insert_row(database, next_row(writes));
  if (fold_is_due()) fold_some(database, std::max(tables_per_fold_step, writes.size()));
}

void MoveLog::insert_row(Database& database, SqlValue entries) const {
  database.run("INSERT INTO move_log (node, entries) VALUES ($1, $2)", {node_, std::move(entries)});
}

SqlValue MoveLog::next_row(const Writes& writes) {
  Packer packer(move_log_format);
  for (const core::TableWrite* write : writes) {
    packer.text(write->id).number(write->epoch).number(write->moves_from).text(write->moves);
  }
  SqlValue entries = SqlValue::bytes(packer.take());
  logged_bytes_ += entries.content().size();
  return entries;
}

std::vector<core::StoredTable> MoveLog::reopen(Database& database) {
  const Fold logged = read(database);
  std::vector<core::StoredTable> tables = read_live_tables(database, "FROM live_tables", {});
  Packer packer(move_log_format);
  for (core::StoredTable& table : tables) {
    std::size_t from = table.moves.size();
    if (const auto found = logged.splices.find(table.id); found != logged.splices.end()) {
      const Splice& splice = found->second;
      if (splice.apply_to(table.epoch, table.moves)) from = splice.from;
      table.epoch = std::max(table.epoch, splice.epoch);
    }
    packer.text(table.id).number(++table.epoch).number(from).text(std::string_view(table.moves).substr(from));
  }
  database.run("DELETE FROM move_log WHERE node = $1", {node_});
  SqlValue entries = SqlValue::bytes(packer.take());
  logged_bytes_ = entries.content().size();
  insert_row(database, std::move(entries));
  restart_fold();
  fold_some(database, tables_per_fold_step);
  return tables;
}

bool MoveLog::fold_is_due() const { return fold_ || logged_bytes_ >= fold_after_bytes; }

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

std::vector<core::StoredTable> MoveLog::peek(Database& database, const std::set<core::TableId>& tables) const {
  // The log first: a header that is newer than the moves still fits them, and one that is older may not.
  const Fold fold = read(database, &tables);
  std::vector<core::StoredTable> live;
  for (const core::TableId& table : tables) {
    std::ranges::move(read_live_tables(database, "FROM live_tables WHERE id = $1", {table}), std::back_inserter(live));
  }
  for (core::StoredTable& stored : live) {
    const auto found = fold.splices.find(stored.id);
    if (found != fold.splices.end()) found->second.apply_to(stored.epoch, stored.moves);
  }
  return live;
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
    if (splice.apply_to(epoch, moves)) folded.add(id, splice.epoch, SqlValue::bytes(std::move(moves)));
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
