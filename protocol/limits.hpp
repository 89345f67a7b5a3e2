#pragma once

#include <chrono>
#include <cstddef>

/// The limits that are part of the protocol. Those that an operator may change are in server/core/runtime/settings.hpp.
namespace weiqian::limits {

inline constexpr std::size_t message_bytes = 8192;
inline constexpr int message_depth = 8;
inline constexpr std::size_t request_id_bytes = 64;
inline constexpr std::size_t name_chars = 24;
inline constexpr std::size_t password_min_bytes = 8;
inline constexpr std::size_t password_max_bytes = 256;
inline constexpr std::size_t entropy_chars = 64;
inline constexpr std::size_t code_chars = 6;
inline constexpr std::size_t tournament_code_chars = 8;
inline constexpr std::size_t tournament_name_chars = 80;
inline constexpr std::size_t tournament_entrants = 5000;
inline constexpr std::size_t swiss_rounds = 20;
inline constexpr int page_default_entries = 20;
inline constexpr int page_max_entries = 100;
inline constexpr std::size_t events_kept = 32;
inline constexpr std::chrono::milliseconds longest_move_time = std::chrono::hours(1);

}  // namespace weiqian::limits
