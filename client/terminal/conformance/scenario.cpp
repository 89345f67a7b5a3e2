#include "client/terminal/conformance/scenario.hpp"

#include "client/terminal/conformance/trial.hpp"
#include "protocol/fairness/fair_stream.hpp"

namespace weiqian::terminal::conformance {
namespace {

using Channel = Link::Channel;

constexpr Duration outage_time{1'500};
constexpr Duration refusal_time{500};
/// The `id` of the requests that the link makes in the client's name.
constexpr std::string_view own_id = "conformance";

JsonValue reply_to(const JsonValue& request, const JsonValue& reply) {
  return request["id"] ? reply.with("re", request["id"]) : reply;
}

JsonValue add_novelties(Trial& /*trial*/, Channel& channel, const JsonValue& message) {
  const JsonValue novelty = JsonValue().with("colour", "red").with("sizes", std::vector<std::string>{"small"});
  if (message.type() == "queued") channel.to_client(sdk::request("weather").with("novelty", novelty));
  const JsonValue more = message.with("novelty", novelty);
  return message["state"] ? more.with("state", message["state"].with("novelty", novelty)) : more;
}

/// An emote is a real event that changes nothing, so under another name it takes a `seq` as a new kind would.
void emote_first(Trial& /*trial*/, Channel& channel, const JsonValue& move) {
  channel.to_server(sdk::request("emote").with("emote", "wow"));
  channel.to_server(move);
}

JsonValue disguise_emote(Trial& /*trial*/, Channel& /*channel*/, const JsonValue& message) {
  return message.type() == "emoted" ? message.with("type", "confetti").without("emote") : message;
}

JsonValue expect_no_gap(Trial& trial, Channel& /*channel*/, const JsonValue& request) {
  if (request.type() == "resume" && trial.has_struck()) {
    trial.fail(trial.say("It sent `resume`, though it had missed nothing.", "它什么也没漏掉，却发了 `resume`。"));
  }
  return request;
}

JsonValue cut_in_queue(Trial& trial, Channel& channel, const JsonValue& message) {
  if (message.type() != "queued" || trial.has_struck()) return message;
  trial.note_strike();
  channel.to_client(message);
  channel.close();
  return {};
}

void lose_move(Trial& /*trial*/, Channel& channel, const JsonValue& /*move*/) { channel.close(); }

void lose_answer(Trial& /*trial*/, Channel& channel, const JsonValue& move) {
  channel.to_server(move);
  channel.close();
}

void begin_outage(Trial& trial, Channel& channel, const JsonValue& /*move*/) {
  channel.close();
  trial.turn_away_for(outage_time);
}

void restart_server(Trial& trial, Channel& /*channel*/, const JsonValue& /*move*/) { trial.restart_server(); }

JsonValue moved_message(const Trial& trial) {
  return sdk::request("moved").with("url", trial.other_url()).with("table", trial.table());
}

void move_table(Trial& trial, Channel& channel, const JsonValue& /*move*/) { channel.to_client(moved_message(trial)); }

JsonValue redirect(Trial& trial, Channel& channel, const JsonValue& request) {
  if (!trial.has_struck() || channel.node != 0 || request.type() == "hello" || request.type() == "ping") return request;
  if (trial.count_repeat() > 5) trial.fail(trial.say("It kept to its first address.", "它一直留在原来的地址。"));
  channel.to_client(reply_to(request, moved_message(trial)));
  return {};
}

JsonValue silence_old_node(Trial& trial, Channel& channel, const JsonValue& message) {
  return trial.has_struck() && channel.node == 0 && sdk::is_event(message) ? JsonValue() : message;
}

void refuse(Trial& /*trial*/, Channel& channel, const JsonValue& move) {
  const JsonValue error = sdk::request("error").with("code", "unavailable").with("reason", "server_busy");
  channel.to_client(
      reply_to(move, error.with("message", "the server is busy").with("retry_in_ms", refusal_time.count())));
}

JsonValue refuse_for_a_while(Trial& trial, Channel& channel, const JsonValue& request) {
  if (!trial.has_struck() || !is_move(request) || trial.since_strike() > refusal_time * 9 / 10) return request;
  if (trial.count_repeat() > 2) trial.fail(trial.say("It tried again and again at once.", "它不等待，立刻反复重试。"));
  trial.note_strike();
  refuse(trial, channel, request);
  return {};
}

/// Waiting for a real clock would take long, and the events differ only in their `reason`.
void forfeit(Trial& trial, Channel& channel, const JsonValue& move) {
  trial.late_move = move;
  trial.conduct = Conduct::sits_still;
  channel.to_server(sdk::request("leave").with("id", own_id));
}

JsonValue as_timeout(Trial& trial, Channel& channel, const JsonValue& message) {
  if (message["re"].text() != own_id) return message.type() == "left" ? message.with("reason", "idle") : message;
  channel.to_server(trial.late_move);
  return {};
}

JsonValue cut_before_told(Trial& trial, Channel& channel, const JsonValue& message) {
  if (message.type() != "left" || trial.count_repeat() > 1) return as_timeout(trial, channel, message);
  channel.close();
  return {};
}

JsonValue have_one_leave(Trial& trial, Channel& /*channel*/, const JsonValue& message) {
  if (message.type() == "welcome") trial.first_conduct = Conduct::leaves_before_the_start;
  return message;
}

void replace(Trial& /*trial*/, Channel& channel, const JsonValue& /*move*/) { channel.close(CloseCode::replaced); }

/// Another secret, with its own commitment: only drawing the luck again shows that the game did not come from it.
JsonValue forge(Trial& /*trial*/, Channel& /*channel*/, const JsonValue& message) {
  const Secret secret = sha256("forged");
  JsonValue forged = message["commitment"] ? message.with("commitment", commitment_to(secret)) : message;
  if (message["secret"]) forged = forged.with("secret", to_hex(secret));
  return message["result"] ? forged.with("result", message["result"].with("secret", to_hex(secret))) : forged;
}

JsonValue expect_entropy(Trial& trial, Channel& /*channel*/, const JsonValue& request) {
  if (request.type() == "ready" && request["entropy"].text().empty()) {
    trial.fail(trial.say("Its `ready` had no `entropy`.", "它的 `ready` 没有带 `entropy`。"));
  }
  return request;
}

const Text resume_advice{"Connect again, say `hello` with the token, `resume`, and make the move that is then due.",
                         "请重新连接，带令牌发 `hello`，再发 `resume`，然后走此时该走的一步。"};
const Text forfeit_advice{"The game is finished for you once your own seat has `left`. No `game_over` will come.",
                          "你的座位一旦是 `left`，这一局对你就结束了，不会再有 `game_over`。"};

const std::vector<Scenario> all_scenarios{
    {.name = "plain",
     .happens = {"a whole game, with nothing amiss", "完整的一局，一切正常"},
     .advice = {"Say `hello`, `queue`, send `ready`, move when it is your turn, and exit with 0 at `game_over`.",
                "请依次发 `hello`、`queue`、`ready`，轮到你时行动，收到 `game_over` 后以 0 退出。"},
     .played_out = true},
    {.name = "unknown-fields",
     .happens = {"messages have new fields, and one has a new type", "消息多了新字段，还有一条新类型的消息"},
     .advice = {"Skip fields and messages that you don't know.", "请跳过不认识的字段和消息。"},
     .alter_message = add_novelties},
    {.name = "unknown-event",
     .happens = {"the table has an event of a new type", "桌上出现一种新事件"},
     .advice = {"Skip an event that you don't know, but count its `seq`.", "请跳过不认识的事件，但要计入它的 `seq`。"},
     .strike = emote_first,
     .alter_request = expect_no_gap,
     .alter_message = disguise_emote},
    {.name = "cut-in-queue",
     .happens = {"the link breaks in the queue", "排队时连接断开"},
     .advice = {"A ticket goes with its connection: connect and `queue` again.",
                "排队随连接失效：请重新连接，再发 `queue`。"},
     .alter_message = cut_in_queue},
    {.name = "move-lost",
     .happens = {"the link breaks with a move on its way", "一步操作还在路上，连接就断了"},
     .advice = resume_advice,
     .strike = lose_move},
    {.name = "answer-lost",
     .happens = {"the link breaks before a move's answer comes", "一步操作已送达，回应还没到，连接就断了"},
     .advice = {"After `resume`, go by the state. A repeat gets `stale_turn` or `not_your_turn`, which is no failure.",
                "`resume` 之后请以状态为准。重发会得到 `stale_turn` 或 `not_your_turn`，这不算失败。"},
     .strike = lose_answer},
    {.name = "outage",
     .happens = {"no connection is taken for 1.5 s", "有 1.5 秒连不上"},
     .advice = {"Keep trying, with a wait that grows after each failure.", "请不断重试，每失败一次就多等一会儿。"},
     .strike = begin_outage},
    {.name = "restart",
     .happens = {"the server restarts, so the table has a new `epoch`", "服务器重启，这张桌换了 `epoch`"},
     .advice = {"Come back after close code 1001, and take `epoch` and `seq` from the snapshot that answers `resume`.",
                "关闭码 1001 之后请重连，并以回应 `resume` 的快照里的 `epoch` 和 `seq` 为准。"},
     .strike = restart_server},
    {.name = "moved",
     .happens = {"the table moves to another node", "这张桌迁到了另一个节点"},
     .advice = {"Connect to the `url` in `moved`, say `hello` and `resume`.",
                "请连接 `moved` 里的 `url`，再发 `hello` 和 `resume`。"},
     .strike = move_table,
     .alter_request = redirect,
     .alter_message = silence_old_node},
    {.name = "refusal",
     .happens = {"a move is refused as `unavailable`", "一步操作被以 `unavailable` 拒绝"},
     .advice = {"Wait for `retry_in_ms`, and send the move again.", "请等 `retry_in_ms` 那么久，再发一次。"},
     .strike = refuse,
     .alter_request = refuse_for_a_while},
    {.name = "early-leaver",
     .happens = {"a third player leaves before the start", "第三位玩家在开局前离桌"},
     .advice = {"A seat that has left keeps its number and its entropy, and still has luck drawn for it at the start.",
                "离桌的座位仍保留编号和随机数，开局时也照样为它抽取。"},
     .seats = 3,
     .alter_message = have_one_leave},
    {.name = "forfeit",
     .happens = {"its time runs out, and the others play on", "它超时判负，其余的人继续"},
     .advice = forfeit_advice,
     .seats = 3,
     .strike = forfeit,
     .alter_message = as_timeout},
    {.name = "forfeit-away",
     .happens = {"it forfeits while its link is down", "它在掉线期间被判负"},
     .advice =
         {"If `welcome.table` is null, `resume` your old table: a snapshot in which your seat has `left` is the end.",
          "`welcome.table` 为空时，请 `resume` 原来的桌；快照里你的座位是 `left`，这一局就结束了。"},
     .seats = 3,
     .strike = forfeit,
     .alter_message = cut_before_told},
    {.name = "replaced",
     .happens = {"its player connects from elsewhere", "这位玩家在别处连接了"},
     .advice = {"Never come back after close code 4001, or two devices will throw each other out for ever.",
                "关闭码 4001 之后不要重连，否则两台设备会没完没了地互相挤下线。"},
     .ending = Ending::stays_away,
     .strike = replace},
    {.name = "forged",
     .happens = {"the luck does not follow from the secret", "骰子或牌与密钥不符"},
     .advice = {"Send entropy with `ready`. At the end draw the luck again from the secret, and fail if it differs.",
                "请在 `ready` 里带上随机数；结束时用密钥重新抽取，不一致就以失败退出。"},
     .ending = Ending::exits_with_failure,
     .alter_request = expect_entropy,
     .alter_message = forge},
};

}  // namespace

std::span<const Scenario> scenarios() { return all_scenarios; }

}  // namespace weiqian::terminal::conformance
