#include "server/admin/passwords.hpp"

#include "protocol/names/names.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/net/text.hpp"

namespace weiqian::admin {

std::string random_password(core::Secrets& secrets) {
  constexpr std::size_t length = 16;
  std::string password;
  while (password.size() < length) password += core::new_table_code(secrets);
  return net::lower_case(password.substr(0, length));
}

store::PlayerDetails reset_password(store::Admin& admin, core::Secrets& secrets, const std::string& who,
                                    const std::string& password, core::Instant now) {
  return store::set_password(admin, who, secrets.hash_password(normalise_password(password)), now);
}

}  // namespace weiqian::admin
