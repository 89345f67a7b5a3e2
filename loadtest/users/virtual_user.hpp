#pragma once

#include "loadtest/users/table_guest.hpp"

namespace weiqian::load {

/// A guest who queues, plays and queues again, and at the end compares its `stats` with the results that it saw.
/// One who forfeits does that at once, and a new guest takes its place.
class VirtualUser final : public TableGuest {
 public:
  using TableGuest::TableGuest;

  void finish() override;

 private:
  /// What it is doing while it has no table.
  enum class Errand : std::uint8_t { none, queueing, auditing };

  void welcomed(const Json& welcome) override;
  void read(std::string_view type, std::string_view message) override;
  void disconnected() override;
  void woken() override;

  void took_up() override;
  void act() override;
  void forfeited(bool by_choice) override;
  void placed(const Json& standing) override;
  void left_table(const std::string& /*table*/) override { go_on(); }

  void refused(const Json& refusal);
  void go_on();
  void ask_for_stats();
  void audit(const Json& stats);

  Errand errand_ = Errand::none;
  int games_ = 0;
  int wins_ = 0;
  bool retiring_ = false;
  Time audit_deadline_;
};

}  // namespace weiqian::load
