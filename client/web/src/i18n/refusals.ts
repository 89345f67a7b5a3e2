// The words for every `code` and shared `reason` of the protocol. A game's own are in its folder's refusals.ts.

import type { Refusal, Text } from "@weiqian/sdk";

const both = (en: string, zh: string): Text => ({ en, zh });

const outOfDate = both("The server did not understand. Please reload the page.", "服务器没看懂这个请求，请刷新页面。");
const noSuchTable = both("That table is no longer there.", "这一桌已经不在了。");
const tableFull = both("That table is full.", "这一桌已坐满。");
const notAtTable = both("You are no longer at that table.", "你已不在这一桌。");
const badLogin = both("That username and password do not match.", "用户名或密码不对。");
const usernameTaken = both("That username is taken.", "这个用户名已有人使用。");
const alreadyPlaying = both("You are in a game already. Finish or leave it first.", "你已在一局之中，请先玩完或离桌。");
const tooFast = both("That was too fast.", "操作太快了。");
const busy = both("The server is busy.", "服务器正忙。");

export const codeWords: Record<Refusal["code"], Text> = {
  offline: both("The server cannot be reached. Check your connection.", "连不上服务器，请检查网络。"),
  bad_json: outOfDate,
  unknown_type: outOfDate,
  bad_request: both("The server could not accept that.", "服务器未能接受这个请求。"),
  not_signed_in: both("Please sign in first.", "请先登录。"),
  bad_token: both("You have been signed out.", "登录已失效。"),
  bad_login: badLogin,
  banned: both("This player has been barred from the server.", "该玩家已被本服务器封禁。"),
  username_taken: usernameTaken,
  no_such_player: both("There is no such player.", "没有这位玩家。"),
  already_playing: alreadyPlaying,
  not_at_table: notAtTable,
  no_such_table: noSuchTable,
  no_such_tournament: both("There is no such tournament. Check the code.", "找不到这场比赛，请核对参赛码。"),
  table_full: tableFull,
  stale_turn: both("The game has moved on.", "这一步已经过去了。"),
  not_your_turn: both("It is not your turn.", "还没轮到你。"),
  not_allowed: both("That cannot be done now.", "现在不能这样做。"),
  cooldown: both(
    "You left a ranked game, so there is a wait before the next.",
    "你中途退出了排位局，需稍等才能再匹配。",
  ),
  rate_limited: tooFast,
  unavailable: busy,
};

