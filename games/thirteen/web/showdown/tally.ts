// What a showdown comes to while it is turned over, a step at a time: the three rows, and then all else.

import type { Showdown, ThirteenState } from "@weiqian/sdk";
import { rowIds } from "../ranking";

export const stepCount = rowIds.length + 1;

/** Some of a payment. Its `item` is the row or the natural for their plain pay, and otherwise what was added. */
interface Part {
  from: number;
  to: number;
  row: string;
  item: string;
  points: number;
}

export const partsOf = ({ payments }: Showdown): Part[] =>
  payments.flatMap(({ from, to, row, points, parts }) =>
    (parts ?? [{ for: "base", points }]).map((part) => {
      return { from, to, row, item: part.for === "base" ? row : part.for, points: part.points };
    }),
  );

function stepOf({ item }: Part): number {
  const row = rowIds.findIndex((id) => id === item);
  return row < 0 ? rowIds.length : row;
}

const net = (parts: Part[], seat: number): number =>
  parts.reduce((sum, { from, to, points }) => sum + (to === seat ? points : from === seat ? -points : 0), 0);

/** What a seat won, less what it paid, for one item. */
export const gained = (showdown: Showdown, seat: number, item: string): number =>
  net(
    partsOf(showdown).filter((part) => part.item === item),
    seat,
  );

/** What a seat won and what it paid for one item, without whichever is nothing. */
export function wonAndPaid(showdown: Showdown, seat: number, item: string): number[] {
  const parts = partsOf(showdown).filter((part) => part.item === item);
  const sides = [parts.filter(({ to }) => to === seat), parts.filter(({ from }) => from === seat)];
  return sides.map((side) => net(side, seat)).filter((points) => points !== 0);
}

const usualOrder = [...rowIds, "natural", "bonus", "majority", "shot", "home_run", "horse"];

const itemsIn = (parts: Part[]): string[] =>
  [...new Set(parts.map(({ item }) => item))].sort((a, b) => usualOrder.indexOf(a) - usualOrder.indexOf(b));

/** All that one seat pays another. */
interface Debt {
  from: number;
  to: number;
  points: number;
  items: { item: string; points: number }[];
}

export function debtsOf(showdown: Showdown): Debt[] {
  const debt = (from: number, to: number): Debt => {
    const parts = partsOf(showdown).filter((part) => part.from === from && part.to === to);
    const paidFor = (item: string) => parts.filter((part) => part.item === item);
    const items = itemsIn(parts).map((item) => ({ item, points: net(paidFor(item), to) }));
    return { from, to, points: net(parts, to), items };
  };
  const seats = showdown.seats.map(({ seat }) => seat);
  return seats
    .flatMap((one, index) => seats.slice(index + 1).flatMap((other) => [debt(one, other), debt(other, one)]))
    .filter(({ points }) => points > 0);
}

/** What a seat won or paid for besides rows and naturals. */
export function extrasOf(showdown: Showdown, seat: number): string[] {
  const own = partsOf(showdown).filter(({ from, to, row, item }) => item !== row && (from === seat || to === seat));
  return itemsIn(own);
}

/** The seats that paid this one for an item. */
export const payersOf = (showdown: Showdown, seat: number, item: string): number[] => [
  ...new Set(partsOf(showdown).flatMap((part) => (part.to === seat && part.item === item ? part.from : []))),
];

export const earnedBonus = (showdown: Showdown, seat: number, row: string): boolean =>
  partsOf(showdown).some((part) => part.to === seat && part.row === row && part.item === "bonus");

/** What a seat has yet to be shown winning, once `turned` steps are in view. */
export const toCome = (showdown: Showdown, seat: number, turned: number): number =>
  net(
    partsOf(showdown).filter((part) => stepOf(part) >= turned),
    seat,
  );

export const totalsAt = ({ points, showdown }: ThirteenState, turned: number): number[] =>
  points.map((total, seat) => total - (showdown ? toCome(showdown, seat, turned) : 0));
