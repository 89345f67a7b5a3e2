#include "sdk/cpp/draw_verifier.hpp"

#include <set>

#include "protocol/limits.hpp"
#include "protocol/tournament/advancing.hpp"
#include "protocol/tournament/draw.hpp"

namespace weiqian::sdk {
namespace {

using tournament::Field;
using tournament::Round;
using tournament::Rounds;
using Players = std::set<std::string>;

std::size_t read_count(const JsonValue& count) { return static_cast<std::size_t>(std::max(count.number(), 0)); }

tournament::Table read_drawn_table(const JsonValue& drawn) {
  tournament::Table table{drawn["table"].text(), drawn["players"].texts(), {}};
  for (const JsonValue& seat : drawn["results"].items()) {
    // A reason for leaving that this release does not know is still a forfeit.
    const LeaveReason reason = from_name<LeaveReason>(seat["left"].text()).value_or(LeaveReason::quit);
    table.outcomes.push_back({seat["score"].number(), seat["rank"].number(), seat["place"].number(),
                              seat["left"] ? std::optional(reason) : std::nullopt});
  }
  return table;
}

Field field_of(const Round& round) {
  Field field = round.byes;
  for (const tournament::Table& table : round.tables)
    field.insert(field.end(), table.players.begin(), table.players.end());
  return field;
}

bool is_playable(const tournament::Terms& terms) {
  return terms.min_table_size >= 2 && terms.min_table_size <= terms.table_size && terms.table_size <= max_seats &&
         terms.advance >= 1;
}

/// Each seat has a place of its own, below all who stayed if it left, and otherwise below all who scored more.
bool places_follow_scores(const tournament::Table& table) {
  std::vector<tournament::Outcome> by_place = table.outcomes;
  std::ranges::sort(by_place, {}, &tournament::Outcome::place);
  for (int place = 1; const tournament::Outcome& own : by_place) {
    const auto is_above = [&](const tournament::Outcome& other) { return !other.left && other.score > own.score; };
    if (own.place != place++) return false;
    if (!own.left && own.rank != 1 + std::ranges::count_if(by_place, is_above)) return false;
  }
  const auto order = [](const tournament::Outcome& each) { return std::pair(each.left.has_value(), each.rank); };
  return by_place.size() == table.players.size() && std::ranges::is_sorted(by_place, {}, order);
}

/// Each check gives the first fault that it finds, or else nothing.
class DrawCheck {
 public:
  DrawCheck(const JsonValue& document, const Secret& secret, Language say)
      : document_(document), draw_(Draw::read(document)), secret_(secret), say_(say) {}

  std::string fault() const {
    const bool knows_format = from_name<tournament::Format>(document_["settings"]["format"].text()).has_value();
    if (!knows_format || !is_playable(draw_.terms)) return say_("the settings make no sense", "比赛设置不合理");
    const std::vector<JsonValue> shown = document_["draw"].items();
    for (std::size_t index = 0; index < shown.size(); ++index) {
      const Rounds earlier = Rounds(draw_.rounds).first(index);
      std::string found = field_fault(earlier, draw_.rounds[index]);
      if (found.empty()) found = seating_fault(earlier, draw_.rounds[index]);
      if (found.empty()) found = results_fault(draw_.rounds[index], shown[index]);
      if (!found.empty()) return say_("in round {}, {}", "第 {} 轮，{}", index + 1, found);
    }
    const bool cut_short = document_["status"].text() == "over" && !is_over(draw_.terms, draw_.rounds, draw_.stayers);
    const bool miscounted = read_count(document_["round"]) != shown.size();
    return cut_short || miscounted ? say_("a round or its results are missing", "少了一轮或其结果") : "";
  }

 private:
  std::string field_fault(Rounds earlier, const Round& round) const {
    if (!earlier.empty() && !earlier.back().finished()) {
      return say_("the draw came before the last round's results", "上一轮还没有结果就抽了签");
    }
    const Field field = field_of(round);
    const Players drawn(field.begin(), field.end());
    if (drawn.size() != field.size()) return say_("somebody is drawn twice", "有人被抽了两次");
    if (field.size() > limits::tournament_entrants) return say_("there are too many players", "人数过多");
    // Nothing public says when somebody came late to a Swiss tournament, or came back to it.
    if (draw_.terms.format == tournament::Format::swiss) return {};

    Players willing = drawn;
    willing.insert(draw_.stayers.begin(), draw_.stayers.end());
    const Field due = next_field(draw_.terms, earlier, {willing.begin(), willing.end()});
    const Players entitled(due.begin(), due.end());
    for (const std::string& player : willing) {
      if (entitled.contains(player) == drawn.contains(player)) continue;
      return drawn.contains(player) ? say_("{} plays without having gone on", "{} 没有晋级却参加了", player)
                                    : say_("{} should play, and is left out", "{} 本应参加却被漏掉了", player);
    }
    return {};
  }

