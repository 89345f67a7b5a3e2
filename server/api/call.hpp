#pragma once

#include "server/core/runtime/batcher.hpp"
#include "server/core/services.hpp"
#include "server/net/http/message.hpp"

namespace weiqian::api {

/// Runs a task that nobody awaits, on an address's behalf.
using Spawn = std::function<void(core::Task<>, const std::string& address)>;

using AuditBatcher = core::Batcher<core::AuditEntry, std::monostate>;

class RemoteGames;

/// One request, as its handler sees it. Whatever reads a part of it throws a Refusal that names the part.
struct Call {
  core::Services& services;
  const Spawn& spawn;
  AuditBatcher& audit_log;
  RemoteGames& remote_games;
  const net::Request& request;
  std::optional<core::ApiKey> key;
  /// With an Idempotency-Key. A handler that stores it along with its own change takes it from here.
  std::optional<core::Receipt> receipt;
  bool repeated = false;

  /// That the path and the query are text.
  void check_form() const;
  void check_body_size() const;
  const std::string& parameter(const std::string& name) const { return request.parameters.at(name); }
  /// An empty value is an absent one.
  std::optional<std::string> query(std::string_view name) const;
  /// False if it is absent.
  bool flag(std::string_view name) const;
  /// A whole number from 1 to `most`.
  std::optional<int> number(std::string_view name, std::int64_t most) const;
  std::optional<int> limit(std::int64_t most) const { return number("limit", most); }
  request::Paging paging() const;
  /// A JSON object. No body at all is an empty one.
  Json body() const;

  /// For the store to write along with the change.
  core::AuditEntry audit_entry(core::Action action) const;
  /// Logs what the key's holder has done, where no transaction can. It is done, so a failure here only warns.
  core::Task<> audit(const core::Action& action) const;
};

using Answer = core::Task<net::Response>;
using Handler = std::function<Answer(Call&)>;

/// `path` leads to the object within the body, as "players[0]." does.
void check_known_fields(const Json& object, std::initializer_list<std::string_view> known, std::string_view path = "");

net::Response json_response(std::string text, unsigned status = 200);
/// The WebSocket's reply of that type, whole.
net::Response message_response(std::string_view type, std::string_view fields);
net::Response empty_response(unsigned status = 204);

/// Ends once the address has had its turn for so much of the loop's time.
core::Task<> take_turn(core::Services& services, const std::string& address, int loop_us);
void charge(core::Services& services, const std::string& address, const core::Cost& cost);

}  // namespace weiqian::api
