#pragma once

#include "server/core/tables/table_registry.hpp"
#include "server/store/admin/tables.hpp"

namespace weiqian::admin {

/// Whether a table with others has stood still for `patience`, beyond any time that its own clock allows. Nobody waits
/// for a solo or local game, and a reserved table begins by itself.
std::optional<store::Stuck> why_stuck(const core::Table& table, Duration patience, core::Instant now);

/// Stores which of this node's tables are stuck, since only their node knows when they last moved. It runs on the loop.
class StuckWatch {
 public:
  /// `patience` may change. `admin` is for the admin lane.
  StuckWatch(core::Context& context, core::TableRegistry& tables, store::Admin& admin, const Duration& patience);

 private:
  using Reports = std::map<core::TableId, store::StuckReport>;

  void look();
  Reports survey();

  core::Context& context_;
  core::TableRegistry& tables_;
  store::Admin& admin_;
  const Duration& patience_;
  Reports stored_;
  core::Instant surveyed_all_at_{};
  core::Timer timer_;
};

}  // namespace weiqian::admin
