import { bilingual } from "../shared";

const units = (unit: string) => (count: number) => `${count} ${unit}${count === 1 ? "" : "s"}`;

const en = {
  console: "Weiqian console",
  comma: ", ",
  justNow: "just now",
  spans: {
    day: units("day"),
    hour: units("hour"),
    minute: units("minute"),
    second: units("second"),
    minuteAnd: (seconds: number) => `1 minute ${units("second")(seconds)}`,
  },
  showMore: "Show more",
  keep: "Go back",
  save: "Save",
  copied: "Copied.",
  download: "Download",
  downloading: "Downloading…",
  remove: "Remove",
  pages: "Pages",
  updating: "Catching up…",
  retrying: "Trying again by itself.",
  asOf: (time: string) => `What you see is from ${time}, and may have changed.`,
  nothingYet: "This will appear when the server answers.",
  safeToRepeat: "It may have gone through. Trying again will not do it twice.",
};

const zh: typeof en = {
  console: "围签管理台",
  comma: "、",
  justNow: "刚刚",
  spans: {
    day: (count) => `${count} 天`,
    hour: (count) => `${count} 小时`,
    minute: (count) => `${count} 分钟`,
    second: (count) => `${count} 秒`,
    minuteAnd: (seconds) => `1 分 ${seconds} 秒`,
  },
  showMore: "显示更多",
  keep: "返回",
  save: "保存",
  copied: "已复制。",
  download: "下载",
  downloading: "正在下载…",
  remove: "删除",
  pages: "栏目",
  updating: "正在更新…",
  retrying: "正在自动重试。",
  asOf: (time) => `以下是 ${time} 的情况，现在可能已有变化。`,
  nothingYet: "连上服务器后，这里会自动显示。",
  safeToRepeat: "刚才的操作可能已经生效；可以放心再试，不会重复执行。",
};

export const commonWords = bilingual({ en, zh });
