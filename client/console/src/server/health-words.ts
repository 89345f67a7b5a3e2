import { bilingual } from "../shared";

/** What is wrong, and what to do about it. */
export type Advice = [string, string];

const tell = "Tell your technical colleague.";
const raise = (setting: string) => `If these are real players, ask your technical colleague to raise “${setting}”.`;
const harmless = "Nothing needs doing, unless players complain.";

const en = {
  title: "Overview",
  allWell: "All is well",
  online: "People online",
  tables: "Tables in play",
  queued: "Waiting for a table",
  condition: "The server",
  database: "Records",
  working: "Being saved",
  away: "Out of reach",
  disk: "Disk",
  memory: "Memory",
  room: (free: string, total: string) => `${free} free of ${total}`,
  lastBackup: "Last good backup",
  never: "None yet",
  server: "Server",
  servers: "Servers",
  states: { ready: "Running", full: "Takes no newcomers", down: "Not answering" },
  load: (people: string, most: string, tables: string) => `People: ${people} of ${most} · Tables: ${tables}`,
  since: (version: string, time: string) => `Version ${version}, started ${time}`,
  lastHeard: (time: string) => `Last heard from ${time}`,
  stuck: (count: number): string => (count === 1 ? "A table is stuck" : `${count} tables are stuck`),
  doorClosed: "The door is closed to newcomers",
  noticeUp: "A notice is up",
  look: "Take a look",

  nodeDown: ["A server is not answering", `The others carry on its games. ${tell}`] as Advice,
  notReady: ["New players cannot come in", `The server is full, or cannot save anything. ${tell}`] as Advice,
  webhooks: ["Results are not reaching your website", "They are kept, and can be sent again."] as Advice,
  backups: {
    none: ["There is no backup yet", "Take one now. It does not disturb the players."],
    old: ["The last backup is old", "Take one now. It does not disturb the players."],
    failed: ["The last backup failed", "Games are not affected. The Backups page says why, and what to do."],
  } satisfies Record<string, Advice>,
  otherWarning: ["The server needs attention", tell] as Advice,
  warnings: {
    database_away: [
      "The server cannot reach its records",
      "Games may pause, and nobody can sign in. Tell your technical colleague at once.",
    ],
    disk_low: ["The disk is nearly full", `When it is, games stop. ${tell}`],
    backup_disk_low: ["There is little room left for backups", tell],
    memory_low: ["The server is short of memory", tell],
    nearly_full: ["The server is nearly full", raise("max-connections")],
    few_open_files: [
      "The server can hold fewer people than it is set to",
      "Ask your technical colleague to raise its limit on open files.",
    ],
    untrusted_proxy: [
      "All players look like one visitor",
      "A crowd may be turned away. Ask your technical colleague to set “trusted-proxy”.",
    ],
    one_address: [
      "Nearly all players come from one network",
      "In a hall with one Wi-Fi that is normal. Otherwise, ask your technical colleague to check “trusted-proxy”.",
    ],
    clock_off: ["The server's clock is wrong", tell],
    results_refused: ["Some results could not be saved", `They have been put aside. ${tell}`],
    tables_set_aside: ["Some games could not be continued", `They have been put aside. ${tell}`],
    reload_refused: ["A change to the settings was not accepted", `The old settings still hold. ${tell}`],
  } satisfies Record<string, Advice>,

  refusals: "Turned away in the last hour",
  noRefusals: "Nobody has been turned away.",
  times: (count: string, last: string): string =>
    count === "1" ? `Once, ${last}` : `${count} times, most recently ${last}`,
  otherCause: (cause: string): Advice => [
    "A request was over one of the server's limits",
    `If it goes on, tell your technical colleague: “${cause}”.`,
  ],
  causes: {
    "max-connections": ["The server was full", raise("max-connections")],
    "open-files": ["The server was full", "Ask your technical colleague to raise its limit on open files."],
    "max-connections-per-address": [
      "Too many people were on one network",
      `Some can switch from Wi-Fi to mobile data. ${raise("max-connections-per-address")}`,
    ],
    "guest-rate": [
      "Too many newcomers came from one network",
      `They can switch from Wi-Fi to mobile data. ${raise("guest-rate")}`,
    ],
    "http-rate": ["One network opened pages too quickly", raise("http-rate")],
    "work-rate": ["One network asked too much of the server", raise("work-rate")],
    "download-rate": ["One network downloaded too much", raise("download-rate")],
    "storage-rate": ["One network played more than its daily share", raise("storage-rate")],
    "max-tables": ["No table was free", raise("max-tables")],
    "max-spectators": ["A table had too many spectators", "Show it on a big screen instead."],
    "max-store-backlog": ["The server could not save fast enough", tell],
    "max-spool-size": ["The server had no room left for results", "Tell your technical colleague at once."],
    "max-send-queue": [
      "Somebody's connection was too slow",
      "Their page reconnects by itself. If it is common, check the Wi-Fi.",
    ],
    "allowed-origin": [
      "Another website tried to use the games",
      "If it is yours, ask your technical colleague to add it to “allowed-origin”.",
    ],
    "closed-door": ["A newcomer found the door closed", "You can open it under More → Door and names."],
    "forbidden-words": [
      "A name had a forbidden word in it",
      "They were asked for another. If ordinary names are being stopped, check More → Door and names.",
    ],
    "no-guests": ["Somebody tried to come in as a guest", "This server takes no guests. They need to sign in."],
    "login-rate": ["Too many wrong passwords came from one network", "It lifts by itself within minutes."],
    "code-guess-rate": [
      "Too many wrong codes came from one network",
      "It lifts by itself within minutes. Have people scan the QR code.",
    ],
    "message-rate": ["Somebody tapped too quickly", harmless],
    "emote-rate": ["Somebody sent greetings too quickly", harmless],
    "rename-rate": ["Somebody changed their name too often", harmless],
    wrong_password: ["A password was wrong", "If somebody has forgotten theirs, find them under People and reset it."],
    unknown_username: ["A username was not known", "You can look theirs up under People."],
    banned: ["Somebody who is banned tried to come in", "They were kept out. Nothing needs doing."],
    unknown_token: ["Somebody's sign-in had lapsed", "They only need to sign in again."],
    wrong_code: ["A code was mistyped or out of date", "Check the code on display, or have people scan the QR code."],
    bad_jwt: ["A sign-in from your website failed", `If it goes on, tell your technical colleague.`],
  } satisfies Record<string, Advice>,
};

