import { bilingual } from "../shared";

const en = {
  name: "Name of the tournament",
  nameExample: "New Year Cup",
  game: "Game",
  ruleset: "Rules",
  format: "Format",
  formats: { knockout: "Knockout", swiss: "Points" },
  formatHints: {
    knockout: "The best at each table go on, until one final table is left.",
    swiss: "Nobody is put out. All play every round against others with like scores, and the highest total wins.",
  },
  tableSize: "Most people at a table",
  advance: "Go on from each table",
  rounds: "Rounds",
  idle: "If somebody does not move",
  idles: { auto: "Play for them", forfeit: "They lose" },
  idleHints: {
    auto: "This game is all luck, so a phone that has gone to sleep costs nobody their place.",
    forfeit: "Whoever is absent or too slow loses that round.",
  },
  clock: "Time for each move",
  usualClock: "Standard",
  rest: "Between rounds",
  noRest: "No break",
  untilYouSay: "Until I say",
  restHints: {
    timed: "The next round begins by itself. You can begin it sooner.",
    untimed: "You begin each round yourself, which leaves time for speeches and prizes.",
  },
  expected: "How many do you expect?",
  estimate: (entrants: number, rounds: number, minutes: number) =>
    `${entrants} people: ${rounds === 1 ? "1 round" : `${rounds} rounds`}, about ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`,
  tablesByRound: (tables: string) => `Tables in each round: ${tables}.`,
  plusBreaks: "Your breaks come on top.",
  tooFew: "There are too few people for a table.",
  submit: "Create, and open for entry",
  settings: "Settings",
};

const zh: typeof en = {
  name: "比赛名称",
  nameExample: "例如：新春杯",
  game: "游戏",
  ruleset: "规则",
  format: "赛制",
  formats: { knockout: "淘汰赛", swiss: "积分赛" },
  formatHints: {
    knockout: "每桌的优胜者晋级，直到剩下最后一桌决赛。",
    swiss: "不淘汰，人人打满每一轮；积分相近的同桌，总分最高者夺冠。",
  },
  tableSize: "每桌最多几人",
  advance: "每桌晋级几人",
  rounds: "一共几轮",
  idle: "有人迟迟不动时",
  idles: { auto: "自动代玩", forfeit: "算弃权" },
  idleHints: {
    auto: "这个游戏全凭运气，手机锁屏也不会因此出局。",
    forfeit: "没到场或超时的人，这一轮按弃权处理。",
  },
  clock: "每一步限时",
  usualClock: "默认",
  rest: "两轮之间休息",
  noRest: "不休息",
  untilYouSay: "由我决定",
  restHints: {
    timed: "时间一到自动开始下一轮，也可以提前开始。",
    untimed: "每一轮都由你来开始，方便穿插讲话、颁奖。",
  },
  expected: "预计多少人参加？",
  estimate: (entrants, rounds, minutes) => `${entrants} 人参加，共 ${rounds} 轮，约需 ${minutes} 分钟。`,
  tablesByRound: (tables) => `每轮桌数：${tables}。`,
  plusBreaks: "休息时间另计。",
  tooFew: "人数还凑不够一桌。",
  submit: "创建并开始报名",
  settings: "比赛设置",
};

export const planWords = bilingual({ en, zh });
