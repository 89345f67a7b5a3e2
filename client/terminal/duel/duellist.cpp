#include "client/terminal/duel/duellist.hpp"

#include "client/terminal/game/game_module.hpp"
#include "client/terminal/text/refusals.hpp"
#include "protocol/json/values.hpp"
#include "sdk/cpp/client.hpp"

namespace weiqian::terminal {

Duellist::Duellist(std::string command, Duration move_time, Language say)
    : command_(std::move(command)), move_time_(move_time), say_(say) {
  if (command_ != built_in) process_ = std::make_unique<Process>(Process::Launch{.words = {"sh", "-c", command_}});
}

void Duellist::move(games::Playthrough& play, Seat seat) {
  const JsonValue request = process_ ? ask(play, seat) : JsonValue(play.match().bot_move(seat).work_out());
  try {
    play.play(SeatSet::only(seat), request.json());
  } catch (const Refusal& refusal) {
    const std::string cause = refusal_text(say_, refusal, module_for(play.setup().rules->game().id()).refusals);
    throw Failure(say_("`{}` made a move that the rules refuse. {}: {}", "`{}` 走了规则不允许的一步。{}：{}", command_,
                       cause, clip(request.dump(), 200).text()));
  }
}

JsonValue Duellist::ask(const games::Playthrough& play, Seat seat) {
  const Json turn{{"type", "turn"},
                  {"seat", seat},
                  {"ruleset", play.setup().rules->id()},
                  {"options", Json::parse(play.setup().options)},
                  {"state", play.match().state({SeatSet::only(seat)})}};
  const sdk::Time deadline = sdk::now() + move_time_;
  const std::optional<std::string> line = process_->ask(turn.dump(), deadline);
  if (!line && sdk::now() >= deadline) {
    throw Failure(say_("`{}` did not answer in time. Does it flush its output after each line?",
                       "`{}` 没有按时回答。它每写一行都刷新输出了吗？", command_));
  }
  if (!line) throw Failure(say_("`{}` stopped without answering.", "`{}` 没有回答就停了。", command_));
  JsonValue request = JsonValue::parse(*line);
  if (!request) {
    throw Failure(say_("`{}` answered with something that is not JSON: {}", "`{}` 的回答不是 JSON：{}", command_,
                       clip(*line, 200).text()));
  }
  if (request.type().empty()) {
    throw Failure(say_("`{}` answered with JSON that has no `type`, such as \"arrange\": {}",
                       "`{}` 回答的 JSON 缺少 `type`（例如 \"arrange\"）：{}", command_, clip(*line, 200).text()));
  }
  return request;
}

}  // namespace weiqian::terminal
