#pragma once

#include "loadtest/scenario.hpp"
#include "sdk/cpp/json_value.hpp"

namespace weiqian::load {

/// The organiser's requests to the HTTP API. Each blocks, and throws std::runtime_error if it is refused.
class Organiser {
 public:
  /// Creates the tournament, whose rounds wait to be started.
  explicit Organiser(const Scenario& scenario);

  const std::string& id() const { return id_; }
  const std::string& code() const { return code_; }

  void start_round(int round) const;
  void call_off() const;
  sdk::JsonValue draw() const;
  /// From all the pages.
  std::vector<sdk::JsonValue> standings() const;

 private:
  sdk::JsonValue ask(const char* method, const std::string& route, const sdk::JsonValue& body = {}) const;

  const Scenario& scenario_;
  std::string id_;
  std::string code_;
};

}  // namespace weiqian::load
