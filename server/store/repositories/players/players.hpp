#pragma once

#include "server/core/storage/stores.hpp"
#include "server/store/repositories/tables/move_log.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// A sign-in with a password or a JWT makes a token. Past this many, the one that was used longest ago goes.
inline constexpr int max_tokens_per_player = 32;

class SqlPlayerStore : public core::PlayerStore {
 public:
  SqlPlayerStore(Database& database, NodeId node) : database_(database), node_(node) {}

  void add_guests(const std::vector<core::Guest>& guests, core::Instant now) override;
  std::vector<std::optional<core::SignIn>> sign_in(const std::vector<core::TokenHash>& tokens,
                                                   core::Instant now) override;
  std::optional<core::Account> find_account(const std::string& username_key) override;
  core::Registration add_account(const core::Account& account) override;
  void add_token(const core::Account& account, const core::TokenHash& token, core::Instant now) override;
  std::vector<core::Profile> obtain_external(const std::vector<core::ExternalPlayer>& people,
                                             core::Instant now) override;
  std::optional<core::PlayerId> find_external(const std::string& external_id) override;
  void add_expiring_tokens(const std::vector<core::ExpiringToken>& added, core::Instant now) override;
  std::vector<core::TokenHash> valid_tokens(const core::PlayerId& player) override;
  void revoke_token(const core::TokenHash& token) override;
  void revoke_tokens(const core::PlayerId& player, core::Instant now) override;
  bool change_password(const core::Account& account, const std::string& new_hash, const core::TokenHash& kept,
                       core::Instant now) override;
  void rename(const core::PlayerId& player, const std::string& name, core::Instant now) override;
  void delete_player(const core::PlayerId& player) override;
  std::vector<core::PlayerId> answer_roll_call(const std::vector<core::PlayerId>& guests,
                                               core::Instant called_at) override;

  /// What rename() and delete_player() do, in the caller's transaction.
  void write_name(const core::PlayerId& player, const std::string& name, core::Instant now);
  virtual void write_erasure(const core::PlayerId& player);

  /// Fails as add_guests() would, and leaves nothing.
  void try_adding_guests();

 private:
  Database& database_;
  NodeId node_;
};

struct StoredPlayer {
  core::Profile profile;
  core::Instant seen_at{};
};

/// By key, for a batch of keys. `join` is the rest of a query that leads from `batch.id` to `players p`.
std::map<std::string, StoredPlayer> find_players(Database& database, const Batch& keys, const std::string& join);
/// Holds their row until the caller's transaction ends. False if they have none.
bool lock_player(Database& database, const core::PlayerId& player);
/// In the caller's transaction, which holds the player's row, revokes their tokens but `kept`, and tells every server.
void sign_out(Database& database, const core::PlayerId& player, const core::TokenHash& kept, core::Instant now);

}  // namespace weiqian::store
