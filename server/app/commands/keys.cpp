#include <fmt/chrono.h>

#include "server/app/commands/command.hpp"
#include "server/app/secrets.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/store/admin/keys.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {
namespace {

std::string key_name(const Invocation& call) try {
  return store::key_name(call.texts.at("NAME"));
} catch (const Refusal& refusal) {
  throw BadSetting(fmt::format("a key's {}", refusal.what()));
}

void create_key(const Invocation& call) {
  const std::string& asked = call.texts.at("--scope");
  const auto scope = asked.empty() ? core::KeyScope::backend : from_name<core::KeyScope>(asked);
  if (!scope) throw BadSetting("--scope is backend or admin");
  SodiumSecrets secrets;
  const std::string key = core::new_api_key(secrets);
  store::Admin admin = admin_for(call);
  store::create_api_key(admin, {key_name(call), *scope, store::wall_clock()}, core::hash_token(key));
  fmt::print("{}\n", key);
}

void list_keys(const Invocation& call) {
  constexpr std::string_view row = "{:<24} {:<8} {}\n";
  store::Admin admin = admin_for(call);
  const std::vector<core::ApiKey> keys = store::api_keys(admin);
  fmt::print(row, "NAME", "SCOPE", "CREATED");
  for (const auto& [name, scope, created_at] : keys) {
    const auto created = fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(created_at)));
    fmt::print(row, name, name_of(scope), created);
  }
}

void revoke_key(const Invocation& call) {
  const std::string name = key_name(call);
  store::Admin admin = admin_for(call);
  store::revoke_api_key(admin, name);
  fmt::print("revoked {}\n", name);
}

}  // namespace

std::vector<Command> key_commands() {
  const Command::Argument name{"NAME", "What you call the key, such as the site that holds it"};
  const Command::Argument scope{"--scope", "backend, or admin for all that there is [backend]", "SCOPE"};
  return {{"create", create_key, "Print a new key. It cannot be shown again", {name, scope}},
          {"list", list_keys, "List the keys by name"},
          {"revoke", revoke_key, "Refuse a key from now on", {name}}};
}

}  // namespace weiqian::app
