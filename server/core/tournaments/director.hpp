#pragma once

#include "server/core/runtime/ports.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::core {

inline Refusal no_such_tournament() { return {ErrorCode::no_such_tournament, "no tournament has that id or code"}; }
inline Refusal no_such_entrant() { return {reasons::not_entered, "that player has not entered"}; }

/// Reads and changes stored tournaments. It blocks, so it runs on a worker, or in one of the operator's commands.
///
/// Each change reads the latest version, and is stored only if that is still the latest; otherwise it is made again.
/// So any number of nodes and commands may direct one tournament, and a crash leaves a change whole or not at all.
///
/// Functions throw a Refusal. One that is given a view, however old, returns the latest.
class Director {
 public:
  struct Application {
    PlayerId player;
    bool may_be_new = false;  // Otherwise only an entrant is answered.
  };

  Director(TournamentStore& store, Instant now) : store_(store), now_(now) {}

  /// A repeat of `request` returns the tournament that it made.
  ViewPtr create(const TournamentSettings& settings, Secrets& secrets, const std::optional<std::string>& request);
  /// By id or code. `known` saves reading it again, if it has not changed.
  ViewPtr find(const std::string& key, const ViewPtr& known = nullptr);
  ViewPtr view_of(Tournament tournament);

  /// Takes players' own applications together. `refusals` gets an entry for each.
  ViewPtr admit(const ViewPtr& known, std::span<const Application> applications,
                std::vector<std::optional<Refusal>>& refusals);
  /// For the organiser: all of them, or none.
  ViewPtr enrol(const ViewPtr& known, const std::vector<PlayerId>& players);
  ViewPtr withdraw(const ViewPtr& known, const PlayerId& player);
  ViewPtr remove(const ViewPtr& known, const PlayerId& player);

  /// Draws the next round, unless `round` or `request` shows that this has been done.
  ViewPtr start(const ViewPtr& known, Secrets& secrets, std::optional<std::size_t> round,
                const std::optional<std::string>& request);
  /// Has the table's node end it as it stands.
  ViewPtr end_table(const ViewPtr& known, const TableId& table);
  ViewPtr cancel(const ViewPtr& known);

  /// Does what is due with nobody asking: notes who has come back, counts new results, and ends a break if it may.
  ViewPtr advance(const ViewPtr& known, Secrets& secrets, const std::set<PlayerId>& returned, bool may_draw);

 private:
  /// Whether other servers are to hear at once, or may wait until they next look.
  enum class News : std::uint8_t { routine, urgent };
  /// Returns whether it changed anything. It may be called more than once.
  using Edit = std::function<bool(Tournament&)>;

  ViewPtr change(ViewPtr known, News news, const Edit& edit);
  bool apply(Tournament& tournament, const Application& application, const Profiles& profiles);
  void free_for_entry(const Profile& player, const TournamentId& id);
  std::vector<LoggedResult> new_results(const Tournament& tournament);
  bool count_results(Tournament& tournament);
  void draw(Tournament& tournament, Secrets& secrets);

  TournamentStore& store_;
  Instant now_;
};

}  // namespace weiqian::core
