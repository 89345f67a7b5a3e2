import type { Showdown } from "@weiqian/sdk";
import { named, nameAt } from "@weiqian/web";
import type { ThirteenTable } from "../model";
import { debtsOf } from "./tally";
import { thirteenWords } from "../words";

/** Who paid whom for what, folded away until it is asked for. */
export function Debts({ table, showdown }: { table: ThirteenTable; showdown: Showdown }) {
  const words = thirteenWords();
  const names = { ...words.rows, ...words.extras };
  const debts = debtsOf(showdown);
  if (debts.length === 0) return null;
  return (
    <details class="debts">
      <summary>{words.whoPaysWhom}</summary>
      {debts.map(({ from, to, points, items }) => (
        <p>
          <b>{words.pays(nameAt(table, from), nameAt(table, to), points)}</b>
          {items.map(({ item, points }) => (
            <span>{`${named(names, item)} ${points}`}</span>
          ))}
        </p>
      ))}
    </details>
  );
}
