#pragma once

#include "server/core/accounts/account_service.hpp"
#include "server/core/matchmaking/matchmaker.hpp"
#include "server/core/placement/placement.hpp"
#include "server/core/storage/control_event.hpp"
#include "server/core/tables/table_registry.hpp"

namespace weiqian::core {

class TournamentService;

/// Acts on news from the operator, the spool and other nodes.
struct ControlHandler {
  Context& context;
  Players& players;
  SessionRegistry& sessions;
  TableRegistry& tables;
  Placement& placement;
  Matchmaker& matchmaker;
  AccountService& accounts;
  TournamentService& tournaments;
  std::size_t tables_set_aside = 0;

  void handle(const control::Notice& notice);
  void handle(const control::EndTable& order);
  void handle(const control::StartTable& order);
  void handle(const control::LiveSettingsRead& news);
  void handle(const control::Renamed& renamed);
  void handle(const control::SignedOut& signed_out) { accounts.recheck_tokens(signed_out.player); }
  void handle(const control::Removed& removed);
  void handle(const control::SignedIn& signed_in);
  void handle(const control::Seated& seated);
  void handle(const control::Delivered& delivered);
  void handle(const control::RollCall& call);
  void handle(const control::TournamentChanged& news);
  void handle(const control::SpoolFull& spool) { tables.set_spool_full(spool.full); }
  void handle(const control::ClusterChanged& /*news*/) { placement.sync_soon(); }
  void handle(const control::TablesSetAside& news) { tables_set_aside = news.count; }

 private:
  void remove(const control::Removed& removed);
  void tell_everyone(const std::string& message);
};

}  // namespace weiqian::core
