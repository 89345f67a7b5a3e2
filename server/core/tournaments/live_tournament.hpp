#pragma once

#include "server/core/tournaments/announcer.hpp"
#include "server/core/tournaments/drawn_tables.hpp"

namespace weiqian::core {

/// A tournament that has not ended, as one node follows it. Every node does so alike, and none is in charge.
///
/// In regular steps it has the Director do what is due, and then brings this node into line with what is stored: it
/// opens the round's tables, ends those that are to end, and tells the entrants.
class LiveTournament : public std::enable_shared_from_this<LiveTournament> {
 public:
  /// `on_done` is called when nothing is left to follow, and may destroy this.
  LiveTournament(Context& context, Players& players, TableRegistry& tables, TournamentId id,
                 std::function<void()> on_done);

  /// Its view is null until the store has first answered.
  const TournamentNews& news() const { return news_; }
  Announcer& announcer() { return announcer_; }

  /// Takes a view that was read some other way, unless it has a later one.
  void learn(const ViewPtr& view);
  void step_soon();
  /// Resolves when a step that begins after this call has ended, well or badly.
  Future<> next_step();

  void add_table(const TableId& table);
  /// The player has signed in, and has no seat.
  void came_back(const PlayerId& player) { returned_.insert(player); }

 private:
  struct Step {
    ViewPtr view;
    TableOpenings openings;
  };

  void step();
  void stepped(Attempt<Step> outcome, const std::set<PlayerId>& returned);
  void take_openings(TableOpenings openings);
  void failed(const Refusal& refusal);
  void direct_tables();
  void direct(Table& table) const;
  Duration time_to_next_step() const;

  Context& context_;
  Players& players_;
  TableRegistry& tables_;
  const TournamentId id_;
  std::function<void()> on_done_;

  TournamentNews news_;
  Announcer announcer_;
  std::set<TableId> tables_here_;
  std::set<PlayerId> returned_;
  std::vector<Future<>> waiting_;
  bool stepping_ = false;
  bool wanted_ = false;
  bool in_touch_ = false;  // Whether the last step was answered.
  bool gone_ = false;      // The store has no such tournament, as after going back to a backup.
  std::string complaint_;
  Timer timer_;
};

}  // namespace weiqian::core
