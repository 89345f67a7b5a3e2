#include "server/store/backends/control_listener.hpp"

#include <algorithm>
#include <charconv>

#include "server/store/repositories/tables/set_aside.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {

void TableWatch::look(Database& live, NodeId node, const Announce& announce) {
  for (const core::TableId& table :
       live.query<Text>("SELECT id FROM live_tables WHERE node = $1 AND ending = 1", {node})) {
    announce(core::control::EndTable{table});
  }
  const std::size_t count = count_set_aside_tables(live);
  if (std::exchange(set_aside_, count) != count) announce(core::control::TablesSetAside{count});
}

void announce_banned_seats(Database& live, Database& players, const Announce& announce) {
  // Far fewer are banned than seated, and an index lists them.
  std::vector<Text> banned = players.query<Text>("SELECT id FROM players WHERE banned = 1");
  if (banned.empty()) return;
  std::ranges::sort(banned);
  for (const Text& ids : live.query<Text>(
           "SELECT seated FROM live_tables UNION ALL SELECT seated FROM set_aside_tables WHERE ending = 0")) {
    for (const core::PlayerId& id : split_ids(ids)) {
      if (std::ranges::binary_search(banned, id)) announce(core::control::Removed{id, true});
    }
  }
}

ControlListener::ControlListener(PostgresLink& link, PostgresSession session, NodeId node, Announce announce,
                                 std::function<void()> prepare)
    : link_(link),
      database_(link, std::move(session)),
      node_(node),
      announce_(std::move(announce)),
      prepare_(std::move(prepare)),
      reader_(node, wall_clock()) {}

void ControlListener::begin() try {
  database_.notifications(notify::channel, {});
  reader_.read(database_, announce_);
} catch (const core::StoreError&) {
  // listen() will report it, and go by the time of the start instead.
}

void ControlListener::listen() {
  if (!link_.up()) {
    try {
      prepare_();
    } catch (const core::StoreError& error) {
      link_.mark_away(error.what());
      throw;
    }
    link_.mark_up();
    next_look_ = {};
    if (node_ != no_node) announce_(core::control::ClusterChanged{});
  }
  bool posted = false;
  for (const std::string& payload : database_.notifications(notify::channel, std::chrono::milliseconds(100))) {
    posted = hear(payload) || posted;
  }
  // Looking unasked makes up for notifications missed while reconnecting, and finds out a frozen server.
  if (!posted && std::chrono::steady_clock::now() < next_look_) return;
  if (!posted) database_.check_writable();
  reader_.read(database_, announce_);
  if (node_ != no_node) tables_.look(database_, node_, announce_);
  next_look_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

/// Returns whether there are events to read.
bool ControlListener::hear(const std::string& payload) {
  const std::vector<std::string> words = split_ids(payload);
  if (words.size() < 2) return false;
  if (words[1] == notify::posted) return true;
  if (node_ == no_node || words[0] == std::to_string(node_)) return false;
  if (words[1] == notify::changed) announce_(core::control::ClusterChanged{});
  if (words[1] == notify::delivered && words.size() >= 4) {
    announce_(core::control::Delivered{words[2], {words.begin() + 3, words.end()}});
  }
  if (words[1] == notify::seated && words.size() >= 5) {
    announce_(core::control::Seated{{words[2], words[3]}, {words.begin() + 4, words.end()}});
  }
  if (words[1] == notify::signed_in && words.size() >= 4) {
    core::control::SignedIn news{words[2]};
    std::from_chars(words[3].data(), words[3].data() + words[3].size(), news.number);
    announce_(news);
  }
  return false;
}

}  // namespace weiqian::store
