#pragma once

// What the command-line parser says for itself, in the reader's language.

#include "client/terminal/text/phrases.hpp"

namespace CLI {
class App;
class Error;
}  // namespace CLI

namespace weiqian::terminal {

/// From `--lang`, or else the locale. The help needs it before the command line is parsed.
Language language_asked(std::span<char* const> arguments);
/// Call it before adding subcommands, which inherit what it sets.
void set_up_help(CLI::App& app, Language say);
std::string mistake_text(const CLI::Error& error, Language say);

}  // namespace weiqian::terminal
