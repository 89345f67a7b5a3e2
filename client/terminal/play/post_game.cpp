#include "client/terminal/play/post_game.hpp"

#include <algorithm>

#include "client/terminal/text/refusals.hpp"

namespace weiqian::terminal {

constexpr Duration record_poll_interval{5'000};
constexpr Duration record_patience{300'000};
constexpr Duration replay_patience{30'000};

void PostGame::begin() {
  const TableModel& table = *scene_.table;
  if (!table.is_done() || step_ > Step::replay) return;
  scene_.deadline.reset();
  scene_.dialog = Dialog::none;
  // A tournament's games are not in the totals.
  step_ = table.me() != nullptr && !table.seating_open && table.tournament.empty() ? Step::record : Step::done;
  waiting_since_.reset();
  // In a tournament, the status line goes on to say what comes next.
  if (!table.result && scene_.in_tournament()) return scene_.conclude(departure_line(scene_));
  if (!table.result) return scene_.unprinted.push_back(status_line(scene_, {}));
  const sdk::Verdict verdict = table.verifier->verdict(scene_.say);
  scene_.found_cheating = scene_.found_cheating || !verdict.sound;
  scene_.conclude({verdict.text, verdict.sound ? Style::good : Style::red});
}

void PostGame::begin_from_replay() { step_ = std::max(step_, Step::replay); }

bool PostGame::hear(const sdk::Received& reply) {
  const JsonValue& message = reply.message;
  const std::string type = message.type();
  const auto is_this_table = [&](const JsonValue& about) { return about["table"].text() == scene_.table->id; };
  const bool stored = (type == "recorded" && is_this_table(message)) ||
                      (type == "history" && std::ranges::any_of(message["entries"].items(), is_this_table));
  if (stored && step_ == Step::record) {
    step_ = Step::totals;
  } else if (type == "stats" && step_ == Step::totals) {
    const std::string aside = scene_.table->ranked ? "" : scene_.say(" (online games only)", "（只计在线对局）");
    finish(Line(totals_text(scene_.say, scene_.game_name(), message), Style::strong).add(aside, Style::faint));
  } else if (type == "error" && reply.answers == "stats") {
    finish({refusal_text(scene_.say, message), Style::alert});
  } else if (type == "replay" && step_ == Step::replay) {
    scene_.table->finish_from(message);
    if (scene_.table->result) append(scene_.unprinted, scene_.table->result_lines());
    begin();
    if (step_ == Step::record) step_ = Step::totals;
  }
  return reply.answers == "history" || reply.answers == "replay" || reply.answers == "stats";
}

void PostGame::advance(Time now) {
  if (step_ == Step::done) return;
  if (step_ == Step::totals) return requests_.send(sdk::request("stats").with("game", scene_.table->game));
  if (!waiting_since_) {
    waiting_since_ = now;
    next_poll_ = step_ == Step::replay ? now : now + record_poll_interval;
  }
  if (step_ == Step::replay && now > *waiting_since_ + replay_patience) {
    throw Failure(scene_.say("The server no longer has this game.", "服务器上已经没有这一局了。"));
  }
  if (now > *waiting_since_ + record_patience) {
    finish({scene_.say("The server has not stored this result yet.", "服务器还没有存下这个结果。"), Style::alert});
  } else if (now >= next_poll_) {
    // `recorded` is said once, and may have been said while the link was down.
    next_poll_ = now + record_poll_interval;
    requests_.send(step_ == Step::replay ? scene_.table->request("replay") : sdk::request("history").with("limit", 5));
  }
}

void PostGame::finish(const Line& line) {
  scene_.conclude(line);
  step_ = Step::done;
}

}  // namespace weiqian::terminal
