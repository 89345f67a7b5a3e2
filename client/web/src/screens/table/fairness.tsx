import type { Table } from "@weiqian/sdk";
import type { Finding } from "../../app/table/table-session";
import { viewOf } from "../../games/registry";
import { sentences, t } from "../../i18n/language";
import { Icon } from "../../ui";

export function FairnessNote({ table, verdict }: { table: Table; verdict: Finding }) {
  const words = t().fairness;
  const own = viewOf(table.game).words();
  if (table.scripted) return <p class="fairness">{words.scripted}</p>;
  if (!table.entropy) return null;
  if (typeof verdict === "string") return <p class="fairness">{words[verdict]}</p>;
  return (
    <details class={verdict.fair ? "fairness fair" : "fairness unfair"}>
      <summary>
        <Icon name={verdict.fair ? "shield" : "warning"} />
        {verdict.fair ? own.verified : words.failed}
      </summary>
      {verdict.fair ? (
        <p>{sentences(own.checked?.(verdict.draws), verdict.ownEntropy && words.ownEntropy, words.limit)}</p>
      ) : (
        <p>{words.faults[verdict.fault]}</p>
      )}
      <dl>
        <dt>{words.commitment}</dt>
        <dd>{table.commitment}</dd>
        <dt>{words.secret}</dt>
        <dd>{table.result?.secret}</dd>
      </dl>
    </details>
  );
}
