#pragma once

// A change returns once a running server has heard of it, and one that changes nothing is not audited.

#include "protocol/refusal.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

inline constexpr Reason word_blank{ErrorCode::bad_request, "word_blank"};
inline constexpr Reason too_many_words{ErrorCode::not_allowed, "too_many_words"};

/// Tells those who are connected, once.
void send_notice(Admin& admin, const std::string& text, core::Instant now);
std::optional<std::string> pinned_notice(Admin& admin);
/// Nothing takes it down.
void pin_notice(Admin& admin, const std::optional<std::string>& text);

bool door_is_open(Admin& admin);
void set_door(Admin& admin, bool open);

std::vector<std::string> forbidden_words(Admin& admin);
/// These two return how many were new to the list, or were on it. One faulty word refuses all.
std::size_t forbid_words(Admin& admin, const std::vector<std::string>& typed);
std::size_t allow_words(Admin& admin, const std::vector<std::string>& typed);

}  // namespace weiqian::store
