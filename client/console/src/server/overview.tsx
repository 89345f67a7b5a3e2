import { api, bodyOf, type Schemas } from "../api/client";
import { useLatest } from "../api/live";
import { count, sentenceGap } from "../shared";
import { ago, fileSize, listOf, wordFor } from "../ui/format";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Card, Facts, Note, Row, type Tone } from "../ui/parts";
import { healthWords, type Advice } from "./health-words";

type Health = Schemas["Health"];
type Node = Schemas["NodeHealth"];

interface Concern {
  tone: Tone;
  advice: Advice;
  nodes?: Node[];
  href?: string;
}

/** The gravest first. */
function concernsOf({ nodes, database, backups, failing_webhooks }: Health): Concern[] {
  const words = healthWords();
  const up = nodes.filter(({ up }) => up);
  const down = nodes.filter(({ up }) => !up);
  const warnings = new Set(up.flatMap(({ warnings }) => warnings));
  const isAway = warnings.delete("database_away") || !database.up;
  const concerns: (Concern | false)[] = [
    isAway && { tone: "bad", advice: words.warnings.database_away },
    !isAway && !up.some(({ ready }) => ready) && { tone: "bad", advice: words.notReady },
    // The others report through the database, so nothing is known of them while it is away.
    !isAway && down.length > 0 && { tone: "bad", advice: words.nodeDown, nodes: down },
    ...[...warnings].map<Concern>((warning) => ({
      tone: "warning",
      advice: wordFor(words.warnings, warning) ?? words.otherWarning,
      nodes: up.filter(({ warnings }) => warnings.includes(warning)),
    })),
    backups.state !== "good" && { tone: "warning", advice: words.backups[backups.state], href: "#backups" },
    failing_webhooks && { tone: "warning", advice: words.webhooks, href: "#webhooks" },
  ];
  return concerns.filter((concern) => concern !== false);
}

function Concerns({ health }: { health: Health }) {
  const words = healthWords();
  const concerns = concernsOf(health);
  return concerns.map(({ tone, advice: [what, cure], nodes, href }) => (
    <Note key={what} tone={tone} title={what}>
      {nodes && health.nodes.length > 1 && <p>{listOf(nodes.map(({ name }) => name))}</p>}
      <p>
        {cure}
        {sentenceGap()}
        {href && <a href={href}>{words.look}</a>}
      </p>
    </Note>
  ));
}

/** No fault of the server's, but easily overlooked. All is well only if these are too. */
function Reminders({ serverIsWell }: { serverIsWell: boolean }) {
  const words = healthWords();
  const load = () =>
    Promise.all([
      bodyOf(api.GET("/api/v1/admin/door")),
      bodyOf(api.GET("/api/v1/admin/notice")),
      bodyOf(api.GET("/api/v1/admin/tables", { params: { query: { stuck: true, limit: 1 } } })),
    ]);
  const [door, notice, tables] = useLatest(load) ?? [];
  const reminder = (tone: Tone, title: string, href: string, text?: string) => (
    <Note tone={tone} title={title}>
      <p>
        {text} <a href={href}>{words.look}</a>
      </p>
    </Note>
  );
  return (
    <>
      {serverIsWell && tables?.stuck === 0 && door?.open && <Note tone="good" title={words.allWell} />}
      {tables && tables.stuck > 0 && reminder("warning", words.stuck(tables.stuck), "#tables")}
      {door?.open === false && reminder("warning", words.doorClosed, "#door")}
      {notice?.text && reminder("info", words.noticeUp, "#notice", notice.text)}
    </>
  );
}

const roomText = (room: Schemas["Room"] | null | undefined) =>
  room && healthWords().room(fileSize(room.free_bytes), fileSize(room.total_bytes));

function NodeRow({ node }: { node: Node }) {
  const words = healthWords();
  const disk = roomText(node.disk);
  if (!node.up)
    return (
      <Row
        title={node.name}
        badges={<Badge tone="bad">{words.states.down}</Badge>}
        details={[words.lastHeard(ago(node.reported_at))]}
      />
    );
  return (
    <Row
      title={node.name}
      badges={
        <Badge tone={node.ready ? "good" : "warning"}>{node.ready ? words.states.ready : words.states.full}</Badge>
      }
      details={[
        words.load(count(node.connections), count(node.max_connections), count(node.tables)),
        disk && `${words.disk} ${disk}`,
        words.since(node.version, ago(node.started_at)),
      ]}
    />
  );
}

function Condition({ health: { database, backups, nodes } }: { health: Health }) {
  const words = healthWords();
  const only = nodes.length === 1 ? nodes[0] : undefined;
  return (
    <Card title={words.condition}>
      <Facts
        facts={[
          [words.database, database.up ? words.working : words.away],
          [words.lastBackup, backups.last_good ? ago(backups.last_good.taken_at) : words.never],
          [words.disk, roomText(only?.disk)],
          [words.memory, roomText(only?.memory)],
          [words.server, only && words.since(only.version, ago(only.started_at))],
        ]}
      />
      {!only && (
        <ul class="rows" aria-label={words.servers}>
          {nodes.map((node) => (
            <NodeRow key={node.name} node={node} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function Refusals({ refusals }: Health) {
  const words = healthWords();
  const rows = refusals.map(({ cause, count: times, last_at }) => {
    const [what, cure] = wordFor(words.causes, cause) ?? words.otherCause(cause);
    return <Row key={cause} title={what} text={cure} details={[words.times(count(times), ago(last_at))]} />;
  });
  return (
    <Card title={words.refusals}>
      {rows.length > 0 ? <ul class="rows">{rows}</ul> : <p class="aside">{words.noRefusals}</p>}
    </Card>
  );
}

export function OverviewPage() {
  const words = healthWords();
  return (
    <Page title={words.title}>
      <LiveView load={() => bodyOf(api.GET("/api/v1/admin/health"))}>
        {(health) => (
          <>
            <Concerns health={health} />
            {health.database.up && <Reminders serverIsWell={concernsOf(health).length === 0} />}
            <Card>
              <Facts
                class="tallies"
                facts={[
                  [words.online, count(health.connections)],
                  [words.tables, count(health.tables)],
                  [words.queued, count(health.queued)],
                ]}
              />
            </Card>
            <Condition health={health} />
            <Refusals {...health} />
          </>
        )}
      </LiveView>
    </Page>
  );
}
