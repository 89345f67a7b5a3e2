#pragma once

// The whole of a client: give it a way to a table and a function that moves. See docs/developers/cpp-sdk.md.

#include <functional>

#include "sdk/cpp/tournament_flow.hpp"

namespace weiqian::sdk {

struct PlayerSettings {
  std::string name = "Guest";
  std::string server{};                          // If empty, WEIQIAN_SERVER; or else default_server.
  std::string token{};                           // To be the same player as before. Signing in sets it.
  std::function<std::string()> jwt{};            // For outside sign-in. It is asked anew at each connection.
  std::string ca_file{};                         // The certificates to trust for `wss`, in place of the system's.
  Duration patience = std::chrono::minutes(10);  // How long to keep reconnecting.
};

/// Connects, and plays one game through a real socket.
Outcome play_game(PlayerSettings& settings, GameBinding& binding, const Entry& entry);
/// The same, for all of a tournament's games.
TournamentOutcome play_tournament(PlayerSettings& settings, GameBinding& binding, const std::string& code,
                                  const TournamentFlow::OnNews& on_news);

/// A table with its game's state.
template <typename Game>
struct Table : TableState {
  typename Game::State state;
};

/// The GameBinding for one of the types in games/GAME/sdk/game.hpp.
template <typename Game>
class TypedBinding final : public GameBinding {
 public:
  using OnTurn = std::function<typename Game::Move(const Table<Game>&)>;
  using OnChange = std::function<void(const Table<Game>&)>;

  TypedBinding(OnTurn on_turn, OnChange on_change) : on_turn_(std::move(on_turn)), on_change_(std::move(on_change)) {}

  std::string_view game() const override { return Game::id; }
  TableState& table() override { return table_; }
  std::unique_ptr<DrawChecker> draw_checker() const override { return Game::draw_checker(table_, table_.state); }
  void load(const JsonValue& state) override { table_.state = Game::State::read(state); }
  void apply(const JsonValue& event) override { table_.state.apply(event); }
  void changed() override { on_change_(table_); }
  std::string turn() const override { return Game::turn(table_, table_.state); }
  JsonValue decide() override { return Game::request(table_.state, on_turn_(table_)); }

 private:
  Table<Game> table_;
  OnTurn on_turn_;
  OnChange on_change_;
};

template <typename Game>
class Player {
 public:
  explicit Player(PlayerSettings initial = {}) : settings(std::move(initial)) {}

  /// Plays one game, and calls `on_turn` once for each move that is due. A game that this player has not finished comes
  /// before `entry`. Throws an Error, or whatever a callback throws; the seat is then kept.
  Outcome play(const Entry& entry, typename TypedBinding<Game>::OnTurn on_turn) {
    TypedBinding<Game> binding(std::move(on_turn), on_change);
    return play_game(settings, binding, entry);
  }

  /// Enters the tournament with this code, or goes back to it, and plays each of its games. Returns when it has ended.
  TournamentOutcome enter(const std::string& code, typename TypedBinding<Game>::OnTurn on_turn) {
    TypedBinding<Game> binding(std::move(on_turn), on_change);
    return play_tournament(settings, binding, code, on_tournament);
  }

  PlayerSettings settings;
  /// Called after each snapshot and each event.
  typename TypedBinding<Game>::OnChange on_change = [](const Table<Game>& /*table*/) {};
  /// Called whenever the tournament changes.
  TournamentFlow::OnNews on_tournament = [](const TournamentState& /*tournament*/) {};
};

}  // namespace weiqian::sdk
