import type { Schemas } from "../api/client";
import { bilingual } from "../shared";

/** What an entry of the log is about. Each is ready to stand in a sentence, and empty if the entry lacks it. */
export interface Particulars {
  target: string;
  name: string;
  note: string;
  text: string;
  words: string;
  tournament: string;
  round: string;
  number: string;
  ruleset: string;
}

type Deeds = Record<Schemas["AuditAction"], (about: Particulars) => string>;
type Attempts = Pick<Deeds, "backup_taken" | "table_started" | "table_ended">;

const quoted = (text: string, otherwise = ""): string => (text ? `“${text}”` : otherwise);
const player = (name: string) => quoted(name, "a player");
const table = (code: string) => (code ? `the table “${code}”` : "a table");
const tournament = (name: string) => (name ? `the tournament “${name}”` : "a tournament");

const en = {
  results: {
    title: "Export results",
    about: "A spreadsheet of the games among two or more people, with a row for each player. Excel and WPS open it.",
    span: "When",
    spans: { today: "Today", chosen: "Dates", all: "All" },
    from: "First day",
    to: "Last day",
    game: "Game",
    allGames: "All games",
    file: "Results",
    none: "No such game was finished in that time.",
    tournaments: "A tournament's standings are exported from its own page.",
    headings: [
      "No.",
      "Ended",
      "Game",
      "Kind",
      "Tournament",
      "Round",
      "Name",
      "Score",
      "Place",
      "Won",
      "Note",
      "How it ended",
    ],
    ofTournament: "Tournament",
    won: "Won",
    bot: "Computer",
    leavings: { quit: "Left", idle: "Ran out of time", kicked: "Was removed", no_show: "Did not come" },
    endings: {
      finished: "Played to the end",
      last_seat: "The others left",
      abandoned: "Stopped with no result",
      expired: "Closed for standing idle",
      adjudicated: "Ended by the organiser",
    },
  },
  log: {
    title: "Activity log",
    about: "Who did what, here or on the server itself. Nothing in it can be changed.",
    withSite: "Include what your website did",
    none: "Nothing has been done yet.",
    sentence: (actor: string, deed: string) => `${actor} ${deed}.`,
    vias: { command: "On the server itself", admin_key: "", backend_key: "Through your website" },
    failed: "Failed",
    /** For the deeds that can fail. */
    attempts: {
      backup_taken: () => "tried to take a backup",
      table_started: ({ target }) => `tried to start ${table(target)}`,
      table_ended: ({ target }) => `tried to end ${table(target)}`,
    } satisfies Attempts as Attempts,
    otherDeed: (action: string) => `did “${action}”`,
    deeds: {
      player_banned: ({ target, note }) => `banned ${player(target)}${note && ` (${note})`}`,
      player_unbanned: ({ target }) => `lifted the ban on ${player(target)}`,
      player_renamed: ({ target, name }) => `renamed ${player(target)}${name && ` to “${name}”`}`,
      password_reset: ({ target }) => `reset the password of ${player(target)}`,
      player_signed_out: ({ target }) => `signed ${player(target)} out`,
      player_deleted: () => "erased a player",
      words_added: ({ words }) => `forbade the words ${quoted(words)}`,
      words_removed: ({ words }) => `allowed the words ${quoted(words)} again`,
      door_opened: () => "opened the door to newcomers",
      door_closed: () => "closed the door to newcomers",
      notice_sent: ({ text }) => `sent everybody the message ${quoted(text)}`,
      notice_pinned: ({ text }) => `put up the notice ${quoted(text)}`,
      notice_unpinned: () => "took the notice down",
      table_opened: ({ target }) => `opened ${table(target)}`,
      table_started: ({ target }) => `started ${table(target)}`,
      table_ended: ({ target }) => `ended ${table(target)}`,
      table_adjudicated: ({ tournament: name, round, number }) =>
        `ended ${number ? `table ${number} in round ${round}` : "a table"} of ${tournament(name)} as it stood`,
      tournament_created: ({ target }) => `created ${tournament(target)}`,
      tournament_started: ({ target, round }) => `started ${round && `round ${round} of `}${tournament(target)}`,
      tournament_cancelled: ({ target }) => `called off ${tournament(target)}`,
      entrants_added: ({ target }) => `entered people in ${tournament(target)}`,
      entrant_removed: (about) => `removed ${player(about.target)} from ${tournament(about.tournament)}`,
      backup_taken: () => "took a backup",
      backup_downloaded: () => "downloaded a backup",
      backup_restored: () => "restored the server from a backup",
      pruned: () => "cleared out old records",
      ruleset_added: ({ ruleset }) => `added the rules ${quoted(ruleset)}`,
      ruleset_removed: ({ ruleset }) => `removed the rules ${quoted(ruleset)}`,
      default_ruleset_chosen: ({ ruleset }) => `made the rules ${quoted(ruleset)} the default`,
      key_created: ({ name }) => `made the key ${quoted(name)}`,
      key_revoked: ({ name }) => `revoked the key ${quoted(name)}`,
      webhooks_resent: () => "sent results to your website again",
    } satisfies Deeds as Deeds,
  },
};

