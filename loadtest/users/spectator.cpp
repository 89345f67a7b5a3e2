#include "loadtest/users/spectator.hpp"

#include "protocol/json/values.hpp"

namespace weiqian::load {

/// So a crowd comes to a new game over this time, and not in one instant.
constexpr Duration longest_between_looks{500};

void Spectator::read(std::string_view type, std::string_view message) {
  if (is_from_table(message)) return take_from_table(type, message);
  if (type == "error") refused(Json::parse(message));
}

void Spectator::look_for_table() {
  if (context_.featured_table == last_watched_) {
    return wake_at(context_.now + context_.random_part(longest_between_looks));
  }
  follow(context_.featured_table);
  ask_for_table();
}

void Spectator::left_table(const std::string& table) {
  last_watched_ = table;
  look_for_table();
}

void Spectator::refused(const Json& refusal) {
  if (stage_ == Stage::asking && table_is_gone(refusal)) return leave_table();
  if (refusal.at("code") != "table_full") return start_over(refusal);
  error("a spectator was turned away (raise the server's --max-spectators)");
  mark_playing();
  mark_finished();
}

}  // namespace weiqian::load
