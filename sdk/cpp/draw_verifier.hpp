#pragma once

// Works a tournament's draws out again from its secret, by the recipe in docs/organisers/tournaments.md.

#include "protocol/tournament/round.hpp"
#include "sdk/cpp/fairness_verifier.hpp"

namespace weiqian::sdk {

/// What `GET /tournaments/ID` says of who played whom, and how it went.
struct Draw {
  tournament::Terms terms;
  std::vector<tournament::Round> rounds;
  tournament::Field entrants;
  tournament::Field stayers;  // The entrants who never withdrew.

  static Draw read(const JsonValue& document);
};

/// Takes the body of `GET /tournaments/ID`. The results of the tables are taken as given: each has a replay to check.
Verdict verify_draw(const JsonValue& document, Language say = {});

}  // namespace weiqian::sdk
