#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/store/periodic_task.hpp"
#include "server/store/sql/wal_marks.hpp"

namespace weiqian::store {

struct PostgresHost {
  std::string keywords;  // For libpq, with timeouts added.
  std::string name;      // For messages, with no password.
  /// For another program, whose command line anybody can read: `keywords` without the secrets, and the password.
  std::string public_keywords;
  std::string password;
};

/// Each host of a URL or connection string. Throws core::StoreError if it is malformed.
/// Given the whole list, libpq would begin every connection by waiting for a first host that is dead.
std::vector<PostgresHost> postgres_hosts(const std::string& database);

/// What a process's connections to PostgreSQL share: which host is the primary, whether it is up, and a watchdog.
/// A frozen server keeps its sockets open and enforces no timeout of its own, so the watchdog ends a call that has
/// run too long by shutting its socket down. Safe from any thread.
class PostgresLink {
 public:
  /// Has the socket shut down if this lives longer than `timeout`.
  class Watch {
   public:
    Watch(PostgresLink& link, int socket, Duration timeout);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    bool expired() const { return std::chrono::steady_clock::now() >= deadline_; }

   private:
    PostgresLink& link_;
    int socket_;
    std::chrono::steady_clock::time_point deadline_;
  };

  PostgresLink(const std::string& database, LogSink log);

  const std::vector<PostgresHost>& hosts() const { return hosts_; }
  /// The host that last took writes, as an index.
  std::size_t primary() const { return primary_; }
  void set_primary(std::size_t host);
  /// Rises after each outage and with each new primary. An older connection may lead to a server that is frozen or has
  /// been replaced, so it is not to be used, and its failure says nothing of the present.
  std::uint64_t generation() const { return generation_; }

  WalMarks& marks() { return marks_; }

  bool up() const { return up_; }
  /// After an outage, this also ends the calls that still wait from before it.
  void mark_up();
  /// Logs the cause, unless it is the same as the last.
  void mark_away(const std::string& cause);

  /// Ends every call, now and from now on.
  void close();
  bool closed() const { return closed_; }

 private:
  Duration patrol();

  std::vector<PostgresHost> hosts_;
  LogSink log_;
  WalMarks marks_;
  std::atomic<bool> up_ = false;
  std::atomic<std::size_t> primary_ = 0;
  std::atomic<std::uint64_t> generation_ = 0;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::string outage_;  // Its cause, while there is one.
  std::map<int, std::chrono::steady_clock::time_point> deadlines_;
  PeriodicTask watchdog_;
};

}  // namespace weiqian::store
