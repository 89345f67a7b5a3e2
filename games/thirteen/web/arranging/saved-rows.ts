// The rows being set, kept in the browser so that a reload, another screen or another tab finds them.

import type { Rows } from "@weiqian/sdk";
import { Stored } from "@weiqian/web";
import type { ThirteenTable } from "../model";

/** Each tab can be another player, so there may be a hand for every seat of a table. */
const handsKept = 4;
const stored = new Stored<{ key: string; rows: Rows }[]>("localStorage", "thirteen.rows");

const keyOf = ({ table, state }: ThirteenTable): string =>
  [table, state.hand, ...[...(state.cards ?? [])].sort()].join(" ");

export const savedRows = (table: ThirteenTable): Rows | undefined =>
  stored.read()?.find(({ key }) => key === keyOf(table))?.rows;

export function saveRows(table: ThirteenTable, rows: Rows): void {
  const others = stored.read()?.filter(({ key }) => key !== keyOf(table)) ?? [];
  stored.write([{ key: keyOf(table), rows }, ...others].slice(0, handsKept));
}
