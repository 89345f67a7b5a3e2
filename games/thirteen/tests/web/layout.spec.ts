import { expect } from "@playwright/test";
import { test } from "../../../../tests/web/support/lab";
import { rowsAsShown } from "../../web/showdown/layout";

for (const [natural, wanted] of [
  ["three_straights", "3c 4d 5h / 4h 5s 6c 7c 8d / 9s Th Jc Qd Kd"],
  ["three_straight_flushes", "Qd Kd Ad / Ac 2c 3c 4c 5c / 3h 4h 5h 6h 7h"],
  ["three_flushes", "2s 5s 7s / 8s 9s Js Ks As / 2c 4c 7c 9c Qc"],
  ["six_pairs", "Kc 2c 2d / 5h 5s 7c 7d 9c / 9h Jd Js Ac Ah"],
])
  test(`${natural} is laid out as such, however it was set`, () => {
    const cards = wanted.match(/\w\w/g).sort();
    const shown = rowsAsShown({ front: cards.slice(0, 3), middle: cards.slice(3, 8), back: cards.slice(8), natural });
    expect([shown.front, shown.middle, shown.back].map((row) => row.join(" ")).join(" / ")).toBe(wanted);
  });