  std::string seating_fault(Rounds earlier, const Round& round) const {
    const Round due = draw_round(draw_.terms, secret_, earlier, field_of(round));
    if (due.tables.size() != round.tables.size()) {
      return say_("there should be {} tables, not {}", "应有 {} 桌，而不是 {} 桌", due.tables.size(),
                  round.tables.size());
    }
    for (std::size_t index = 0; index < due.tables.size(); ++index) {
      if (due.tables[index].players == round.tables[index].players) continue;
      return say_("table {} ({}) is not seated as the secret gives", "第 {} 桌（{}）的座位与密钥抽出的不符", index + 1,
                  round.tables[index].id);
    }
    return {};
  }

  std::string results_fault(const Round& round, const JsonValue& shown) const {
    const std::vector<JsonValue> tables = shown["tables"].items();
    for (std::size_t index = 0; index < tables.size(); ++index) {
      const tournament::Table& table = round.tables[index];
      if (!table.finished()) continue;
      if (!places_follow_scores(table)) {
        return say_("the places at table {} ({}) do not follow its scores", "第 {} 桌（{}）的名次与得分不符", index + 1,
                    table.id);
      }
      const SeatSet through = going_on(draw_.terms, round, table);
      for (Seat seat = 0; const JsonValue& result : tables[index]["results"].items()) {
        if (result["advanced"].flag() == through.contains(seat++)) continue;
        return say_("the wrong players go on from table {} ({})", "第 {} 桌（{}）晋级的人不对", index + 1, table.id);
      }
    }
    return {};
  }

  const JsonValue& document_;
  Draw draw_;
  Secret secret_;
  Language say_;
};

}  // namespace

Draw Draw::read(const JsonValue& document) {
  const JsonValue settings = document["settings"];
  Draw draw{.terms = {from_name<tournament::Format>(settings["format"].text()).value_or(tournament::Format::knockout),
                      read_count(settings["min_table_size"]), read_count(settings["table_size"]),
                      read_count(settings["advance"]), read_count(settings["rounds"])},
            .entrants = document["entrants"].texts()};
  for (const JsonValue& drawn : document["draw"].items()) {
    Round& round = draw.rounds.emplace_back();
    round.byes = drawn["byes"].texts();
    for (const JsonValue& table : drawn["tables"].items()) round.tables.push_back(read_drawn_table(table));
  }
  const Field withdrawn = document["withdrawn"].texts();
  const Players gone(withdrawn.begin(), withdrawn.end());
  std::ranges::remove_copy_if(draw.entrants, std::back_inserter(draw.stayers),
                              [&](const std::string& player) { return gone.contains(player); });
  return draw;
}

Verdict verify_draw(const JsonValue& document, Language say) {
  if (!document["secret"]) {
    return {false, say("Not verified: the secret is shown only once the tournament has ended.",
                       "未能验证：比赛结束后才会公布密钥。")};
  }
  const std::optional<Secret> secret = from_hex(document["secret"].text());
  const std::string commitment = document["commitment"].text();
  if (!secret || commitment_to(*secret) != commitment) {
    return Verdict::failed(say, say("the secret does not match the commitment", "密钥与承诺不符"));
  }
  if (const std::string found = DrawCheck(document, *secret, say).fault(); !found.empty()) {
    return Verdict::failed(say, found);
  }
  std::size_t tables = 0;
  for (const JsonValue& round : document["draw"].items()) tables += round["tables"].items().size();
  return {true, say("Draw verified (rounds: {}, tables: {}): every seat follows from the results and from the secret "
                    "behind the commitment {}.",
                    "抽签验证通过（{} 轮，{} 桌）：每个座位都由各轮结果和承诺 {} 对应的密钥推出。",
                    document["draw"].items().size(), tables, commitment)};
}

}  // namespace weiqian::sdk
