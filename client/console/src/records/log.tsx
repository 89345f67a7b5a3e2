import { api, bodyOf, type Schemas } from "../api/client";
import { loadGames, rulesetName } from "../api/games";
import { dateAndTime, Switch, useKept } from "../shared";
import { listOf, wordFor } from "../ui/format";
import { LiveList } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Row } from "../ui/parts";
import { recordWords, type Particulars } from "./words";

type Entry = Schemas["AuditEntry"];

function particularsOf({ target_name, details }: Entry): Particulars {
  const detail = (name: string) => String((details[name] as string | number | null | undefined) ?? "");
  const words = (details.words as string[] | undefined) ?? [];
  return {
    target: target_name ?? "",
    name: detail("name"),
    note: detail("note"),
    text: detail("text"),
    words: listOf(words) + (Number(details.count) > words.length ? "…" : ""),
    tournament: detail("tournament"),
    round: detail("round"),
    number: detail("number"),
    ruleset: rulesetName(detail("game"), detail("ruleset")),
  };
}

function entryRow(entry: Entry) {
  const words = recordWords().log;
  const { id, at, actor, via, action, target, outcome } = entry;
  // A table with no code has only its id to be known by.
  const table = action === "table_ended" && !entry.target_name && target;
  const attempt = outcome === "failed" ? wordFor(words.attempts, action) : undefined;
  const deed = (attempt ?? wordFor(words.deeds, action))?.(particularsOf(entry)) ?? words.otherDeed(action);
  return (
    <Row
      key={id}
      title={words.sentence(actor, deed)}
      badges={outcome === "failed" && <Badge tone="bad">{words.failed}</Badge>}
      details={[dateAndTime(at), words.vias[via], table]}
    />
  );
}

export function Log({ empty, ...query }: { empty: string; target?: string; staff?: boolean }) {
  async function load(cursor?: string) {
    const page = await bodyOf(api.GET("/api/v1/admin/audit", { params: { query: { ...query, cursor } } }));
    if (page.entries.some(({ details }) => details.ruleset)) await loadGames();
    return page;
  }
  return (
    <LiveList name="log" class="sentences" load={load} empty={empty}>
      {entryRow}
    </LiveList>
  );
}

export function LogPage() {
  const words = recordWords().log;
  const withSite = useKept("site", false);
  return (
    <Page title={words.title} parent="more">
      <p class="aside">{words.about}</p>
      <Switch label={words.withSite} value={withSite.value} onChange={(on) => (withSite.value = on)} />
      <Log key={String(withSite.value)} staff={!withSite.value} empty={words.none} />
    </Page>
  );
}
