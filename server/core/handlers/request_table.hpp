#pragma once

// The terms on which each request is taken. One that is missing here does not compile.

#include "protocol/requests.hpp"
#include "server/core/sessions/quotas.hpp"

namespace weiqian::core {

enum class Access : std::uint8_t { anyone, signed_in, signed_out };

/// How a request that is waiting bears on those behind it, as a weight: they wait while `exclusive` or more is pending.
enum class Ordering : std::uint8_t { overtakable = 1, exclusive = 4 };

enum class Priority : std::uint8_t {
  move,       // Goes before the rest. The game paces it, so once accepted it does not count in the message rate.
  essential,  // Needed to play on, so it is charged to the quotas but never refused for them.
  optional,
};

/// The costs are estimates, for the largest usual case. `scripts/bench flood` shows if one is too low.
struct Terms {
  Access access;
  Ordering ordering;
  Priority priority;
  Cost cost;
};

/// A whole game's record and rows are charged at once: to whoever makes its table, and for each further seat.
inline constexpr int table_bytes = 8192;
inline constexpr int seat_bytes = 4096;

template <typename Request>
constexpr Terms terms_of = Request::has_no_terms;

// clang-format off
#define WEIQIAN_TERMS(type, access, ordering, priority, ...) \
  template <> inline constexpr Terms terms_of<request::type>{Access::access, Ordering::ordering, Priority::priority, {__VA_ARGS__}}

//            request        access      ordering     priority   loop us, worker us, bytes out, bytes stored
WEIQIAN_TERMS(NewGuest,      signed_out, exclusive,   optional,      100,       200,      4000, 400);
WEIQIAN_TERMS(Return,        signed_out, exclusive,   essential,     100,       200,      4000, 0);
WEIQIAN_TERMS(Login,         anyone,     exclusive,   optional,      150,     50000,      4000, 200);
WEIQIAN_TERMS(PresentJwt,    signed_out, exclusive,   optional,      400,       600,      4000, 400);
WEIQIAN_TERMS(Register,      signed_in,  exclusive,   optional,      100,     50000,       200, 400);
WEIQIAN_TERMS(Logout,        signed_in,  exclusive,   optional,      100,      1000,       100, 0);
WEIQIAN_TERMS(Rename,        signed_in,  exclusive,   optional,      200,      1000,      8000, 100);
WEIQIAN_TERMS(ChangePassword,signed_in,  exclusive,   optional,      100,    100000,       100, 0);
WEIQIAN_TERMS(DeleteAccount, signed_in,  exclusive,   optional,      100,     50000,       100, 0);

WEIQIAN_TERMS(Queue,         signed_in,  exclusive,   optional,      200,         0,      2000, seat_bytes);
WEIQIAN_TERMS(Cancel,        signed_in,  exclusive,   essential,      50,         0,       100, 0);
WEIQIAN_TERMS(Create,        signed_in,  exclusive,   optional,      400,      1000,      4000, table_bytes);
WEIQIAN_TERMS(Join,          signed_in,  exclusive,   optional,      300,      1000,      8000, seat_bytes);
WEIQIAN_TERMS(Rematch,       signed_in,  exclusive,   optional,      400,      2000,      8000, table_bytes);

WEIQIAN_TERMS(Resume,        signed_in,  exclusive,   essential,     200,         0,      4000, 0);
WEIQIAN_TERMS(Watch,         signed_in,  exclusive,   optional,      150,       200,      4000, 0);
WEIQIAN_TERMS(Unwatch,       signed_in,  exclusive,   essential,      30,         0,       100, 0);
WEIQIAN_TERMS(Overview,      signed_in,  exclusive,   essential,     150,         0,      2000, 0);
WEIQIAN_TERMS(Start,         signed_in,  exclusive,   essential,     300,         0,      8000, 0);
WEIQIAN_TERMS(Kick,          signed_in,  exclusive,   essential,     400,         0,     20000, 0);
WEIQIAN_TERMS(SetClock,      signed_in,  exclusive,   essential,     200,         0,      8000, 0);
WEIQIAN_TERMS(Ready,         signed_in,  exclusive,   essential,     200,         0,      8000, 0);
WEIQIAN_TERMS(Auto,          signed_in,  exclusive,   essential,     150,         0,      8000, 0);
WEIQIAN_TERMS(ShowEmote,     signed_in,  exclusive,   optional,      100,         0,      1000, 0);
WEIQIAN_TERMS(Leave,         signed_in,  exclusive,   essential,     200,         0,      4000, 0);
WEIQIAN_TERMS(EnterTournament,signed_in, exclusive,   optional,      100,       500,      1000, seat_bytes);
WEIQIAN_TERMS(LeaveTournament,signed_in, exclusive,   optional,      100,      5000,       100, 0);
WEIQIAN_TERMS(Hint,          signed_in,  overtakable, optional,       50,      2000,       400, 0);
WEIQIAN_TERMS(Move,          signed_in,  exclusive,   move,           30,         0,         0, 0);

WEIQIAN_TERMS(Ping,          anyone,     exclusive,   essential,      15,         0,         0, 0);
WEIQIAN_TERMS(RuleBook,      anyone,     exclusive,   optional,      100,         0,     30000, 0);
WEIQIAN_TERMS(Stats,         anyone,     overtakable, optional,       50,       300,       200, 0);
WEIQIAN_TERMS(Leaderboard,   anyone,     overtakable, optional,       80,      1500,     15000, 0);
WEIQIAN_TERMS(History,       signed_in,  overtakable, optional,       80,      1500,     20000, 0);
WEIQIAN_TERMS(Replay,        anyone,     overtakable, optional,      200,     10000,    100000, 0);

#undef WEIQIAN_TERMS
// clang-format on

}  // namespace weiqian::core
