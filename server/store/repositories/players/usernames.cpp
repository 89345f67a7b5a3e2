#include "server/store/repositories/players/usernames.hpp"

#include "protocol/names/skeleton.hpp"

namespace weiqian::store {

core::Registration claim_username(Database& database, const core::Account& account) {
  const Skeleton skeleton = skeleton_of(account.username);
  database.lock(lock_key::usernames);  // No unique index can settle a race between look-alikes.
  const auto another_has = [&](const std::string& column, const std::string& value) {
    return !database
                .run("SELECT 1 FROM players WHERE " + column + " = $1 AND id <> $2 LIMIT 1", {value, account.player})
                .empty();
  };
  if (another_has("username_key", account.username_key)) return core::Registration::taken;
  if (another_has("skeleton", skeleton.as_written) || another_has("caseless_skeleton", skeleton.caseless)) {
    return core::Registration::alike;
  }
  const Rows changed = database.run(
      "UPDATE players SET username = $2, username_key = $3, password_hash = $4, skeleton = $5, caseless_skeleton = $6, "
      "skeleton_version = $7 WHERE id = $1 AND coalesce(username_key, $3) = $3 RETURNING 1",
      {account.player, account.username, account.username_key, account.password_hash, skeleton.as_written,
       skeleton.caseless, skeleton_version()});
  return changed.empty() ? core::Registration::taken : core::Registration::added;
}

void update_skeletons(Database& database) {
  for (;;) {
    Batch accounts("id text, skeleton text, caseless text");
    for (const auto& [id, username] : database.query<Text, Text>(
             "SELECT id, username FROM players WHERE username IS NOT NULL AND skeleton_version < $1 LIMIT 1000",
             {skeleton_version()})) {
      const Skeleton skeleton = skeleton_of(username);
      accounts.add(id, skeleton.as_written, skeleton.caseless);
    }
    if (accounts.empty()) return;
    Transaction transaction(database);
    database.run(accounts, "SELECT 1 FROM batch JOIN players p ON p.id = batch.id" + database.locking_rows("p.id"));
    database.run(accounts,
                 "UPDATE players SET skeleton = batch.skeleton, caseless_skeleton = batch.caseless, "
                 "skeleton_version = $1 FROM batch WHERE players.id = batch.id",
                 {skeleton_version()});
    transaction.commit();
  }
}

}  // namespace weiqian::store
