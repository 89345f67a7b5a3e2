#include "tests/simulation/visitors/password_reset.hpp"

#include "protocol/json/values.hpp"

namespace weiqian::simulation {
namespace {

constexpr const char* old_password = "the old password";
constexpr int devices = 5;
constexpr Duration rush = 300ms;

}  // namespace

void PasswordReset::begin() {
  const auto race = [this](const Json& registered) {
    if (registered.at("type") != "registered") return;
    Simulator& simulator = world_.simulator;
    if (simulator.luck.one_in(2)) world_.run_short_of_memory(rush + simulator.luck.up_to(rush));
    for (int device = 0; device < devices; ++device) simulator.after(simulator.luck.up_to(rush), [this] { log_in(); });
    simulator.after(simulator.luck.up_to(rush), [this, player = registered.at("player").at("id").get<std::string>()] {
      was_reset_ = world_.reset_password(player, "a new password");
    });
  };
  const std::shared_ptr<Link> link = connect();
  ask(link, {{"type", "hello"}, {"name", username_}}, [this, race, own = std::weak_ptr(link)](const Json& welcome) {
    if (welcome.at("type") != "welcome") return;
    tokens_.push_back(welcome.at("token"));
    ask(own.lock(), {{"type", "register"}, {"username", username_}, {"password", old_password}}, race);
  });
}

void PasswordReset::log_in() {
  ask(connect(), {{"type", "login"}, {"username", username_}, {"password", old_password}},
      [this, too_late = was_reset_](const Json& reply) {
        if (reply.at("type") == "welcome") return tokens_.push_back(reply.at("token"));
        if (reply.at("code") != "bad_login") return;
        // A restore may have undone the account.
        require(was_reset_ || world_.has_backup(), "the right password is never called wrong", username_);
        if (was_reset_ && !too_late) world_.simulator.note("logins overtaken by a reset");
      });
}

void PasswordReset::audit() {
  for (const std::shared_ptr<Link>& link : links_) {
    const bool signed_in = !link->player.empty() && link->process->links().contains(link->id);
    require(!was_reset_ || !signed_in, "no connection outlives a reset of its password", username_);
  }
  hang_up_all();
  if (!was_reset_) return;
  for (const std::string& token : tokens_) {
    ++unanswered_;
    ask(connect(), {{"type", "hello"}, {"token", token}}, [this](const Json& reply) {
      require(reply.value("code", "") == "bad_token", "no token outlives a reset of its password", username_);
      world_.simulator.note("tokens refused after a reset");
      if (--unanswered_ == 0) hang_up_all();
    });
  }
}

std::shared_ptr<Link> PasswordReset::connect() { return links_.emplace_back(world_.connect("")); }

void PasswordReset::ask(const std::shared_ptr<Link>& link, Json request, const OnReply& on_reply) {
  request["id"] = 1;
  link->on_message = [on_reply](const Sent& message) {
    if (message.json->contains("re")) on_reply(*message.json);
  };
  link->process->deliver(link, request.dump());
}

void PasswordReset::hang_up_all() {
  for (const std::shared_ptr<Link>& link : std::exchange(links_, {})) {
    link->on_message = nullptr;
    link->process->notice_close(link, 0ms);
  }
}

}  // namespace weiqian::simulation
