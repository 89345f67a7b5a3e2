#pragma once

#include "loadtest/users/table_guest.hpp"

namespace weiqian::load {

/// A guest who watches the run's featured table, and after each game the next one.
class Spectator final : public TableGuest {
 public:
  using TableGuest::TableGuest;

  void finish() override { mark_finished(); }

 private:
  void welcomed(const Json& /*welcome*/) override { table_ ? ask_for_table() : look_for_table(); }
  void read(std::string_view type, std::string_view message) override;
  void woken() override { look_for_table(); }
  bool is_spectator() const override { return true; }
  void took_up() override { mark_playing(); }
  void left_table(const std::string& table) override;

  void look_for_table();
  void refused(const Json& refusal);

  std::string last_watched_;
};

}  // namespace weiqian::load
