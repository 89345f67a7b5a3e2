#pragma once

#include "server/core/accounts/account_service.hpp"
#include "server/core/matchmaking/lobby.hpp"
#include "server/core/matchmaking/rematch_offers.hpp"

namespace weiqian::core {

class TournamentService;

/// Requests that change who a session is.
class AccountHandler {
 public:
  AccountHandler(Context& context, Players& players, SessionRegistry& sessions, Authenticator& authenticator,
                 AccountService& accounts, Lobby& lobby, RematchOffers& offers, TournamentService& tournaments);

  Task<> handle(Session& session, const ReplyTo& to, const request::NewGuest& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::Return& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::PresentJwt& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::Login& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::Register& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::Logout& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::Rename& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::ChangePassword& request);
  Task<> handle(Session& session, const ReplyTo& to, const request::DeleteAccount& request);

 private:
  /// Makes the session that player's, in place of any other, and sends `welcome`.
  Task<> welcome(Session& session, const ReplyTo& to, Identity identity);
  const std::string& server_text();

  Context& context_;
  Players& players_;
  SessionRegistry& sessions_;
  Authenticator& authenticator_;
  AccountService& accounts_;
  Lobby& lobby_;
  RematchOffers& offers_;
  TournamentService& tournaments_;
  std::string server_text_;
  std::shared_ptr<const games::Registry> described_;  // Each reload brings another.
};

}  // namespace weiqian::core
