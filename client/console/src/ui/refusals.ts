// Why the server said no, in words for staff. Its own `detail` is English, and is for programmers.

import { Refusal, type Text } from "@weiqian/sdk";
import { Unanswered } from "../api/client";
import { codeWords, local, reasonWords, sentences } from "../shared";
import { commonWords } from "./words";

const both = (en: string, zh: string): Text => ({ en, zh });

const wrongKey = both(
  "That is not a key of this server. Check that you copied all of it.",
  "密钥不对。请检查是否复制完整。",
);
const tableGone = both("This table has ended.", "这一桌已经结束了。");
const gone = both("That is no longer there.", "这一项已经不在了。");

/** By reason or by code. For the others, what players are told will do. */
const staffWords: Record<string, Text> = {
  offline: both("The server cannot be reached.", "连不上服务器。"),
  database_away: both("The server cannot reach its records.", "服务器暂时连不上数据库。"),
  bad_token: wrongKey,
  not_signed_in: wrongKey,
  scope_too_small: both(
    "That key is a website's. Ask for one that is made for a colleague.",
    "这是给网站用的密钥，不能登录管理台。请要一把给同事用的。",
  ),
  foreign_origin: both(
    "The server does not accept this address of the console. Tell your technical colleague.",
    "服务器不接受从这个网址打开的管理台，请告诉技术同事。",
  ),

  banned: both("That player is banned.", "这位玩家已被封禁。"),
  no_account: both("A guest has no password.", "游客没有密码。"),
  word_blank: both("A word needs a letter or a character in it, not only punctuation.", "禁用词不能只有标点符号。"),
  too_many_words: both("The list is full.", "禁用词的数量已到上限。"),

  no_such_table: tableGone,
  unknown_table: tableGone,
  game_over: tableGone,

  no_such_tournament: both("There is no such tournament.", "没有这场比赛。"),
  too_few_entrants: both("Too few have entered to fill a table.", "报名的人还凑不够一桌。"),
  round_in_play: both("A round is still being played.", "这一轮还没有结束。"),
  wrong_round: both("The tournament has moved on meanwhile.", "比赛进度已经变了，请看最新情况。"),
  tournament_over: both("This tournament is over.", "这场比赛已经结束了。"),
  not_entered: both("They are no longer in this tournament.", "这位选手已不在比赛中。"),
  in_tournament: both("They are in another tournament.", "这位选手正在参加另一场比赛。"),

  no_such_backup: gone,
  no_such_ruleset: gone,
  no_such_key: gone,
  no_such_webhook: gone,
  bad_ruleset: both("These rules have a mistake. Check them again.", "这份规则有错，请重新检查。"),
  ruleset_id_taken: both("These rules need an id of their own.", "这份规则的 id 已被占用。"),
  ruleset_exists: both(
    "Other rules with this id have just been added. Check again.",
    "刚刚有人添加了相同 id 的规则，请重新检查。",
  ),
  too_many_rulesets: both("There are too many sets of rules. Remove one first.", "规则太多了，请先删除一套。"),
  key_name_taken: both("Another key has that name.", "已经有同名的密钥了，请换一个名字。"),
  own_key: both("You cannot revoke the key that you are using.", "不能作废自己正在用的密钥。"),
};

export function explain(error: unknown): string {
  if (!(error instanceof Refusal)) throw error;
  const { code, reason = "" } = error;
  const cause = local(
    staffWords[reason] ?? reasonWords[reason] ?? staffWords[code] ?? codeWords[code] ?? codeWords.bad_request,
  );
  return sentences(cause, error instanceof Unanswered && commonWords().safeToRepeat);
}
