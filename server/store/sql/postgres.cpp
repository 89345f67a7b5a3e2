// The only file that sees libpqxx. It keeps to what versions 6.4 and 7 share.

#include "server/store/sql/postgres.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <unordered_map>
#include <utility>
#include <version>

// Ubuntu 24.04's libpqxx 7.8 was built as C++17. Given this feature, its headers declare functions that it lacks.
#undef __cpp_lib_source_location
#include <pqxx/pqxx>

#include "server/store/sql/postgres_errors.hpp"
#include "server/store/sql/postgres_text.hpp"

namespace weiqian::store {
namespace {

using SteadyClock = std::chrono::steady_clock;

/// A plan made while a table was small is slow once it has grown, and PostgreSQL may take a minute to notice. But
/// planning costs more than most statements do. So plans are dropped once they are this old and have run for this long.
constexpr auto plan_life = std::chrono::seconds(5);
constexpr auto plan_work = std::chrono::seconds(1);

std::atomic<int> connecting_threads;

/// The lines after the first quote the row at fault, which may hold secrets.
std::string first_line(std::string_view message) { return std::string(message.substr(0, message.find('\n'))); }

bool readable(int socket, Duration wait) {
  pollfd watched{.fd = socket, .events = POLLIN};
  return poll(&watched, 1, static_cast<int>(wait.count())) > 0;
}

template <typename Connection>
void hang_up(Connection& connection) {
  if constexpr (requires { connection.disconnect(); }) {
    connection.disconnect();
  } else {
    connection.close();
  }
}

class Receiver final : public pqxx::notification_receiver {
 public:
  using pqxx::notification_receiver::notification_receiver;
  void operator()(const std::string& payload, int /*sender*/) override { payloads.push_back(payload); }

  std::vector<std::string> payloads;
};

std::string session_settings(const PostgresSession& session) {
  // PostgreSQL gives up on a slow statement before the watchdog would take it for an outage.
  std::string settings = fmt::format(
      "SET application_name = '{}'; SET statement_timeout = {}; SET idle_in_transaction_session_timeout = {};"
      "SET bytea_output = hex; SET jit = off; SET default_transaction_isolation = 'read committed';",
      session.name, session.statement_timeout.count() * 3 / 4, session.idle_timeout.count());
  // Every other level keeps a commit through a crash, and which of them is the operator's choice.
  settings +=
      "SELECT set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), "
      "false);";
  if (session.serving) {
    settings += "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;";
    // Behind a pooler, `backend_start` may be older.
    settings += "SELECT set_config('weiqian.connected_at', (extract(epoch FROM now()) * 1000)::bigint::text, false);";
  }
  return settings;
}

/// Whether the server is read-only, and whether commits need a standby.
constexpr const char* writability_query =
    "SELECT current_setting('transaction_read_only') = 'on', current_setting('synchronous_commit') <> 'local' AND "
    "current_setting('synchronous_standby_names') <> ''";

/// Whether commits wait for their standby in vain. A commit that was given up on goes on waiting, and shows that the
/// next would too. Cancelling it would make visible what no standby has.
std::string lost_standby_query(Duration patience) {
  return fmt::format(
      "SELECT NOT EXISTS (SELECT 1 FROM pg_stat_replication) OR "
      "EXISTS (SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND usename = current_user "
      "AND datname = current_database() AND query_start < now() - interval '{} ms')",
      patience.count() * 3 / 4);
}

/// Empty if the connection failed. Both versions drop the code of a missing privilege, and 6.4 that of a deadlock.
std::string sqlstate_of(const pqxx::failure& failure) {
  if (dynamic_cast<const pqxx::insufficient_privilege*>(&failure) != nullptr) return "42501";
  if (dynamic_cast<const pqxx::transaction_rollback*>(&failure) != nullptr) return "40000";
  const auto* error = dynamic_cast<const pqxx::sql_error*>(&failure);
  return error != nullptr ? error->sqlstate() : "";
}

Rows rows_of(const pqxx::result& result) {
  Rows rows;
  rows.reserve(static_cast<std::size_t>(result.size()));
  for (const auto& source : result) {
    Row& row = rows.emplace_back();
    row.reserve(static_cast<std::size_t>(source.size()));
    for (const auto& field : source) {
      row.push_back(field.is_null() ? SqlValue() : postgres_value(field.type(), {field.c_str(), field.size()}));
    }
  }
  return rows;
}

}  // namespace

bool still_connecting_to_postgres() { return connecting_threads > 0; }

struct PostgresDatabase::Connection {
  explicit Connection(const std::string& keywords)
      : client(keywords), quiet(client), socket(fcntl(client.sock(), F_DUPFD_CLOEXEC, 0)) {
    if (socket < 0) throw std::runtime_error("this process is out of file descriptors");
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    hang_up(client);  // Or the receiver would wait for an answer to UNLISTEN.
    close(socket);
  }

