#include "tests/fuzz/conversation.hpp"

#include <array>

#include "tests/core/support/rig.hpp"
#include "tests/fuzz/require.hpp"
#include "tests/fuzz/site.hpp"

namespace weiqian::fuzz {
namespace {

constexpr std::size_t max_lines = 48;

template <typename Key>
void toggle(std::set<Key>& keys, Key key) {
  if (keys.erase(key) == 0) keys.insert(key);
}

/// The fields of an `arrange` that sets the cards as they were dealt.
std::string rows_of(const Json& cards) {
  const auto part = [&](int from, int to) { return Json(cards.begin() + from, cards.begin() + to).dump(); };
  return R"("front":)" + part(0, 3) + R"(,"middle":)" + part(3, 8) + R"(,"back":)" + part(8, 13);
}

class Conversation {
 public:
  void follow(std::string_view line) {
    if (line.size() < 2) return;
    const auto number = static_cast<unsigned char>(line[1]) % 16U;
    const auto lane = static_cast<core::Lane>(number % names_of(core::Lane{}).size());
    switch (line[0]) {
      case 'r': guest(number) = &rig_.again(*guest(number)); break;
      case 'n': guest(number) = &rig_.connect(); break;
      case 'd': guest(number)->drop(); break;
      case 'w': rig_.pass(Duration(250 << (number % 9))); break;
      case 's': toggle(rig_.stuck_lanes, lane); break;
      case 'f': toggle(rig_.failing_lanes, lane); break;
      case 'c': restart(); break;
      case 'h': site_.call(filled_in(std::string(line.substr(2)), nullptr), number); break;
      default: guest(number)->send_text(filled_in(std::string(line.substr(2)), guest(number)));
    }
  }

  Remains finish() {
    rig_.stuck_lanes = rig_.failing_lanes = {};
    site_.await_answers();
    restart();
    Remains remains;
    for (const auto& [id, table] : rig_.store.live) remains.live.push_back(table);
    for (const auto& [id, game] : rig_.store.archive) remains.archive.push_back(game);
    for (const auto& [key, result] : rig_.store.seat_results) remains.results.emplace(key.first, result);
    for (const auto& [number, result] : rig_.store.result_log) remains.logged.emplace(result.table, result);
    for (const auto& [id, tournament] : rig_.store.tournaments) remains.tournaments.push_back(tournament);
    return remains;
  }

 private:
  test::Peer*& guest(std::size_t number) {
    test::Peer*& peer = guests_[number % guests_.size()];
    if (peer == nullptr) {
      peer = &rig_.connect();
      peer->send_text(R"({"type":"hello","name":"Guest"})");
      if (peer->heard("welcome")) peer->token = peer->last("welcome").at("token");
    }
    return peer;
  }

  void restart() {
    rig_.observer.complaints.clear();
    site_.restart_server();
    for (const std::string& complaint : rig_.observer.complaints) {
      require(complaint.starts_with("tables cannot be stored"), complaint);
    }
  }

  /// A fuzzer cannot guess ids, so it names the latest that were stored or heard.
  std::string filled_in(std::string message, const test::Peer* sender) {
    for (const Json& answer : site_.answers) {
      if (answer.contains("table")) known_["$TABLE"] = answer.at("table");
    }
    for (const auto& [id, tournament] : rig_.store.tournaments) {
      known_["$TOURNAMENT"] = id;
      known_["$ENTRY"] = tournament.heading.code;
    }
    for (const test::Peer* peer : guests_) {
      if (peer != nullptr) learn_from(*peer, peer == sender);
    }
    for (const auto& [name, value] : known_) {
      if (const std::size_t at = message.find(name); at != std::string::npos) message.replace(at, name.size(), value);
    }
    return message;
  }

  void learn_from(const test::Peer& peer, bool is_sender) {
    for (const Json& heard : peer.inbox) {
      if (heard.at("type") == "table") known_["$TABLE"] = heard.at("table");
      if (heard.at("type") == "table" && heard.contains("code")) known_["$CODE"] = heard.at("code");
      if (heard.at("type") == "welcome") known_["$TOKEN"] = heard.at("token");
      if (heard.at("type") == "welcome") known_["$PLAYER"] = heard.at("player").at("id");
      if (is_sender && heard.contains("cards")) known_["$ROWS"] = rows_of(heard.at("cards"));
    }
  }

  test::Rig rig_{{.idle_timeout = std::chrono::seconds(15), .table_life = std::chrono::seconds(60), .sandbox = true}};
  Site site_{rig_};
  std::array<test::Peer*, 4> guests_{};
  std::map<std::string, std::string> known_;
};

}  // namespace

Remains converse(std::string_view script) {
  Conversation conversation;
  for (std::size_t lines = 0; lines < max_lines && !script.empty(); ++lines) {
    const std::size_t end = std::min(script.find('\n'), script.size() - 1);
    conversation.follow(script.substr(0, end + 1));
    script.remove_prefix(end + 1);
  }
  return conversation.finish();
}

void restart_with(const core::StoredTable& table) {
  test::Rig rig;
  rig.store.live[table.id] = table;
  rig.crash_and_restart();
  rig.pass(rig.settings.bot_delay);
}

void restart_with(const core::StoredTournament& tournament) {
  test::Rig rig;
  Site site(rig);
  rig.store.tournaments[tournament.heading.id] = tournament;
  site.restart_server();
  rig.pass(std::chrono::seconds(1));
  const std::string path = " /tournaments/" + tournament.heading.id;
  for (const char* page : {"", "/progress", "/standings", "/tables", "/entrants"}) site.call("GET" + path + page);
  site.call("POST" + path + "/start");
  site.await_answers();
}

void look_up(const core::ArchivedGame& game) {
  test::Rig rig;
  rig.store.archive[game.table.id] = game;
  test::Peer& peer = rig.guest("Guest");
  for (const char* type : {"replay", "watch"}) {
    require(peer.outcome({{"type", type}, {"table", game.table.id}}) != "no reply", "a request is answered");
  }
}

}  // namespace weiqian::fuzz
