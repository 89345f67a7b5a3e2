#pragma once

// What the core relies on of any store. These tests see only the ports, and run over the three real backends and over
// the fakes that stand in for them in the core's tests and in the simulation.

#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {

/// A new installation.
class Subject {
 public:
  virtual ~Subject() = default;
  /// Good until the next call. A cluster has the nodes 0 and 1, at "ws://0" and "ws://1".
  virtual core::Stores node(std::size_t number) = 0;
  /// Waits until what has been written can be looked up.
  virtual void settle() {}
};

/// Begins with the guests `ann` and `bob`. A guest's name is "Guest ID", and their token "hash-ID".
class StoreContract : public ::testing::TestWithParam<std::string> {
 protected:
  StoreContract();

  core::Stores node(std::size_t number) { return subject_->node(number); }
  core::TableStore& tables() { return node(0).tables; }
  core::PlayerStore& players() { return node(0).players; }
  core::QueryStore& queries() { return node(0).queries; }

  void add_guest(const core::PlayerId& id) { players().add_guests({{id, "Guest " + id, "hash-" + id}}, noon); }
  void add_account(const core::PlayerId& id);
  /// Opens their tables, and then makes the writes.
  void write(const std::vector<core::TableWrite>& writes);
  /// Stores games that `result`'s player played alone, each a second after the last.
  void play(int games, core::SeatResult result);
  std::optional<core::Profile> profile_of(const core::TokenHash& token);
  core::Totals totals_of(const core::PlayerId& id) { return queries().totals(id, "weiqian").value(); }

 private:
  std::unique_ptr<Subject> subject_;
  int games_played_ = 0;
};

class StandaloneContract : public StoreContract {};
class ClusterContract : public StoreContract {};
class TournamentContract : public StoreContract {
 protected:
  core::TournamentStore& tournaments() { return *node(0).tournaments; }
};
class OpenerContract : public StoreContract {};

}  // namespace weiqian::store::testing
