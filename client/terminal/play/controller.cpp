#include "client/terminal/play/controller.hpp"

#include <algorithm>

#include "client/terminal/game/choices.hpp"
#include "client/terminal/text/refusals.hpp"

namespace weiqian::terminal {

constexpr Duration idle_interval{1'000};
constexpr Duration pause_after_refusal{1'000};

Controller::Controller(PlayOptions options, Scene scene, std::function<std::string()> new_entropy)
    : options_(std::move(options)),
      scene_(std::move(scene)),
      new_entropy_(std::move(new_entropy)),
      due_(options_.entry) {
  scene_.automatic = options_.automatic;
  scene_.game = options_.entry["game"].text();
}

void Controller::advance(Time now) {
  advanced_at_ = now;
  if (!scene_.in_step || !requests_.is_idle() || now < not_before_ || has_quit_) return;
  if (scene_.activity == Activity::entering) {
    requests_.send(due_);
  } else if (tournament_.advance()) {
    return;
  } else if (scene_.activity == Activity::unfinished && scene_.automatic) {
    obey({verb::resume});
  } else if (scene_.activity == Activity::unmatched && scene_.automatic && scene_.alert.empty()) {
    obey({verb::wait});
  } else if (scene_.at_table()) {
    table_->advance(options_.seats, now);
  }
}

Time Controller::wake_time() const {
  const Time pause_ends = std::max(not_before_, table_ ? table_->next_automatic_move() : Time());
  return advanced_at_ < pause_ends ? pause_ends : advanced_at_ + idle_interval;
}

bool Controller::is_settled() const {
  return scene_.in_step && requests_.is_idle() && !(scene_.at_table() && table_->needs_overview());
}

bool Controller::awaits_command() const {
  if (!is_settled()) return false;
  if (scene_.between_games()) return scene_.tournament->is_done();
  if (scene_.activity == Activity::unfinished) return !scene_.automatic;
  if (scene_.activity == Activity::unmatched) return !scene_.automatic || !scene_.alert.empty();
  if (scene_.activity == Activity::too_late) return true;
  if (scene_.hosts_open_table()) return !scene_.automatic && !options_.seats && scene_.table->me()->ready;
  return scene_.at_table() && (scene_.move_is_due() || table_->is_done());
}

void Controller::obey(const Command& command) {
  if (!is_on_offer(scene_, command.verb)) return;
  scene_.alert = {};
  scene_.dialog = Dialog::none;
  if (command.verb == verb::show_emotes) {
    scene_.dialog = Dialog::emotes;
  } else if (command.verb == verb::ask_to_leave) {
    scene_.dialog = Dialog::leaving;
  } else if (command.verb == verb::ask_whom_to_kick) {
    scene_.dialog = Dialog::kicking;
  } else if (command.verb == verb::wait || command.verb == verb::again) {
    scene_.log.clear();
    scene_.follows_tournament = false;
    if (options_.entry.type() != "queue") options_.entry = sdk::request("queue");
    enter(options_.entry = options_.entry.with("game", scene_.game));
  } else if (command.verb == verb::bots) {
    scene_.log.clear();
    const JsonValue solo = sdk::request("create").with("mode", "solo").with("game", scene_.game);
    enter(options_.seats ? solo.with("bots", *options_.seats - 1) : solo);
  } else if (command.verb == verb::resume) {
    enter(sdk::request("resume").with("table", unfinished_table_));
  } else if (command.verb == verb::watch && scene_.in_tournament()) {
    tournament_.watch();
  } else if (command.verb == verb::leave && scene_.in_tournament()) {
    requests_.send(sdk::request("leave_tournament"));
  } else if (command.verb == verb::watch) {
    enter(sdk::request("watch").with("table", missed_table_));
  } else if (command.verb == verb::rejoin) {
    enter(sdk::request("join").with("code", scene_.table->code));
  } else if (command.verb == verb::accept) {
    if (!requests_.awaits("rematch")) requests_.send(sdk::request("rematch").with("table", scene_.offers.back().table));
  } else if (command.verb == verb::leave) {
    requests_.send(sdk::request("leave").with("table", scene_.at_table() ? scene_.table->id : unfinished_table_));
  } else if (command.verb == verb::quit) {
    has_quit_ = true;
  } else if (command.verb != verb::dismiss) {
    try {
      table_->obey(command);
    } catch (const BadCommand& fault) {
      scene_.warn(fault.what());
    }
  }
}

void Controller::enter(const JsonValue& entry) {
  due_ = entry;
  scene_.activity = Activity::entering;
  scene_.deadline.reset();
}

void Controller::hear(const sdk::ClientEvent& event, Time now) {
  if (const auto* received = std::get_if<sdk::Received>(&event)) {
    on_message(*received, now);
    return tournament_.narrate(now);
  }
  if (const auto* ended = std::get_if<sdk::Ended>(&event))
    throw Failure(ending_text(scene_.say, *ended, scene_.server));
  const bool was_up = scene_.outage.empty();
  scene_.outage = {interruption_text(scene_.say, std::get<sdk::Interrupted>(event)), Style::alert};
  if (was_up) scene_.unprinted.push_back(scene_.outage);
  scene_.in_step = false;
  requests_ = {};
  if (table_) table_->link_lost();
}

void Controller::on_message(const sdk::Received& received, Time now) {
  const JsonValue& message = received.message;
  const std::string type = message.type();
  requests_.answered(received.answers);
  const bool is_other_table = !scene_.table || scene_.table->id != message["table"].text();
  if (type == "table" && (is_other_table || received.answers == "join" || !missed_table_.empty())) sit_down();
  if (type == "table") scene_.activity = Activity::at_table;
  const bool is_seat = type == "table" && !message["you"].items().empty();
  if (is_seat && message["tournament"]) follow_tournament(message["tournament"].text());
  // An offer that is taken up is not withdrawn.
  if (type == "table" && received.answers == "rematch") scene_.offers.clear();

  if (type == "welcome") {
    on_welcome(received);
  } else if (type == "error") {
    on_refusal(received, now);
  } else if (type == "tournament") {
    tournament_.hear(message, now);
    if (received.answers == "enter_tournament" && scene_.activity == Activity::entering) on_entered();
  } else if (type == "ok" && received.answers == "leave_tournament") {
    scene_.tournament->you.status = "withdrawn";
    scene_.activity = Activity::entered;
    has_quit_ = true;
  } else if (type == "ok" && received.answers == "leave") {
    unfinished_table_.clear();
    if (scene_.activity == Activity::unfinished) return enter(options_.entry);
    has_quit_ = true;
    if (!scene_.table->is_done()) scene_.activity = Activity::entering;
  } else if (type == "queued") {
    scene_.activity = Activity::queued;
    scene_.waiting = message["waiting"].number();
    scene_.set_deadline(message["starts_in_ms"], now);
    scene_.unprinted.push_back(status_line(scene_, now));
  } else if (type == "no_match") {
    scene_.activity = Activity::unmatched;
    scene_.deadline.reset();
    scene_.tell(scene_.say("Nobody else came.", "没有等到别的玩家。"));
  } else if (type == "rematch_offered" || type == "rematch_withdrawn") {
    on_offer(message);
  } else if (type == "notice") {
    const Line line{scene_.say("Notice: {}", "公告：{}", message["text"].text()), Style::alert};
    message["pinned"].flag() ? scene_.unprinted.push_back(scene_.notice = line) : scene_.tell(line);
  } else if (type == "notice_withdrawn") {
    scene_.notice = {};
  } else if (scene_.at_table() || (table_ && type == "resumed")) {
    table_->hear(received, now);
  }
}

/// The player's tournament has said how it stands. It comes first, unless they asked for some other game by name.
void Controller::on_entered() {
  const TournamentState& tournament = *scene_.tournament;
  if (options_.entry.type() == "queue" && tournament.is_in_running()) scene_.queue_put_off = true;
  if (options_.entry.type() == "enter_tournament" || scene_.queue_put_off) follow_tournament(tournament.id);
  if (!tournament.you.table.empty() && (unfinished_table_.empty() || unfinished_table_ == tournament.you.table)) {
    enter(sdk::request("resume").with("table", tournament.you.table));
  } else if (!unfinished_table_.empty()) {
    scene_.activity = Activity::unfinished;
  } else if (scene_.follows_tournament) {
    scene_.activity = Activity::entered;
    scene_.game = tournament.game;
  } else {
    enter(options_.entry);
  }
}

void Controller::follow_tournament(const std::string& id) {
  scene_.follows_tournament = true;
  options_.entry = sdk::return_to_tournament(id);
}

void Controller::on_offer(const JsonValue& news) {
  const std::string table = news["table"].text();
  const bool stood = std::erase_if(scene_.offers, [&](const RematchOffer& offer) { return offer.table == table; }) > 0;
  if (news.type() == "rematch_offered") {
    scene_.offers.push_back({table, news["name"].text()});
    if (!stood) scene_.unprinted.push_back(offer_line(scene_.offers.back(), scene_.say));
  } else if (stood) {
    scene_.unprinted.emplace_back(scene_.say("That rematch is no longer on offer.", "再来一局的邀请已失效。"));
  }
}

void Controller::offer_to_watch(const std::string& table, const std::string& cause) {
  missed_table_ = table;
  scene_.activity = Activity::too_late;
  scene_.deadline.reset();
  scene_.log.clear();
  scene_.warn(cause);
  scene_.tell({scene_.say("To look on: weiqian watch {}", "观战：weiqian watch {}", table), Style::faint});
}

void Controller::sit_down() {
  if (scene_.at_table() || !missed_table_.empty()) scene_.log.clear();
  missed_table_.clear();
  scene_.departure.clear();
  if (!scene_.table) scene_.table = std::make_unique<TableModel>(scene_.say, scene_.full_screen);
  scene_.dialog = Dialog::none;
  scene_.bots_to_add = 0;
  scene_.epilogue.clear();
  scene_.alert = {};
  table_.emplace(scene_, requests_, new_entropy_());
}

void Controller::on_welcome(const sdk::Received& received) {
  const JsonValue& welcome = received.message;
  const bool first = !std::exchange(signed_in_before_, true);
  scene_.player = welcome["player"]["name"].text();
  scene_.catalog = Catalog::of(welcome);
  scene_.usual_move_time = welcome["server"]["limits"]["idle_timeout_ms"].duration().value_or(Duration());
  // Those that still stand come again.
  scene_.offers.clear();
  scene_.notice = {};
  if (first && scene_.game.empty() && options_.entry["ruleset"]) {
    scene_.game = game_with_ruleset(scene_.catalog, options_.entry["ruleset"].text());
    if (!scene_.game.empty()) due_ = options_.entry = options_.entry.with("game", scene_.game);
  }
  if (first && !options_.mode().empty()) {
    scene_.catalog.check(scene_.say, scene_.game, options_.mode(), options_.seats_wanted());
  }
  if (scene_.game.empty()) scene_.game = scene_.catalog.find("")["id"].text();
  if (first) scene_.unprinted.emplace_back(scene_.say("Signed in as {}.", "已登录：{}。", scene_.player));
  if (!std::exchange(scene_.outage, {}).empty() && !first) {
    scene_.tell({scene_.say("Reconnected.", "已重新连上。"), Style::good});
  }

  scene_.in_step = !received.rejoining;
  if (received.rejoining) return;
  unfinished_table_ = welcome["table"].text();
  const std::string tournament = welcome["tournament"].text();
  if (first && (options_.entry.type() == "enter_tournament" || !tournament.empty())) {
    if (options_.entry.type() != "enter_tournament") enter(sdk::return_to_tournament(tournament));
  } else if (unfinished_table_.empty()) {
    // A queue ticket went with the old connection.
    if (scene_.activity == Activity::queued || scene_.activity == Activity::unfinished) enter(options_.entry);
  } else if (first || scene_.activity == Activity::unfinished) {
    scene_.activity = Activity::unfinished;
  } else {
    enter(sdk::request("resume").with("table", unfinished_table_));
  }
}

void Controller::on_refusal(const sdk::Received& refusal, Time now) {
  const std::string& request = refusal.answers;
  if (request == "hello") {
    return scene_.tell({scene_.say("The server has forgotten you, so you start as a new guest.",
                                   "服务器已不认得你，将以新访客的身份开始。"),
                        Style::alert});
  }
  const std::string code = refusal.message["code"].text();
  const std::string text = refusal_text(scene_.say, refusal.message, module_for(scene_.game).refusals);
  const bool transient = sdk::is_transient(refusal.message);
  not_before_ = now + refusal.message["retry_in_ms"].duration().value_or(pause_after_refusal);
  if (code == "cooldown" || code == "stale_turn" || code == "not_your_turn") not_before_ = now;
  const bool wanted_seat = request == "join" || request == "rematch";
  scene_.in_step = scene_.in_step || request == "resume" || request == "watch" || wanted_seat;

  if (wanted_seat && refusal.message["table"] && code != "already_playing") {
    not_before_ = now;
    offer_to_watch(refusal.message["table"].text(), text);
  } else if (request == "enter_tournament" && !transient) {
    throw Failure(text);
  } else if (scene_.at_table() && refusal.question["table"] && !scene_.shows(refusal.question["table"].text())) {
    // Either the player has moved on to another table since asking, or they could not.
    if (request == "rematch" || (request == "watch" && !scene_.is_playing())) scene_.warn(text);
  } else if (scene_.at_table()) {
    if (!table_->absorb(refusal)) scene_.warn(text);
  } else if (request == "queue" && refusal.message["table"]) {
    // The ticket of a link that was lost won a seat at the last moment.
    enter(sdk::request("resume").with("table", refusal.message["table"]));
  } else if (request == "resume" || (request == "leave" && scene_.activity == Activity::unfinished && !transient)) {
    unfinished_table_.clear();
    enter(options_.entry);
  } else if (request == "overview" || request == "rules" || request == "history" || request == "replay" ||
             request == "stats") {
    return;  // It was about the last table.
  } else if (scene_.activity == Activity::entering && !transient && code != "cooldown") {
    // In English the server's own sentence lists them.
    const auto choices = choices_for(scene_.catalog, scene_.game, refusal.message["field"].text());
    const bool lists = scene_.say.chinese && !choices.empty();
    throw Failure(lists ? text + "，可选：" + name_list(scene_.say, choices) : text, status_after(refusal.message));
  } else {
    if (code == "cooldown") scene_.activity = Activity::unmatched;
    scene_.warn(text);
  }
}

}  // namespace weiqian::terminal
