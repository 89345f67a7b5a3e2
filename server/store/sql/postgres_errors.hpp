#pragma once

#include <string>
#include <string_view>

namespace weiqian::store {

/// Whether a statement's SQLSTATE says that its session is ending, as in a shutdown.
bool ends_session(std::string_view state);
/// Throws the class of errors.hpp for a statement that failed in a session that goes on.
[[noreturn]] void throw_statement_error(std::string_view state, const std::string& cause);
/// Throws Refused if `host` answered that it will not have this user, and otherwise Unreachable. libpq gives no
/// SQLSTATE for a connection that failed.
[[noreturn]] void throw_connection_error(const std::string& host, const std::string& cause);

/// These say why `host` is of no use, and what to do.
std::string unreachable_message(const std::string& host, const std::string& cause);
std::string read_only_message(const std::string& host);
std::string gone_back_message(const std::string& host);
std::string no_standby_message(const std::string& host);

}  // namespace weiqian::store