export const reasonWords: Record<string, Text> = {
  not_json: outOfDate,
  number_too_large: outOfDate,
  too_deep: outOfDate,
  not_an_object: outOfDate,
  missing_field: both("Something has not been filled in.", "还有一项没有填。"),
  invalid_field: both("Something is not filled in correctly.", "有一项填得不对。"),
  name_blank: both("A name needs a character that can be seen.", "名字里至少要有一个看得见的字。"),
  name_too_long: both("That name is too long.", "名字太长了。"),
  name_has_control: both("That name holds a character that cannot be used.", "名字里有不能使用的字符。"),
  names_alike: both("Two players have the same name. Please change one.", "有两位玩家重名了，请改一个。"),
  password_too_short: both("A password needs 8 characters or more.", "密码至少要 8 位。"),
  password_too_long: both("That password is too long.", "密码太长了。"),
  unknown_game: both("This server does not have that game.", "本服务器没有这个游戏。"),
  unknown_ruleset: both("This server does not have those rules.", "本服务器没有这套规则。"),
  mode_not_offered: both("This game cannot be played that way.", "这个游戏没有这种玩法。"),
  wrong_seat_count: both("This game is not for that number of players.", "这个游戏不支持这个人数。"),
  clock_out_of_range: both("That clock is too short or too long.", "这个时限太短或太长。"),

  wrong_login: badLogin,
  wrong_password: both("That is not your password.", "密码不对。"),
  username_in_use: usernameTaken,
  username_alike: both("That username looks too much like one that is taken.", "这个用户名和别人的太像了，请换一个。"),

  already_seated: alreadyPlaying,
  in_tournament: both(
    "That must wait until you are no longer in a tournament.",
    "你还在一场比赛里，要等比赛结束或退赛之后才行。",
  ),
  entry_closed: both("Entry to this tournament has closed.", "这场比赛的报名已经截止。"),
  invitation_only: both("Only the organiser can enter people in this tournament.", "这场比赛须由主办方代为报名。"),
  tournament_full: both("This tournament is full.", "这场比赛的名额已满。"),
  not_entered: both("You are not entered in this tournament.", "你没有报名这场比赛。"),
  in_queue: both("You are waiting for a table. Cancel that first.", "你正在匹配，请先取消。"),
  no_seat: notAtTable,
  other_table: notAtTable,
  left_game: both("You have left this game.", "你已退出本局。"),
  nothing_to_rematch: both("A rematch is for those who played to the end.", "玩完上一局的人才能再来一局。"),
  unknown_code: both(
    "No table has that code. Check it, or ask for a new link.",
    "找不到这一桌。请核对邀请码，或请对方重发链接。",
  ),
  unknown_table: noSuchTable,
  table_closed: both("That table has just closed.", "这一桌刚刚散了。"),
  no_replay: both("There is no replay of that game.", "这一局没有回放。"),
  seats_taken: tableFull,
  too_many_spectators: both("That table has no room for more spectators.", "这一桌观战的人已满。"),

  already_signed_in: both("You are signed in already.", "你已经登录了。"),
  already_registered: both("You have an account already.", "你已经有账号了。"),
  no_account: both("A guest has no password. Create an account first.", "游客没有密码，请先注册账号。"),
  door_closed: both(
    "No new players are being let in just now. Ask the organiser, or sign in if you have an account.",
    "现在暂停新玩家加入。请询问主办方；已有账号的可以登录。",
  ),
  name_forbidden: both(
    "That name has a word in it that is not allowed here. Please choose another.",
    "名字里含有不允许使用的词，请换一个。",
  ),
  no_guests: both("This server takes no guests. Sign in to play.", "本服务器不接待游客，请登录后再玩。"),
  external_player: both("Change that on the site that signed you in.", "请回到你登录的网站修改。"),
  not_in_queue: both("You are no longer in the queue.", "你已不在匹配队列中。"),
  sandbox_only: both("This server has no scripted tables.", "本服务器不能开预设脚本的桌。"),
  seating_closed: both("That game has already begun.", "这一桌已经开局了。"),
  not_host: both("Only the host can do that.", "只有桌主才能这样做。"),
  no_such_seat: both("That seat is free already.", "这个座位已经空出来了。"),
  own_seat: both("To give up your own seat, leave the table.", "要让出自己的座位，请直接离桌。"),
  rematch_closed: both("The rematch has begun without you.", "新的一局已经开始，没能赶上。"),
  too_few_seats: both("The game needs more players.", "人还不够，开不了局。"),
  already_ready: both("You are ready already.", "你已经准备好了。"),
  already_started: both("Play has already begun.", "已经开局了。"),
  not_started: both("Play has not begun.", "还没开局。"),
  game_over: both("The game is over.", "本局已经结束。"),
  game_not_over: both("That game is still in play.", "这一局还没结束。"),
  ranked_game: both("This ranked game has no hints or auto play.", "这个游戏的排位局不能用提示和托管。"),
  stalled: both(
    "You were slow five times, so you stay on auto until this game ends.",
    "你有五次掷骰太慢，本局余下时间都由托管代掷。",
  ),
  not_watching: both("You are not watching a table.", "你没有在观战。"),
  not_a_move: both("This game has no such move.", "这个游戏没有这种操作。"),
  no_hints: both("This game has no hints.", "这个游戏没有提示。"),

  too_many_messages: tooFast,
  too_many_emotes: both("That is a lot of talk at once.", "话说得太快了。"),
  too_many_renames: both("You have changed your name too often.", "改名太频繁了。"),
  too_many_guests: both("Too many new players have come from this network.", "这个网络下的新玩家太多了。"),
  too_many_logins: both("Too many passwords have been tried.", "密码试得太多了。"),
  over_quota: both("Too much has been asked from your network.", "你所在的网络请求过多。"),
  too_many_codes: both("Too many wrong codes have been tried.", "邀请码输错太多次了。"),

  database_away: both("The server cannot reach its records just now.", "服务器暂时读不到记录。"),
  storage_full: both("The server has no room to save anything just now.", "服务器的存储空间暂时满了。"),
  storage_failed: both("The server has trouble with its records just now.", "服务器的记录暂时出了故障。"),
  jwks_away: both("Your sign-in cannot be checked just now. Try again soon.", "暂时无法验证你的登录，请稍后再试。"),
  server_busy: busy,
  server_full: both("The server has no table free just now.", "服务器暂时没有空桌。"),
  table_moving: both("That table is being moved, and will be back shortly.", "这一桌正在迁移，马上就好。"),
  replay_unreadable: both("This server cannot show that game.", "本服务器无法回放这一局。"),
};