const tellZh = "请告诉技术同事。";
const raiseZh = (setting: string) => `如果确实是正常玩家，请技术同事调高“${setting}”。`;
const harmlessZh = "只要没人反映问题，就不用处理。";

const zh: typeof en = {
  title: "概况",
  allWell: "一切正常",
  online: "在线人数",
  tables: "正在玩的桌",
  queued: "等待匹配",
  condition: "运行状况",
  database: "数据",
  working: "保存正常",
  away: "暂时连不上",
  disk: "硬盘",
  memory: "内存",
  room: (free, total) => `剩余 ${free}，共 ${total}`,
  lastBackup: "最近一次备份",
  never: "还没有",
  server: "服务器",
  servers: "各台服务器",
  states: { ready: "运行中", full: "暂不接待新玩家", down: "没有响应" },
  load: (people, most, tables) => `${people} 人在线（最多 ${most} 人） · ${tables} 桌`,
  since: (version, time) => `版本 ${version}，${time}启动`,
  lastHeard: (time) => `最后一次响应：${time}`,
  stuck: (count) => `有 ${count} 桌卡住了`,
  doorClosed: "已暂停新玩家入场",
  noticeUp: "有一条公告正在显示",
  look: "去看看",

  nodeDown: ["有一台服务器没有响应", `其他服务器会接手它的游戏。${tellZh}`],
  notReady: ["新玩家暂时进不来", `服务器已满，或者存不了数据。${tellZh}`],
  webhooks: ["成绩没能送到你们的网站", "成绩都还在，可以重新发送。"],
  backups: {
    none: ["还没有备份过", "建议现在备份一次，不影响大家玩。"],
    old: ["很久没有备份了", "建议现在备份一次，不影响大家玩。"],
    failed: ["上一次备份没有成功", "游戏不受影响。原因和解决办法见“备份”页。"],
  },
  otherWarning: ["服务器需要检查", tellZh],
  warnings: {
    database_away: ["服务器连不上数据库", "游戏可能暂停，玩家也无法登录。请马上告诉技术同事。"],
    disk_low: ["硬盘快满了", `一旦存满，游戏就会停下。${tellZh}`],
    backup_disk_low: ["存放备份的空间不多了", tellZh],
    memory_low: ["服务器内存不足", tellZh],
    nearly_full: ["在线人数快到上限了", raiseZh("max-connections")],
    few_open_files: ["服务器实际能容纳的人数比设定的少", "请技术同事调高“打开文件数”的上限。"],
    untrusted_proxy: ["所有玩家都被当成了同一个访客", "人一多就可能被挡在门外。请技术同事设置“trusted-proxy”。"],
    one_address: [
      "几乎所有玩家都来自同一个网络",
      "如果大家连的是同一个 Wi-Fi，这很正常；否则请技术同事检查“trusted-proxy”。",
    ],
    clock_off: ["服务器的时间不准", tellZh],
    results_refused: ["有些成绩没能存入", `已另行保管。${tellZh}`],
    tables_set_aside: ["有几局游戏无法继续", `已另行保管。${tellZh}`],
    reload_refused: ["新改的设置没有生效", `仍按原来的设置运行。${tellZh}`],
  },

  refusals: "近一小时被挡下的情况",
  noRefusals: "没有人被挡下。",
  times: (count, last) => `${count} 次 · 最近一次：${last}`,
  otherCause: (cause) => ["有请求超出了服务器的限制", `如果一直出现，请把“${cause}”告诉技术同事。`],
  causes: {
    "max-connections": ["服务器人满了", raiseZh("max-connections")],
    "open-files": ["服务器人满了", "请技术同事调高“打开文件数”的上限。"],
    "max-connections-per-address": [
      "同一个网络里的人太多",
      `可以请一部分人关掉 Wi-Fi，改用流量。${raiseZh("max-connections-per-address")}`,
    ],
    "guest-rate": ["同一个网络里一下来了太多新玩家", `可以请他们关掉 Wi-Fi，改用流量。${raiseZh("guest-rate")}`],
    "http-rate": ["同一个网络打开页面太频繁", raiseZh("http-rate")],
    "work-rate": ["同一个网络的请求太多", raiseZh("work-rate")],
    "download-rate": ["同一个网络下载得太多", raiseZh("download-rate")],
    "storage-rate": ["同一个网络今天玩的局数超出了限额", raiseZh("storage-rate")],
    "max-tables": ["没有空桌了", raiseZh("max-tables")],
    "max-spectators": ["有一桌观战的人太多", "可以改用大屏幕给大家看。"],
    "max-store-backlog": ["服务器来不及保存数据", tellZh],
    "max-spool-size": ["服务器没有地方暂存成绩了", "请马上告诉技术同事。"],
    "max-send-queue": ["有人的网络太慢", "页面会自动重连。如果经常出现，请检查现场的 Wi-Fi。"],
    "allowed-origin": ["别的网站想接入游戏", "如果是你们自己的网站，请技术同事把它加入“allowed-origin”。"],
    "closed-door": ["暂停入场期间，有新玩家想进来", "可以在“更多 → 入场与禁用词”里重新开放。"],
    "forbidden-words": [
      "有人起的名字里有禁用词",
      "已请对方换一个。如果正常的名字也被挡下，请检查“更多 → 入场与禁用词”。",
    ],
    "no-guests": ["有人想以游客身份进来", "这台服务器不接待游客，需要先登录。"],
    "login-rate": ["同一个网络输错密码的次数太多", "几分钟后会自动恢复。"],
    "code-guess-rate": ["同一个网络输错邀请码的次数太多", "几分钟后会自动恢复。建议请大家直接扫码。"],
    "message-rate": ["有人点得太快", harmlessZh],
    "emote-rate": ["有人打招呼太频繁", harmlessZh],
    "rename-rate": ["有人改名太频繁", harmlessZh],
    wrong_password: ["有人输错了密码", "如果是忘了密码，可以在“玩家”里找到本人，帮忙重置。"],
    unknown_username: ["有人输入了不存在的用户名", "可以在“玩家”里帮忙查一下用户名。"],
    banned: ["被封禁的人想进来", "已经挡下，不用处理。"],
    unknown_token: ["有人的登录已失效", "重新登录就好。"],
    wrong_code: ["有人输错了邀请码，或邀请码已过期", "请核对公布的邀请码，或请大家直接扫码。"],
    bad_jwt: ["有人从你们的网站登录失败", "如果一直出现，请告诉技术同事。"],
  },
};

export const healthWords = bilingual({ en, zh });