  pqxx::result run(const std::string& sql) { return pqxx::nontransaction(client).exec(sql); }

  pqxx::connection client;
  pqxx::quiet_errorhandler quiet;
  int socket;  // A duplicate, since libpq may close its own, and the number be reused, under the watchdog's hands.
  std::optional<Receiver> receiver;
  std::unordered_map<std::string, std::string> statement_names;
  int statements_prepared = 0;
  SteadyClock::time_point planned_at = SteadyClock::now();
  SteadyClock::duration work_on_plans{};
};

PostgresDatabase::PostgresDatabase(PostgresLink& link, PostgresSession session)
    : link_(link), session_(std::move(session)) {}

PostgresDatabase::~PostgresDatabase() = default;

void PostgresDatabase::lose(const std::string& message) {
  connection_.reset();
  if (session_.serving && generation_ == link_.generation()) link_.mark_away(message);
  throw Unreachable(message);
}

template <typename Call>
void PostgresDatabase::watched(const Call& call, std::optional<Duration> timeout) {
  if (!connection_) throw Unreachable("the connection to PostgreSQL was lost");
  std::string cause;
  std::string state;
  {
    const PostgresLink::Watch watch(link_, connection_->socket, timeout.value_or(session_.statement_timeout));
    try {
      call(*connection_);
      return;
    } catch (const pqxx::failure& failure) {
      cause = watch.expired() ? "it does not answer" : first_line(failure.what());
      // All that libpqxx 6.4 has to say of a connection that was closed in mid-statement.
      if (cause.starts_with("Could not obtain client encoding")) cause = "it closed the connection";
      if (connection_->client.is_open()) state = sqlstate_of(failure);
    }
  }
  if (state.empty() || ends_session(state)) lose(unreachable_message(host_name(), cause));
  if (state == "25006") lose(read_only_message(host_name()));
  throw_statement_error(state, cause);
}

/// Begins with the last primary, so that one which was replaced is not gone back to just for being first in the list.
void PostgresDatabase::connect() {
  generation_ = link_.generation();
  const std::size_t first = link_.primary();
  const std::size_t count = link_.hosts().size();
  const bool knows_nothing = !session_.serving && link_.marks().read().empty();
  std::string causes;
  for (std::size_t tried = 0; tried < (session_.serving ? 1 : count); ++tried) {
    host_ = (first + tried) % count;
    try {
      connect_to_host();
      if (knows_nothing) ask_later_hosts();
      if (!session_.serving) link_.set_primary(host_);
      return;
    } catch (const Unreachable& error) {
      causes.append(causes.empty() ? "" : ". Also, ").append(error.what());
    }
  }
  lose(causes);
}

void PostgresDatabase::connect_to_host() try {
  open_connection();
  // A pooler lets a client in by itself, so this may be the first that is asked of PostgreSQL.
  watched([&](Connection& connection) { connection.run(session_settings(session_)); }, session_.connect_timeout);
  require_writable();
} catch (const Refused& error) {
  connection_.reset();
  if (session_.serving) throw Unreachable(error.what());
  throw;
} catch (const core::StoreError&) {
  connection_.reset();
  throw;
}

/// A process that has just started can tell an old primary only by finding the one that has replaced it.
void PostgresDatabase::ask_later_hosts() {
  for (std::size_t later = host_ + 1; later < link_.hosts().size(); ++later) try {
      PostgresDatabase other(link_, session_);
      other.host_ = later;
      other.connect_to_host();
    } catch (const core::StoreError&) {
      // It is a standby, or is down.
    }
  require_not_behind();
}

void PostgresDatabase::open_connection() {
  // Nothing can interrupt libpq while it looks up a name or connects, so a thread that can be abandoned does that.
  // It hands back a failure as text: TSan cannot see how the standard library shares an exception between threads.
  std::packaged_task task(
      [keywords = link_.hosts()[host_].keywords]() -> std::pair<std::unique_ptr<Connection>, std::string> {
        try {
          return {std::make_unique<Connection>(keywords), ""};
        } catch (const std::exception& error) {
          return {nullptr, first_line(error.what())};
        }
      });
  auto connecting = task.get_future();
  ++connecting_threads;
  std::thread([task = std::move(task)]() mutable {
    std::exchange(task, {})();
    --connecting_threads;
  }).detach();
  const auto deadline = SteadyClock::now() + session_.connect_timeout;
  while (connecting.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (link_.closed() || SteadyClock::now() >= deadline) throw_connection_error(host_name(), "it does not answer");
  }
  std::string cause;
  std::tie(connection_, cause) = connecting.get();
  if (!connection_) throw_connection_error(host_name(), cause);
}

Row PostgresDatabase::ask_about_server(const std::string& sql) {
  Rows answer;
  watched([&](Connection& connection) { answer = rows_of(connection.run(sql)); }, session_.connect_timeout);
  return answer.at(0);
}

void PostgresDatabase::require_writable() {
  const Row answer = ask_about_server(writability_query);
  if (answer.at(0).as<bool>()) lose(read_only_message(host_name()));
  require_not_behind();  // Even a primary that waits for a standby shows that another is old.
  if (answer.at(1).as<bool>() && ask_about_server(lost_standby_query(session_.connect_timeout)).at(0).as<bool>()) {
    lose(no_standby_message(host_name()));
  }
}

void PostgresDatabase::require_not_behind() {
  // Read first, since another thread may raise them while this one waits for its answer.
  WalMarks::Marks marks = link_.marks().read();
  const Row answer = ask_about_server(
      "SELECT system_identifier, ('x' || left(pg_walfile_name(pg_current_wal_flush_lsn()), 8))::bit(32)::bigint, "
      "(pg_current_wal_flush_lsn() - '0/0')::bigint FROM pg_control_system()");
  const auto system = answer.at(0).as<std::int64_t>();
  const WalPosition position{answer.at(1).as<std::int64_t>(), answer.at(2).as<std::int64_t>()};
  if (position < marks[system]) lose(gone_back_message(host_name()));
  link_.marks().raise(system, position);
}

void PostgresDatabase::check_writable() {
  make_ready();
  require_writable();
}

void PostgresDatabase::make_ready() {
  if (in_transaction_) return;
  if (session_.serving && !link_.up()) throw Unreachable("PostgreSQL is away");
  if (session_.serving && generation_ != link_.generation()) connection_.reset();
  // All that an idle connection ever hears is that the server has closed it, as in a restart.
  if (connection_ && !connection_->receiver && readable(connection_->socket, {})) connection_.reset();
  if (!connection_) connect();
  if (session_.serving && connection_->work_on_plans > plan_work &&
      SteadyClock::now() - connection_->planned_at > plan_life) {
    connection_->work_on_plans = {};
    connection_->planned_at = SteadyClock::now();
    watched([](Connection& connection) { connection.run("DISCARD PLANS"); });
  }
}

void PostgresDatabase::run_script(const std::string& sql) {
  make_ready();
  watched([&](Connection& connection) { connection.run(sql); });
}

Rows PostgresDatabase::execute(const Batch* batch, std::string_view sql, const Row& parameters) {
  return run_prepared(
      std::string(sql).append(batch ? batch->declaration() : ""),
      [&] { return postgres_statement(batch, sql, parameters); }, postgres_arguments(batch, parameters));
}

void PostgresDatabase::insert_all(const std::vector<Insertion>& insertions) {
  std::vector<std::string> steps;
  std::vector<std::string> arguments;
  for (const auto& [table, rows, on_conflict] : insertions) {
    if (rows.empty()) continue;
    steps.push_back(fmt::format("into_{0} AS (INSERT INTO {0} ({1}) SELECT * FROM {2} {3})", table, rows.column_names(),
                                postgres_relation(rows, arguments.size()), on_conflict));
    std::ranges::move(postgres_arguments(&rows, {}), std::back_inserter(arguments));
  }
  if (steps.empty()) return;
  const std::string sql = fmt::format("WITH {} SELECT", fmt::join(steps, ", "));
  run_prepared(
      sql, [&] { return std::string(sql); }, arguments);
}

Rows PostgresDatabase::run_prepared(const std::string& key, const std::function<std::string()>& statement,
                                    const std::vector<std::string>& arguments) {
  make_ready();
  pqxx::result result;
  watched([&](Connection& connection) {
    std::string& name = connection.statement_names[key];
    if (name.empty()) {
      const std::string fresh = fmt::format("s{}", ++connection.statements_prepared);
      connection.client.prepare(fresh, statement());
      name = fresh;
    }
    const auto began = SteadyClock::now();
    result = pqxx::nontransaction(connection.client).exec_prepared(name, pqxx::prepare::make_dynamic_params(arguments));
    connection.work_on_plans += SteadyClock::now() - began;
  });
  return rows_of(result);
}

void PostgresDatabase::begin() {
  run_script("BEGIN");
  in_transaction_ = true;
}

void PostgresDatabase::commit() {
  run_script("COMMIT");
  in_transaction_ = false;
}

void PostgresDatabase::roll_back() noexcept {
  try {
    run_script("ROLLBACK");
  } catch (const std::exception&) {
    connection_.reset();  // Which rolls back too.
  }
  in_transaction_ = false;
}

std::vector<std::string> PostgresDatabase::notifications(const std::string& channel, Duration wait) {
  make_ready();
  watched([&](Connection& connection) {
    if (!connection.receiver) connection.receiver.emplace(connection.client, channel);
    connection.client.get_notifs();
  });
  if (connection_->receiver->payloads.empty() && readable(connection_->socket, wait)) {
    watched([](Connection& connection) { connection.client.get_notifs(); });
  }
  return std::exchange(connection_->receiver->payloads, {});
}

}  // namespace weiqian::store
