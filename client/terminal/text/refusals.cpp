#include "client/terminal/text/refusals.hpp"

#include <array>

namespace weiqian::terminal {
namespace {

constexpr auto words_for_codes = std::to_array<Phrase>({
    {"bad_json", "The server could not read the request", "服务器读不懂这个请求"},
    {"bad_request", "The server could not accept that", "服务器未能接受这个请求"},
    {"unknown_type", "This server is too old for that", "服务器版本太旧，没有这个功能"},
    {"not_signed_in", "You are not signed in", "你还没有登录"},
    {"bad_token", "The server no longer knows this player. Use `weiqian login`, or `weiqian logout` to start afresh",
     "服务器已不认得这位玩家。请用 `weiqian login` 登录，或用 `weiqian logout` 重新开始"},
    {"bad_login", "That username and password do not match", "用户名或密码不对"},
    {"banned", "This player is banned from the server", "你已被管理员封禁"},
    {"username_taken", "That username is taken", "这个用户名已有人用了"},
    {"no_such_player", "There is no such player", "没有这位玩家"},
    {"no_such_tournament", "No tournament has that code", "没有这场比赛，请核对参赛码"},
    {"already_playing", "You are in a game already", "你还在另一局里"},
    {"not_at_table", "You are not at that table", "你不在这张桌上"},
    {"no_such_table", "There is no such table", "找不到这张桌"},
    {"table_full", "That table is full", "这张桌已满"},
    {"stale_turn", "The game has moved on", "这一手已经过去了"},
    {"not_your_turn", "It is not your turn", "还没轮到你"},
    {"not_allowed", "That cannot be done now", "现在不能这样做"},
    {"cooldown", "You left a ranked game, so you must wait to queue", "你刚中途退出了排位赛，暂时不能排队"},
    {"rate_limited", "That was too fast", "操作太快了"},
    {"unavailable", "The server cannot do that just now", "服务器暂时无法处理"},
});

constexpr auto words_for_reasons = std::to_array<Phrase>({
    {"not_json", "The request was not JSON", "请求的格式不对"},
    {"number_too_large", "A number is too large", "有个数字太大了"},
    {"too_deep", "The request nests too deeply", "请求嵌套得太深了"},

    {"not_an_object", "The request was not a JSON object", "请求的格式不对"},
    {"missing_field", "Something is missing", "少填了一项"},
    {"invalid_field", "A value is wrong", "有一项填得不对"},
    {"name_blank", "A name needs a character that can be seen", "名字里至少要有一个看得见的字"},
    {"name_too_long", "That name is too long", "名字太长了"},
    {"name_has_control", "That name holds a character that cannot be used", "名字里有不能使用的字符"},
    {"names_alike", "Two players have the same name", "有两位玩家重名了"},
    {"password_too_short", "A password needs 8 characters or more", "密码至少要 8 位"},
    {"password_too_long", "That password is too long", "密码太长了"},
    {"unknown_game", "This server does not have that game", "本服务器没有这个游戏"},
    {"unknown_ruleset", "This server does not have those rules", "本服务器没有这套规则"},
    {"mode_not_offered", "This game cannot be played that way", "这个游戏没有这种玩法"},
    {"wrong_seat_count", "This game is not for that number of players", "这个游戏不支持这个人数"},
    {"clock_out_of_range", "That clock is too short or too long", "这个时限太短或太长"},

    {"wrong_login", "That username and password do not match", "用户名或密码不对"},
    {"wrong_password", "That is not your password", "密码不对"},
    {"username_in_use", "That username is taken", "这个用户名已有人用了"},
    {"username_alike", "That username looks too much like one that is taken", "这个用户名和别人的太像了"},

    {"already_seated", "You are in a game already. Finish or leave it first", "你还在另一局里，请先玩完或离桌"},
    {"in_queue", "You are waiting in the queue", "你正在排队"},
    {"no_seat", "You are not at a table", "你不在任何一张桌上"},
    {"other_table", "You are not at that table", "你不在这张桌上"},
    {"left_game", "You have left this game", "你已退出这一局"},
    {"nothing_to_rematch", "A rematch is for those who played a game to its end", "玩完上一局的人才能再来一局"},
    {"unknown_code", "No table has that code", "没有哪张桌用这个邀请码"},
    {"unknown_table", "There is no such table", "找不到这张桌"},
    {"table_closed", "That table has just closed", "这张桌刚刚散了"},
    {"no_replay", "There is no replay of that game", "这一局没有回放"},
    {"seats_taken", "That table is full", "这张桌已坐满"},
    {"too_many_spectators", "That table has no room for more spectators", "这张桌观战的人已满"},

    {"already_signed_in", "You are signed in already", "你已经登录了"},
    {"already_registered", "You have an account already", "你已经有账号了"},
    {"no_account", "A guest has no password. Use `weiqian register`", "访客没有密码，请先 `weiqian register`"},
    {"door_closed", "No new players are being let in just now. With an account, use `weiqian login`",
     "现在暂停新玩家加入；已有账号的请用 `weiqian login`"},
    {"name_forbidden", "That name has a word in it that is not allowed here. Choose another",
     "名字里含有不允许使用的词，请换一个"},
    {"no_guests", "This server takes no guests. Use `weiqian login`", "本服务器不接待访客，请先 `weiqian login`"},
    {"in_tournament", "That must wait until you are no longer in a tournament",
     "你还在一场比赛里，要等比赛结束或退赛之后才行"},
    {"entry_closed", "That tournament takes no more entries", "这场比赛已截止报名"},
    {"invitation_only", "Only the organiser can enter you in that tournament", "这场比赛只能由主办方为你报名"},
    {"tournament_full", "That tournament is full", "这场比赛名额已满"},
    {"not_entered", "You are not in that tournament", "你没有报名这场比赛"},
    {"external_player", "Change that on the site that signed you in", "请回到你登录的网站修改"},
    {"not_in_queue", "You are no longer in the queue", "你已不在排队"},
    {"sandbox_only", "A script needs a server that runs with --sandbox", "只有以 --sandbox 启动的服务器才接受脚本"},
    {"seating_closed", "That game has already begun", "这张桌已经开局了"},
    {"not_host", "Only the host can do that", "只有桌主才能这样做"},
    {"no_such_seat", "That seat is free already", "这个座位已经空出来了"},
    {"own_seat", "To give up your own seat, leave the table", "要让出自己的座位，请直接离桌"},
    {"rematch_closed", "The rematch has begun without you", "新的一局已经开始，你没能赶上"},
    {"too_few_seats", "The game needs more players", "人还不够，开不了局"},
    {"already_ready", "You are ready already", "你已经就绪了"},
    {"already_started", "Play has already begun", "已经开局了"},
    {"not_started", "Play has not begun", "还没开局"},
    {"game_over", "The game is over", "对局已结束"},
    {"game_not_over", "That game is still in play", "这一局还没结束"},
    {"ranked_game", "This ranked game has no hints or auto", "这个游戏的排位赛不能用提示和托管"},
    {"stalled", "You were too slow, and stay on auto until this game ends", "你多次太慢，本局余下都由托管代玩"},
    {"not_watching", "You are not watching a table", "你没有在观战"},
    {"not_a_move", "This game has no such move", "这个游戏没有这种操作"},
    {"no_hints", "This game has no hints", "这个游戏没有提示"},

    {"too_many_messages", "That was too fast", "操作太快了"},
    {"too_many_emotes", "That is a lot of talk at once", "表情发得太快了"},
    {"too_many_renames", "You have changed your name too often", "改名太频繁了"},
    {"too_many_guests", "Too many new players have come from this network", "这个网络下的新玩家太多了"},
    {"too_many_logins", "Too many passwords have been tried", "密码试得太多了"},
    {"too_many_codes", "Too many wrong codes have been tried", "邀请码输错太多次了"},
    {"over_quota", "Too much has been asked from your network", "你所在的网络请求过多"},

    {"database_away", "The server cannot reach its database", "服务器暂时连不上数据库"},
    {"storage_full", "The server's disk is full", "服务器的存储空间满了"},
    {"storage_failed", "The server has trouble with its database", "服务器的数据库出了故障"},
    {"jwks_away", "Your sign-in cannot be checked just now", "暂时无法验证你的登录"},
    {"server_busy", "The server is busy", "服务器正忙"},
    {"server_full", "The server has no table free", "服务器暂时没有空桌"},
    {"table_moving", "That table is being moved, and will be back shortly", "这张桌正在迁移，马上就好"},
    {"replay_unreadable", "This server cannot show that game", "本服务器无法回放这一局"},
});

}  // namespace

const std::span<const Phrase> code_phrases = words_for_codes;
const std::span<const Phrase> reason_phrases = words_for_reasons;

std::string refusal_text(Language say, const JsonValue& error, std::span<const Phrase> game_reasons) {
  const std::string code = error["code"].text();
  const std::string reason = error["reason"].text();
  const std::string for_reason = look_up(game_reasons, say, reason, look_up(reason_phrases, say, reason, ""));
  const std::string for_code = look_up(code_phrases, say, code, say("Refused", "请求被拒绝"));
  std::string text = for_reason.empty() ? for_code : for_reason;

  // The server's sentence names the card, the range or the choices; and it alone explains a reason from elsewhere.
  const bool says_more = code == "bad_request" || (for_reason.empty() && (!reason.empty() || code == "not_allowed"));
  if (says_more && !say.chinese && error["message"]) text += fmt::format(" ({})", error["message"].text());
  if (say.chinese && reason.ends_with("_field") && error["field"]) text += fmt::format("（{}）", error["field"].text());
  if (const auto wait = error["retry_in_ms"].duration()) {
    text += say(" (try again in {})", "（请等 {} 再试）", clock_text(*wait));
  }
  return text;
}

std::string refusal_text(Language say, const Refusal& refusal, std::span<const Phrase> game_reasons) {
  const JsonValue error = sdk::request("error").with("code", name_of(refusal.code())).with("reason", refusal.reason());
  return refusal_text(say, error.with("message", refusal.what()), game_reasons);
}

ExitStatus status_after(const JsonValue& error) {
  const std::string reason = error["reason"].text();
  return reason == "unknown_game" || reason == "wrong_seat_count" ? ExitStatus::usage : ExitStatus::failure;
}

}  // namespace weiqian::terminal
