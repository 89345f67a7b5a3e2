#pragma once

// Statements and values in the text forms that PostgreSQL takes and gives.

#include "server/store/sql/sql_value.hpp"

namespace weiqian::store {

/// What a FROM clause calls a batch whose arrays follow so many other arguments.
std::string postgres_relation(const Batch& batch, std::size_t earlier_arguments);
/// The statement with its parameters' types spelt out, and with `batch` defined over one array for each column.
std::string postgres_statement(const Batch* batch, std::string_view sql, const Row& parameters);
/// The parameters, none of which may be null, and then those arrays.
std::vector<std::string> postgres_arguments(const Batch* batch, const Row& parameters);
SqlValue postgres_value(unsigned type_oid, std::string_view text);

}  // namespace weiqian::store
