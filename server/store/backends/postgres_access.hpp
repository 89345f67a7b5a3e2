#pragma once

#include "server/store/backends/control_listener.hpp"
#include "server/store/backends/refused_results.hpp"
#include "server/store/options.hpp"

namespace weiqian::store {

/// What the two backends on PostgreSQL share: the link, the start, and the threads that follow the database.
class PostgresAccess {
 public:
  using Step = std::function<void(Database&)>;

  PostgresAccess(const Options& options, NodeId node)
      : options_(options), node_(node), link_(options.database, options.log) {}
  PostgresAccess(const PostgresAccess&) = delete;
  PostgresAccess& operator=(const PostgresAccess&) = delete;
  ~PostgresAccess() { link_.close(); }

  PostgresLink& link() { return link_; }
  bool up() const { return link_.up(); }
  /// The one that the latest connection reached.
  const std::string& host() const { return link_.hosts()[link_.primary()].name; }
  std::size_t refused_results() const { return refused_->count(); }

  /// `slowness` multiplies the timeout, for work that nobody is waiting on.
  std::unique_ptr<Database> connection(int slowness);
  /// For a Step, which runs while the link is away.
  std::unique_ptr<Database> connection_for_step();

  /// Migrates and runs `step`, trying for up to `wait` while the fault is one that may pass.
  void start(Duration wait, const Step& step);
  /// `on_return` runs each time that PostgreSQL has been away.
  void listen(const Announce& announce, const Step& on_return);
  void start_housekeeping();

 private:
  enum class Expected : std::uint8_t { anything, installation };

  PostgresSession session(int slowness) const;
  PostgresSession step_session() const;
  void prepare(Expected expected, const Step& step);

  Options options_;
  NodeId node_;
  PostgresLink link_;
  std::optional<ControlListener> listener_;
  std::optional<PeriodicTask> listening_;
  std::optional<RefusedResults> refused_;
  std::optional<PeriodicTask> housekeeper_;
};

}  // namespace weiqian::store
