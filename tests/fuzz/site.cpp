#include "tests/fuzz/site.hpp"

#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

std::string take_word(std::string_view& line) {
  std::string word(line.substr(0, line.find(' ')));
  line.remove_prefix(std::min(word.size() + 1, line.size()));
  return word;
}

}  // namespace

Site::Site(test::Rig& rig) : rig_(rig) {
  rig_.api = this;
  api_.add_routes(router_);
  start();
}

void Site::start() {
  api_.start(*rig_.server, [this] { rig_.server->advance(rig_.now); });
}

void Site::restart_server() {
  api_.end();
  unanswered_ = 0;
  rig_.crash_and_restart();
  start();
}

void Site::call(std::string_view line, unsigned manner) {
  line = net::trimmed(line);
  net::Request request{.method = take_word(line), .target = "/api/v1" + take_word(line), .client = "192.0.2.2"};
  request.body = line;
  if ((manner & keyless) == 0) request.headers["authorization"] = "Bearer key";
  if ((manner & wants_csv) != 0) request.headers["accept"] = "text/csv";
  if ((manner & repeatable) != 0) request.headers["idempotency-key"] = "once";
  ++unanswered_;
  router_.dispatch(std::move(request), [this](const net::Response& response) { hear(response); });
  rig_.settle();
}

void Site::hear(const net::Response& response) {
  require(unanswered_-- > 0, "a call is answered once");
  if (response.content_type.find("json") == std::string_view::npos) return;
  Json body = Json::parse(response.body);
  if (response.status < 400) return answers.push_back(std::move(body));
  require(body.at("status") == response.status && !body.at("detail").get<std::string>().empty(),
          "a refusal names its cause");
}

void Site::await_answers() {
  constexpr int most_seconds = 30;
  for (int seconds = 0; unanswered_ > 0; ++seconds) {
    require(seconds < most_seconds, "every call is answered");
    rig_.pass(std::chrono::seconds(1));
  }
}

std::optional<core::ApiKey> Site::find_key(const core::TokenHash& /*hash*/) { return core::ApiKey{"site"}; }

std::optional<core::Receipt> Site::find_receipt(const std::string& key) {
  return receipts_.contains(key) ? std::optional(receipts_.at(key)) : std::nullopt;
}

void Site::keep_receipt(const core::Receipt& receipt, core::Instant /*now*/) { receipts_[receipt.key] = receipt; }

std::optional<core::Profile> Site::find_player(const core::PlayerRef& player) {
  using Kind = core::PlayerRef::Kind;
  for (const auto& [id, profile] : rig_.store.players) {
    const auto& name = player.kind == Kind::username ? profile.username : profile.external_id;
    if (player.kind == Kind::id ? id == player.text : name == player.text) return profile;
  }
  return std::nullopt;
}

std::optional<core::FeedPage> Site::feed(const core::FeedQuery& query) {
  if (query.after > std::ssize(rig_.store.result_log)) return std::nullopt;
  core::FeedPage page{rig_.store.results(query.after, query.limit)};
  page.read_to = query.after + std::ssize(page.entries);
  return page;
}

void Site::sign_player_out(const core::AuditEntry& entry) { rig_.store.revoke_tokens(entry.action.target, rig_.now); }

void Site::erase_player(const core::AuditEntry& entry) { rig_.store.delete_player(entry.action.target); }

void Site::rename_entrant(const core::AuditEntry& entry, const core::TournamentId& /*tournament*/,
                          const std::string& name) {
  rig_.store.rename(entry.action.target, name, rig_.now);
}

}  // namespace weiqian::fuzz
