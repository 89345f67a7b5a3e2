#pragma once

#include "server/store/admin/people.hpp"

namespace weiqian::admin {

/// About 72 bits, in letters that survive being read aloud.
std::string random_password(core::Secrets& secrets);
/// As store::set_password(), for one as it was typed. It is slow.
store::PlayerDetails reset_password(store::Admin& admin, core::Secrets& secrets, const std::string& who,
                                    const std::string& password, core::Instant now);

}  // namespace weiqian::admin