const playerZh = (name: string) => quoted(name, "一位玩家");
const tableZh = (code: string) => (code ? `“${code}”这一桌` : "一桌");
const tournamentZh = (name: string) => (name ? `比赛“${name}”` : "一场比赛");

const zh: typeof en = {
  results: {
    title: "导出成绩",
    about: "导出两人及以上对局的成绩表，每局每人一行，可用 Excel 或 WPS 打开。",
    span: "时间",
    spans: { today: "今天", chosen: "选日期", all: "全部" },
    from: "从哪天",
    to: "到哪天",
    game: "游戏",
    allGames: "全部游戏",
    file: "成绩",
    none: "这段时间里没有可导出的成绩。",
    tournaments: "比赛的名次请到该比赛的页面导出。",
    headings: ["局号", "结束时间", "游戏", "玩法", "比赛", "轮次", "玩家", "得分", "名次", "获胜", "备注", "结束方式"],
    ofTournament: "比赛",
    won: "胜",
    bot: "电脑",
    leavings: { quit: "中途离桌", idle: "超时离桌", kicked: "被请离", no_show: "未到场" },
    endings: {
      finished: "正常结束",
      last_seat: "其他人都已离桌",
      abandoned: "中途结束，不计胜负",
      expired: "久无动静，自动散桌",
      adjudicated: "主办方提前结束",
    },
  },
  log: {
    title: "操作记录",
    about: "谁在管理台或服务器上做过什么，都记在这里，无法修改。",
    withSite: "同时显示网站的操作",
    none: "还没有任何操作。",
    sentence: (actor, deed) => `${actor} ${deed}。`,
    vias: { command: "在服务器上操作", admin_key: "", backend_key: "通过网站操作" },
    failed: "没有成功",
    attempts: {
      backup_taken: () => "尝试备份",
      table_started: ({ target }) => `尝试让${tableZh(target)}开局`,
      table_ended: ({ target }) => `尝试结束${tableZh(target)}`,
    },
    otherDeed: (action) => `执行了“${action}”`,
    deeds: {
      player_banned: ({ target, note }) => `封禁了${playerZh(target)}${note && `（${note}）`}`,
      player_unbanned: ({ target }) => `为${playerZh(target)}解除了封禁`,
      player_renamed: ({ target, name }) =>
        name ? `把${playerZh(target)}改名为“${name}”` : `给${playerZh(target)}改了名`,
      password_reset: ({ target }) => `重置了${playerZh(target)}的密码`,
      player_signed_out: ({ target }) => `让${playerZh(target)}退出了登录`,
      player_deleted: () => "删除了一位玩家",
      words_added: ({ words }) => `添加了禁用词${quoted(words)}`,
      words_removed: ({ words }) => `删除了禁用词${quoted(words)}`,
      door_opened: () => "重新开放了新玩家入场",
      door_closed: () => "暂停了新玩家入场",
      notice_sent: ({ text }) => `向在线玩家发了通知${quoted(text)}`,
      notice_pinned: ({ text }) => `发布了公告${quoted(text)}`,
      notice_unpinned: () => "撤下了公告",
      table_opened: ({ target }) => `开了${tableZh(target)}`,
      table_started: ({ target }) => `让${tableZh(target)}开了局`,
      table_ended: ({ target }) => `结束了${tableZh(target)}`,
      table_adjudicated: ({ tournament, round, number }) =>
        `按当时的比分结束了${tournamentZh(tournament)}${number ? `第 ${round} 轮的第 ${number} 桌` : "中的一桌"}`,
      tournament_created: ({ target }) => `创建了${tournamentZh(target)}`,
      tournament_started: ({ target, round }) => `开始了${tournamentZh(target)}${round && `的第 ${round} 轮`}`,
      tournament_cancelled: ({ target }) => `取消了${tournamentZh(target)}`,
      entrants_added: ({ target }) => `为${tournamentZh(target)}添加了选手`,
      entrant_removed: (about) => `将${playerZh(about.target)}从${tournamentZh(about.tournament)}中除名`,
      backup_taken: () => "做了一次备份",
      backup_downloaded: () => "下载了一份备份",
      backup_restored: () => "用备份恢复了服务器",
      pruned: () => "清理了旧数据",
      ruleset_added: ({ ruleset }) => `添加了规则${quoted(ruleset)}`,
      ruleset_removed: ({ ruleset }) => `删除了规则${quoted(ruleset)}`,
      default_ruleset_chosen: ({ ruleset }) => `把规则${quoted(ruleset)}设为默认`,
      key_created: ({ name }) => `新建了密钥${quoted(name)}`,
      key_revoked: ({ name }) => `作废了密钥${quoted(name)}`,
      webhooks_resent: () => "重新向网站推送了成绩",
    },
  },
};

export const recordWords = bilingual({ en, zh });
