#pragma once

// The subcommands. Each returns the exit status, or throws.

#include <filesystem>

#include "client/terminal/game/catalog.hpp"
#include "client/terminal/play/play_options.hpp"
#include "sdk/cpp/address.hpp"

namespace weiqian::terminal {

/// What every subcommand is told.
struct Context {
  sdk::Address server;
  std::string ca_file;
  std::filesystem::path profile_root;
  std::string profile = "default";
  Language say;
  bool json = false;
};

/// With no game named, the server takes its default.
inline JsonValue for_game(const JsonValue& request, const std::string& game) {
  return game.empty() ? request : request.with("game", game);
}

/// The server's `/catalog.json`; the bundled games if it gives none.
Catalog fetch_catalog(const Context& context);
/// One that names this game. The server is asked only if the game is not bundled.
Catalog catalog_with(const Context& context, const std::string& game);
/// A game or a size of table that no bundled game has is a mistake on the command line, unless the server has it.
void check_game(const Context& context, const std::string& game, const std::string& mode = "", int seats = 0);

int play(const Context& context, const PlayOptions& options, const std::string& name, bool plain);

int show_stats(const Context& context, const std::string& game, const std::string& player);
int show_history(const Context& context, const std::string& game, int limit);
int show_leaderboard(const Context& context, const std::string& game, int limit);
int show_rules(const Context& context, const std::string& game, const std::string& ruleset);

/// `source` is a file, or a table's id.
int show_replay(const Context& context, const std::string& source, const std::string& save_as);
/// It may also be a tournament's id or code, or a file with its draw.
int verify(const Context& context, const std::string& source);
JsonValue fetch_draw(const Context& context, const std::string& tournament);

int register_account(const Context& context, const std::string& username);
int log_in(const Context& context, const std::string& username);
int log_out(const Context& context, bool everywhere);
int rename_player(const Context& context, const std::string& name);
int change_password(const Context& context);
int delete_account(const Context& context, bool confirmed);

}  // namespace weiqian::terminal
