#pragma once

// PostgreSQL's own pg_dump and pg_restore, from the PATH. Each call throws core::StoreError, or ProgramMissing.

#include <filesystem>
#include <stop_token>

#include "server/store/sql/database.hpp"
#include "server/store/sql/postgres_link.hpp"

namespace weiqian::store {

/// Writes a dump in the custom format to a new, private file. It has that name only once it has been read back whole.
void dump_postgres(const PostgresHost& host, const std::filesystem::path& file, const std::stop_token& stop);
/// All or nothing.
void load_dump(const PostgresHost& host, const std::filesystem::path& file);
/// Throws unless pg_dump is there, and new enough for this database.
void check_dump_program(Database& postgres);

}  // namespace weiqian::store
