// Spreadsheets for people: in their language, and by their clock. The API's own CSV is for programs.

import { Refusal } from "@weiqian/sdk";
import { saveAs } from "../api/download";

export type Cell = string | number | Date | null;

/** The most entries that the API gives at once. */
export const pageSize = 100;

const twoDigits = (part: number): string => String(part).padStart(2, "0");

/** Such as 2027-02-06, by this device's clock. */
export const localDay = (time: Date): string =>
  [time.getFullYear(), time.getMonth() + 1, time.getDate()].map(twoDigits).join("-");

function cellText(cell: Cell): string {
  if (cell instanceof Date) return `${localDay(cell)} ${twoDigits(cell.getHours())}:${twoDigits(cell.getMinutes())}`;
  if (typeof cell !== "string") return String(cell ?? "");
  // Quoted or not, a spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
  const text = /^[=+\-@＝＋－＠\s]|^[\d.(][\d.,:/%()e+\- ]*$/i.test(cell) ? `'${cell}` : cell;
  return /[,;"\t\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
}

/** Without the byte order mark, Excel and WPS would read Chinese as GBK. */
export function saveSheet(name: string, rows: Cell[][]): void {
  const lines = rows.map((row) => `${row.map(cellText).join(",")}\r\n`);
  saveAs(name, new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" }));
}

/** A long export may use up its share of the server, and goes on when it may. */
export async function patiently<T>(ask: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "rate_limited") throw error;
      const waitMs = error.retryInMs ?? 1000;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/** Every entry of a list. The feed of results always has a `next`, so a short page ends it too. */
export async function allEntries<Entry>(
  load: (cursor?: string) => Promise<{ entries: Entry[]; next: string | null }>,
): Promise<Entry[]> {
  const all: Entry[] = [];
  for (let cursor: string | undefined; ;) {
    const { entries, next } = await patiently(() => load(cursor));
    all.push(...entries);
    if (next === null || entries.length < pageSize) return all;
    cursor = next;
  }
}
