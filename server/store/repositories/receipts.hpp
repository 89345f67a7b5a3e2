#pragma once

#include "server/core/storage/records/tables.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

inline constexpr std::string_view receipt_columns =
    "id text, fingerprint text, status bigint, body text, created_at bigint";

std::optional<core::Receipt> read_receipt(Database& database, const std::string& key);
/// In the caller's transaction. A key keeps its first receipt. Some that are over a day old go.
void write_receipts(Database& database, const std::vector<const core::Receipt*>& receipts, core::Instant now);

}  // namespace weiqian::store
