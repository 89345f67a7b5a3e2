import type { CatalogEntry } from "@weiqian/sdk";
import { api, bodyOf, type Schemas } from "../api/client";
import { loadGames } from "../api/games";
import { Choice, local, replaceRouteLater, Stepper, useKept } from "../shared";
import { Form } from "../ui/actions";
import { duration } from "../ui/format";
import { Pick, TextField, useSettled } from "../ui/inputs";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card } from "../ui/parts";
import { Estimate } from "./estimate";
import { planWords } from "./plan-words";
import { tournamentWords } from "./words";

const mostEntrants = 5000;
const mostRounds = 20;
const clocksMs = [30_000, 120_000, 300_000];
const breaksMs = [60_000, 300_000];

const seatsOf = ({ modes }: CatalogEntry) => modes.online ?? modes.private;

function usualPlan(game: CatalogEntry) {
  return {
    game: game.id,
    ruleset: game.rulesets[0]?.id,
    options: Object.fromEntries(game.options.map((option) => [option.id, option.default])),
    format: "knockout" as "knockout" | "swiss",
    table_size: seatsOf(game)!.max_seats,
    advance: 1,
    rounds: 3,
    // In a hall, phones fall asleep between throws.
    idle: game.takes_skill ? ("forfeit" as const) : ("auto" as const),
    idle_timeout_ms: null as number | null,
    break_ms: 60_000 as number | null,
  };
}

type Plan = ReturnType<typeof usualPlan>;

interface FieldsProps {
  game: CatalogEntry;
  plan: Plan;
  change: (part: Partial<Plan>) => void;
}

/** Without what its format does not use. */
function orderOf({ advance, rounds, ...plan }: Plan): Omit<Schemas["TournamentOrder"], "name"> {
  return plan.format === "knockout" ? { ...plan, advance } : { ...plan, rounds };
}

function RuleFields({ game, plan, change }: FieldsProps) {
  const setOption = (id: string) => (value: string) => change({ options: { ...plan.options, [id]: value } });
  return (
    <>
      {game.rulesets.length > 1 && (
        <Choice
          label={planWords().ruleset}
          value={plan.ruleset!}
          options={game.rulesets}
          onChange={(ruleset) => change({ ruleset })}
        />
      )}
      {game.options.map(({ id, name, values }) => (
        <Choice key={id} label={local(name)} value={plan.options[id]!} options={values} onChange={setOption(id)} />
      ))}
    </>
  );
}

function FormatFields({ game, plan, change }: FieldsProps) {
  const words = planWords();
  const { format, table_size, advance, rounds } = plan;
  const { min_seats, max_seats } = seatsOf(game)!;
  const setSize = (table_size: number) => change({ table_size, advance: Math.min(advance, table_size - 1) });
  return (
    <>
      <Pick
        label={words.format}
        value={format}
        options={words.formats}
        hint={words.formatHints[format]}
        onChange={(format) => change({ format })}
      />
      <Stepper
        label={words.tableSize}
        value={table_size}
        least={Math.max(2, min_seats)}
        most={max_seats}
        onChange={setSize}
      />
      {format === "knockout" ? (
        <Stepper
          label={words.advance}
          value={advance}
          least={1}
          most={table_size - 1}
          onChange={(advance) => change({ advance })}
        />
      ) : (
        <Stepper
          label={words.rounds}
          value={rounds}
          least={1}
          most={mostRounds}
          onChange={(rounds) => change({ rounds })}
        />
      )}
    </>
  );
}

function PaceFields({ game, plan, change }: FieldsProps) {
  const words = planWords();
  const times = (choicesMs: number[], otherwise: string) => ({
    ...Object.fromEntries(choicesMs.map((ms) => [String(ms), duration(ms)])),
    null: otherwise,
  });
  const msIn = (choice: string) => (choice === "null" ? null : Number(choice));
  return (
    <>
      {!game.takes_skill && (
        <Pick
          label={words.idle}
          value={plan.idle}
          options={words.idles}
          hint={words.idleHints[plan.idle]}
          onChange={(idle) => change({ idle })}
        />
      )}
      <Pick<string>
        label={words.clock}
        value={String(plan.idle_timeout_ms)}
        options={times(clocksMs, words.usualClock)}
        hint={game.takes_skill ? words.idleHints.forfeit : undefined}
        onChange={(choice) => change({ idle_timeout_ms: msIn(choice) })}
      />
      <Pick<string>
        label={words.rest}
        value={String(plan.break_ms)}
        options={times(breaksMs, words.untilYouSay)}
        hint={plan.break_ms === null ? words.restHints.untimed : words.restHints.timed}
        onChange={(choice) => change({ break_ms: msIn(choice) })}
      />
    </>
  );
}

function Forecast({ plan }: { plan: Plan }) {
  const expected = useKept("expected", "60");
  const entrants = Math.min(mostEntrants, Math.floor(Number(expected.value.normalize("NFKC"))) || 0);
  const asked = useSettled(JSON.stringify({ ...orderOf(plan), entrants }));
  const body = JSON.parse(asked) as Schemas["EstimateOrder"];
  return (
    <>
      <TextField label={planWords().expected} text={expected} inputMode="numeric" required={false} maxLength={4} />
      <div class="forecast" role="status">
        {body.entrants > 0 && (
          <LiveView key={asked} steady load={() => bodyOf(api.POST("/api/v1/tournament-estimates", { body }))}>
            {(estimate) => <Estimate of={estimate} timedBreaks={body.break_ms !== null} />}
          </LiveView>
        )}
      </div>
    </>
  );
}

function PlanForm({ games }: { games: CatalogEntry[] }) {
  const words = planWords();
  const name = useKept("name", "");
  const plan = useKept("plan", usualPlan(games[0]!));
  const gameOf = (id: string) => games.find((game) => game.id === id) ?? games[0]!;
  const change = (part: Partial<Plan>) => void (plan.value = { ...plan.value, ...part });
  const fields = { game: gameOf(plan.value.game), plan: plan.value, change };
  function setGame(id: string): void {
    const { format, rounds, break_ms } = plan.value;
    plan.value = { ...usualPlan(gameOf(id)), format, rounds, break_ms };
  }
  async function create(): Promise<void> {
    const moveOn = replaceRouteLater();
    const body = { ...orderOf(plan.value), name: name.value.trim() };
    const { tournament } = await bodyOf(api.POST("/api/v1/tournaments", { body }));
    moveOn(`tournaments/${tournament}`);
  }
  return (
    <Form submit={words.submit} send={create}>
      <Card>
        <TextField label={words.name} text={name} maxLength={80} placeholder={words.nameExample} />
        {games.length > 1 && <Choice label={words.game} value={plan.value.game} options={games} onChange={setGame} />}
        <RuleFields {...fields} />
      </Card>
      <Card>
        <FormatFields {...fields} />
      </Card>
      <Card>
        <PaceFields {...fields} />
      </Card>
      <Card>
        <Forecast plan={plan.value} />
      </Card>
    </Form>
  );
}

export function NewTournamentPage() {
  return (
    <Page title={tournamentWords().create} parent="tournaments">
      <LiveView steady load={loadGames}>
        {(games) => <PlanForm games={games.filter(seatsOf)} />}
      </LiveView>
    </Page>
  );
}
