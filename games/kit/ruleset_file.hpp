#pragma once

// What every game's ruleset files share: TOML, read so that each complaint names its line.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/kit/game.hpp"

namespace weiqian::games {

inline constexpr std::size_t ruleset_max_bytes = 32768;

/// A fault in a file, in parts, for the console to show. The cause's `zh` is empty if the game gives none.
class RulesetFault : public BadRules {
 public:
  /// `line` is 0 if no one line is at fault.
  RulesetFault(std::size_t line, const Text& cause);

  std::size_t line() const { return line_; }
  const Text& cause() const { return cause_; }

 private:
  std::size_t line_;
  Text cause_;
};

/// The text with no BOM and with LF line ends, however it was saved. Throws BadRules if it is too long, or UTF-16.
std::string plain_source(std::string_view saved);

/// 1 to 32 of a-z, 0-9, _ and -, so that it is safe in a path, a URL and JSON.
bool is_identifier(std::string_view word);

/// One value in a ruleset file. Asking for what it does not hold throws BadRules.
class Entry {
 public:
  /// The whole file, from plain_source().
  static Entry parse(std::string_view source);

  bool is_table() const { return kind_ == Kind::table; }
  const Entry& at(std::string_view key) const;
  const Entry* find(std::string_view key) const;
  /// A misspelt key would otherwise be a rule silently lost.
  void allow_only(const std::vector<std::string_view>& keys) const;

  const std::vector<Entry>& list(std::size_t least, std::size_t most) const;
  int integer(int least, int most) const;
  const std::string& text() const;
  const std::string& identifier() const;
  /// A short name: one string, or `{ en = "...", zh = "..." }`.
  Text name() const;

  /// The problem follows the entry's key, as "must be even" and "必须是偶数" do.
  [[noreturn]] void refuse(std::string_view problem, std::string_view in_chinese = {}) const;
  [[noreturn]] void refuse_choice(std::string_view choices) const;

 private:
  enum class Kind : std::uint8_t { table, list, integer, text, other };
  struct Builder;

  const std::vector<Entry>& members() const;

  Kind kind_ = Kind::other;
  std::string key_;       // A list's items have the list's. Empty for the whole file.
  std::size_t line_ = 0;  // 0 for the whole file.
  std::int64_t integer_ = 0;
  std::string text_;
  std::vector<Entry> children_;
};

/// What Rules are made from: a file whose `format`, `game` and set of keys have been checked.
struct RulesetFile {
  const Game& game;
  const std::string& source;
  const Entry& root;
};

}  // namespace weiqian::games
