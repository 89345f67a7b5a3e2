#pragma once

// What the rules of a tournament work on. Like all of this folder it is pure, so that anybody can check a draw.
// docs/organisers/tournaments.md has the same rules in words.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/vocabulary.hpp"

namespace weiqian::tournament {

enum class Format : std::uint8_t { knockout, swiss };
constexpr auto names_of(Format /*tag*/) { return std::to_array<std::string_view>({"knockout", "swiss"}); }

struct Terms {
  Format format = Format::knockout;
  std::size_t min_table_size = 2;  // The game's.
  std::size_t table_size = 2;
  std::size_t advance = 1;  // From each table of a knockout.
  std::size_t rounds = 3;   // Of a Swiss tournament.
};

/// Players, by their ids.
using Field = std::vector<std::string>;

/// How a game went for one seat. Those who left are below all who stayed.
struct Outcome {
  int score = 0;
  int rank = 1;   // Equals share one.
  int place = 1;  // Equals are parted.
  std::optional<LeaveReason> left;

  bool operator==(const Outcome&) const = default;
};

struct Table {
  std::string id;  // The rules neither give nor read it.
  Field players;   // This and the next are in order of seat.
  std::vector<Outcome> outcomes;

  bool finished() const { return !outcomes.empty(); }
  bool operator==(const Table&) const = default;
};

struct Round {
  std::vector<Table> tables;
  Field byes;

  bool finished() const { return std::ranges::all_of(tables, &Table::finished); }
  bool operator==(const Round&) const = default;
};

using Rounds = std::span<const Round>;

}  // namespace weiqian::tournament
