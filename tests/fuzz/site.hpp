#pragma once

#include "server/api/api.hpp"
#include "server/core/storage/api_stores.hpp"
#include "tests/core/support/rig.hpp"

namespace weiqian::fuzz {

/// Calls the real HTTP API of a rig's server, and checks the form of each response.
class Site final : core::ApiStore {
 public:
  /// May be added up.
  enum Manner : std::uint8_t { keyless = 1, wants_csv = 2, repeatable = 4 };

  explicit Site(test::Rig& rig);

  /// `line` is a method, what follows /api/v1 and perhaps a body, with spaces between.
  void call(std::string_view line, unsigned manner = 0);
  /// Drops the calls that are under way.
  void restart_server();
  /// For when every lane works.
  void await_answers();

  /// The bodies of those that succeeded.
  std::vector<Json> answers;

 private:
  std::optional<core::ApiKey> find_key(const core::TokenHash& hash) override;
  std::optional<core::Receipt> find_receipt(const std::string& key) override;
  void keep_receipt(const core::Receipt& receipt, core::Instant now) override;
  std::optional<core::Profile> find_player(const core::PlayerRef& player) override;
  std::optional<core::FeedPage> feed(const core::FeedQuery& query) override;
  void audit(const std::vector<core::AuditEntry>& /*entries*/) override {}
  void sign_player_out(const core::AuditEntry& entry) override;
  void erase_player(const core::AuditEntry& entry) override;
  void rename_entrant(const core::AuditEntry& entry, const core::TournamentId& tournament,
                      const std::string& name) override;

  void start();
  void hear(const net::Response& response);

  test::Rig& rig_;
  std::map<std::string, core::Receipt> receipts_;
  int unanswered_ = 0;
  net::Router router_{{.status = 404}};
  api::Api api_;
};

}  // namespace weiqian::fuzz
