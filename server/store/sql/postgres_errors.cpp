#include "server/store/sql/postgres_errors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/sql/errors.hpp"

namespace weiqian::store {
namespace {

bool is_among(std::string_view state, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return state.starts_with(prefix); });
}

bool mentions(std::string_view cause, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(signs, [&](std::string_view sign) { return cause.find(sign) != std::string_view::npos; });
}

}  // namespace

bool ends_session(std::string_view state) { return is_among(state, {"08", "57P", "25P03"}); }

void throw_statement_error(std::string_view state, const std::string& cause) {
  const std::string message = "PostgreSQL refused a statement: " + cause;
  if (state == "23505") throw Duplicate(message);
  // A row changed twice, a bad value, a broken constraint, a value too large, and a trigger's objection.
  if (is_among(state, {"21", "22", "23", "54", "P0"})) throw BadData(message);
  if (state == "53100") throw Transient(message + "; free some space on its disk", core::StoreFault::disk_full);
  // A timeout, of the statement or of a lock.
  if (is_among(state, {"57014", "55P03"})) throw Transient(message, core::StoreFault::away);
  // A deadlock, a lack of memory or the like, and a failure of its system.
  if (is_among(state, {"40", "53", "58"})) throw Transient(message);
  // No privilege, and no schema that this user may create tables in.
  if (!is_among(state, {"42501", "3F000"})) throw Refused(message);
  throw Refused(message + "; make this user the owner of the database and its tables, or grant it that privilege");
}

void throw_connection_error(const std::string& host, const std::string& cause) {
  // The last two are PgBouncer's.
  if (mentions(cause,
               {"authentication failed", "no password supplied", "does not exist", "pg_hba.conf",
                "permission denied for database", "not permitted to log in", "no such database", "no such user"})) {
    throw Refused(fmt::format("PostgreSQL at {} refused to connect: {}; check the user, password and database name",
                              host, cause));
  }
  if (mentions(cause, {"too many c", "connection slots", "max_client_conn"})) {
    throw Unreachable(fmt::format("PostgreSQL at {} has no connection to spare: {}; raise that limit", host, cause));
  }
  // libpq's own words, where the address has target_session_attrs.
  if (mentions(cause, {"read-only", "hot standby"})) throw Unreachable(read_only_message(host));
  throw Unreachable(unreachable_message(host, cause));
}

std::string unreachable_message(const std::string& host, const std::string& cause) {
  return fmt::format("cannot reach PostgreSQL at {}: {}; check that it is running and that the address is right", host,
                     cause);
}

std::string read_only_message(const std::string& host) {
  return fmt::format("PostgreSQL at {} is read-only; promote it or make it writable, or name the primary too", host);
}

std::string gone_back_message(const std::string& host) {
  return fmt::format(
      "PostgreSQL at {} is behind what this server has seen. If it is an old primary, stop it or make it a standby; if "
      "it was put back on purpose, stop every server and run `weiqian-server restore`",
      host);
}

std::string no_standby_message(const std::string& host) {
  return fmt::format(
      "PostgreSQL at {} cannot commit without its synchronous standby; bring that back, or take it out of "
      "synchronous_standby_names",
      host);
}

}  // namespace weiqian::store
