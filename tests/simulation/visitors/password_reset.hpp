#pragma once

#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

/// Somebody registers, several devices log in with that password, and meanwhile the operator resets it.
class PasswordReset {
 public:
  PasswordReset(World& world, std::string username) : world_(world), username_(std::move(username)) {}

  void begin();
  /// For when the faults are over. Nothing that the old password gave may still work.
  void audit();
  bool is_over() const { return unanswered_ == 0; }

 private:
  using OnReply = std::function<void(const Json&)>;

  void log_in();
  std::shared_ptr<Link> connect();
  /// Nothing is called if the connection ends first.
  static void ask(const std::shared_ptr<Link>& link, Json request, const OnReply& on_reply);
  void hang_up_all();

  World& world_;
  std::string username_;
  bool was_reset_ = false;
  std::vector<std::shared_ptr<Link>> links_;
  std::vector<std::string> tokens_;
  std::size_t unanswered_ = 0;
};

}  // namespace weiqian::simulation
