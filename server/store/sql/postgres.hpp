#pragma once

#include <functional>
#include <memory>

#include "server/store/sql/database.hpp"
#include "server/store/sql/postgres_link.hpp"

namespace weiqian::store {

struct PostgresSession {
  /// Shown as application_name.
  std::string name = "weiqian";
  /// For each host, and for any question about the server's own state.
  Duration connect_timeout = std::chrono::seconds(5);
  Duration statement_timeout = std::chrono::hours(1);
  /// How long PostgreSQL lets a silent client keep a transaction open, and with it its locks.
  Duration idle_timeout = std::chrono::minutes(1);
  /// For the server's own work: fails at once while the link is away, reports outages to it, tries no host but its
  /// primary, and plans for short statements that find their rows by index.
  bool serving = false;
};

/// Whether an attempt that was given up on is still inside libpq, on a thread of its own.
bool still_connecting_to_postgres();

/// Connects only to a host that takes writes, and is not behind what the link has seen. Makes a new connection after
/// losing one, but never inside a transaction.
class PostgresDatabase final : public Database {
 public:
  PostgresDatabase(PostgresLink& link, PostgresSession session);
  ~PostgresDatabase() override;

  Dialect dialect() const override { return Dialect::postgresql; }
  void insert_all(const std::vector<Insertion>& insertions) override;
  void run_script(const std::string& sql) override;

  /// Throws Unreachable if the server has turned read-only or gone back, or its commits wait for a standby that is
  /// gone.
  void check_writable();

  /// The payloads of notifications on `channel`, waiting up to `wait` for the first. Listens from the first call on.
  std::vector<std::string> notifications(const std::string& channel, Duration wait);

 private:
  struct Connection;

  Rows execute(const Batch* batch, std::string_view sql, const Row& parameters) override;
  /// `statement` gives the text, and is called only if nothing is prepared under `key` yet.
  Rows run_prepared(const std::string& key, const std::function<std::string()>& statement,
                    const std::vector<std::string>& arguments);
  void begin() override;
  void commit() override;
  void roll_back() noexcept override;

  void connect();
  void connect_to_host();
  void ask_later_hosts();
  void open_connection();
  void require_writable();
  void require_not_behind();
  Row ask_about_server(const std::string& sql);
  void make_ready();
  template <typename Call>
  void watched(const Call& call, std::optional<Duration> timeout = std::nullopt);
  [[noreturn]] void lose(const std::string& message);
  const std::string& host_name() const { return link_.hosts()[host_].name; }

  PostgresLink& link_;
  PostgresSession session_;
  std::unique_ptr<Connection> connection_;
  std::size_t host_ = 0;
  std::uint64_t generation_ = 0;  // The link's, when the connection was begun.
  bool in_transaction_ = false;
};

}  // namespace weiqian::store
