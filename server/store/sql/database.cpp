#include "server/store/sql/database.hpp"

#include <fmt/core.h>

namespace weiqian::store {

void Database::insert(const std::string& table, const Batch& batch, const std::string& on_conflict) {
  if (batch.empty()) return;
  const std::string into = fmt::format("INSERT INTO {} ({})", table, batch.column_names());
  if (dialect() == Dialect::postgresql) {
    run(batch, fmt::format("{} SELECT * FROM batch {}", into, on_conflict));
    return;
  }
  // To SQLite a SELECT may give many rows, so it would copy every page that it changes, in case a later row fails.
  std::string values = "$1";
  for (std::size_t column = 2; column <= batch.rows().front().size(); ++column) values += fmt::format(", ${}", column);
  const std::string sql = fmt::format("{} VALUES ({}) {}", into, values, on_conflict);
  for (const Row& row : batch.rows()) run(sql, row);
}

}  // namespace weiqian::store
