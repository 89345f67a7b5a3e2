#pragma once

#include "loadtest/users/simulated_client.hpp"

namespace weiqian::load {

/// A guest of a Weiqian server, who stays signed in through lost connections and follows `moved`.
class Guest : public SimulatedClient {
 public:
  using SimulatedClient::SimulatedClient;

 protected:
  virtual void welcomed(const Json& welcome) = 0;
  /// Any message but `welcome` and `moved`. What it throws is counted as an error, and ends this guest's run.
  virtual void read(std::string_view type, std::string_view message) = 0;
  /// The connection is gone, and another will be made.
  virtual void disconnected() = 0;
  /// The table to ask for once it is welcomed.
  virtual void follow(const std::string& table) = 0;

  void reconnect_in(Clock::duration wait);
  /// Whether the request may just have crossed with a change at its table. The refusal can even overtake the news. If
  /// nothing explains it, the move stays unanswered, and is reported as that.
  static bool may_have_crossed(const Json& refusal);
  static Duration retry_time(const Json& refusal);
  /// Counts it as an error unless a restart explains it, and signs in again to see where things stand.
  void start_over(const Json& refusal);

  std::string token_;

 private:
  void connect() override;
  void opened() override;
  void received(std::string_view message) override;
  void lost(const std::string& cause) override;
  void redirected(const Json& moved);

  std::size_t server_ = number_;  // Counts round the scenario's servers.
  std::optional<sdk::Address> redirect_;
  bool was_open_ = false;
};

}  // namespace weiqian::load
