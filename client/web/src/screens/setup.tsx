import { useSignal, type Signal } from "@preact/signals";
import type { CatalogEntry, CatalogOption, Mode } from "@weiqian/sdk";
import { useKept } from "../app/browser/places";
import { parseRoute } from "../app/browser/routes";
import { session } from "../app/session";
import { viewOf } from "../games/registry";
import { duration, local, t } from "../i18n/language";
import { Choice, Field, Form, NameField, Page, Stepper, type Fields } from "../ui";

const codeLengths = [6, 8];

interface Plan {
  entry: CatalogEntry;
  mode: Mode;
  seats: number;
  ruleset?: string;
  options: Record<string, string>;
}

/** The options to offer, each with the value that stands: the one chosen, if that is still on offer. */
function optionsOf({ entry: { id, options }, options: chosen }: Plan): (CatalogOption & { value: string })[] {
  return (viewOf(id).offer?.(options, chosen) ?? options).map((option) => {
    return { ...option, value: option.values.find(({ id }) => id === chosen[option.id])?.id ?? option.default };
  });
}

function begin(plan: Plan, field: Fields): unknown {
  const { entry, mode, seats, ruleset } = plan;
  if (mode === "online") return session.enterQueue({ type: "queue", game: entry.id, seats });
  const names = Array.from({ length: seats }, (_, seat) => field(`seat${seat}`).trim() || t().setup.player(seat + 1));
  return session.connection.request({
    type: "create",
    game: entry.id,
    mode,
    ruleset,
    bots: mode === "solo" ? seats - 1 : undefined,
    names: mode === "local" ? names : undefined,
    options: Object.fromEntries(optionsOf(plan).map(({ id, value }) => [id, value])),
  });
}

function SeatFields({ plan }: { plan: Signal<Plan> }) {
  const words = t().setup;
  const { entry, mode, seats } = plan.value;
  const { min_seats: least, max_seats: most } = entry.modes[mode]!;
  const setSeats = (seats: number) => (plan.value = { ...plan.value, seats });
  const setBots = (bots: number) => setSeats(bots + 1);
  if (mode === "private" || (least === most && mode !== "local")) return null;
  if (mode === "solo")
    return <Stepper label={words.bots} value={seats - 1} least={least - 1} most={most - 1} onChange={setBots} />;
  const nameField = (_: unknown, seat: number) => (
    <NameField
      label={words.player(seat + 1)}
      name={`seat${seat}`}
      required={false}
      autocomplete="off"
      defaultValue={seat === 0 ? session.player.value?.name : ""}
    />
  );
  return (
    <>
      <Stepper label={words.seats} value={seats} least={least} most={most} onChange={setSeats} />
      {mode === "local" && <div class="names">{Array.from({ length: seats }, nameField)}</div>}
    </>
  );
}

function RuleFields({ plan }: { plan: Signal<Plan> }) {
  const { entry, ruleset = entry.rulesets[0]?.id ?? "", options } = plan.value;
  const setRuleset = (ruleset: string) => (plan.value = { ...plan.value, ruleset });
  const setOption = (id: string, value: string) =>
    (plan.value = { ...plan.value, options: { ...options, [id]: value } });
  return (
    <>
      {entry.rulesets.length > 1 && (
        <Choice label={t().setup.ruleset} value={ruleset} options={entry.rulesets} onChange={setRuleset} />
      )}
      {optionsOf(plan.value).map(({ id, name, value, values }) => (
        <Choice label={local(name)} value={value} options={values} onChange={(value) => setOption(id, value)} />
      ))}
    </>
  );
}

/** Where a pasted link or a typed code leads. Null for a code of neither a table's length nor a tournament's. */
function addressOf(typed: string): string | null {
  const text = typed.normalize("NFKC");
  const { page, argument } = parseRoute(text.slice(text.indexOf("#")));
  if (text.includes("#")) return `${page}/${argument}`;
  const code = text.replace(/\W/g, "");
  return codeLengths.includes(code.length) ? `join/${code}` : null;
}

function CodeForm() {
  const words = t().setup;
  const typed = useKept("code", "");
  const mistyped = useSignal(false);
  function follow(field: Fields): void {
    const address = addressOf(field("code"));
    mistyped.value = address === null;
    if (address !== null) location.hash = address;
  }
  return (
    <Form send={follow} submit={words.join} primary={false}>
      <Field
        label={words.code}
        name="code"
        autocomplete="off"
        autocapitalize="characters"
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
      />
      {mistyped.value && (
        <p class="error" role="alert">
          {words.codeLength}
        </p>
      )}
    </Form>
  );
}

export function SetupScreen({ entry, mode }: { entry: CatalogEntry; mode: Mode }) {
  const words = t().setup;
  const { min_seats, max_seats } = entry.modes[mode]!;
  const seats = Math.min(max_seats, Math.max(min_seats, mode === "local" ? 2 : 4));
  const limits = session.server.value?.limits;
  const plan = useSignal<Plan>({ entry, mode, seats, options: {} });
  return (
    <Page title={local(entry.name)}>
      <div class="panel narrow">
        <h2>{t().modes[mode]}</h2>
        <p class="aside">
          {words.about[mode]}
          {(mode === "solo" || mode === "local") &&
            limits &&
            words.keptFor(duration(limits.solo_life_ms ?? limits.table_life_ms))}
        </p>
        <Form send={(field) => begin(plan.value, field)} submit={words.begin[mode]}>
          <SeatFields plan={plan} />
          {mode !== "online" && <RuleFields plan={plan} />}
        </Form>
      </div>
      {mode === "private" && (
        <div class="panel narrow">
          <h2>{words.haveCode}</h2>
          <CodeForm />
        </div>
      )}
    </Page>
  );
}
