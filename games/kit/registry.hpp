#pragma once

#include "games/kit/game.hpp"

namespace weiqian::games {

/// The games that a program plays, and their rulesets. Once it is shared it is only read, so any thread may use it.
class Registry {
 public:
  /// The first game is the default. Each starts with its bundled rules. Throws std::invalid_argument if a game cannot
  /// be served, or one of its names is taken: its id by another game, a move or an ending by the server.
  explicit Registry(std::span<const Game* const> games);

  std::span<const Game* const> games() const { return games_; }
  const Game* find_game(std::string_view id) const;
  /// Whether some game takes this type of request.
  bool is_move(std::string_view type) const;
  /// The shared endings, and then every game's own.
  std::span<const Ending> endings() const { return endings_; }
  /// Each game's default comes before its others.
  const std::vector<std::shared_ptr<const Rules>>& rulesets() const { return rulesets_; }
  /// `welcome.server.catalog`: all that a client needs to offer each game.
  Json catalog() const;

  /// Reads a ruleset file's text as the game named by its `game` key, or else the default game. Throws BadRules.
  std::shared_ptr<const Rules> read(std::string_view source) const;
  /// Replaces bundled rules of that id, except the game's first. Throws BadRules for any other repeat.
  void add(std::shared_ptr<const Rules> rules);
  /// Puts one of rulesets() before its game's others.
  void make_default(const Rules& rules);

 private:
  std::vector<const Game*> games_;
  std::vector<std::string_view> moves_;
  std::vector<Ending> endings_{endings::shared.begin(), endings::shared.end()};
  std::vector<std::shared_ptr<const Rules>> rulesets_;
};

}  // namespace weiqian::games
