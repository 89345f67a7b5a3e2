import type { Beat, RulesMessage, Throw, WeiqianState } from "@weiqian/sdk/internal";
import { local, nameAt, named, spoken, type Line } from "@weiqian/web";
import type { WeiqianTable } from "./model";
import { reasonFor } from "./teaching/reason";
import { weiqianWords } from "./words";

/** What a throw brought, in a word or two. */
export function callOf(state: WeiqianState, thrown: Throw): string {
  const words = weiqianWords();
  const animal = state.animals.find(({ id }) => id === thrown.animal);
  const name = animal ? local(animal.name) : "";
  const caught = `${name} +${animal?.columns ?? 0}`;
  return named({ catch: caught, chance: words.chanceCall(name), miss: words.miss, ...words.specials }, thrown.outcome);
}

/** Why it brought that, in a line: "顺已取完，一个4 → 小鸡". Without the rule book, only what it brought. */
export function reasonLine(state: WeiqianState, rules: RulesMessage | undefined, thrown: Throw): string {
  const words = weiqianWords().reason;
  const reason = rules && reasonFor(rules, thrown);
  if (!reason) return callOf(state, thrown);
  const { pattern, gone, repeated } = reason;
  const animal = state.animals.find(({ id }) => id === thrown.animal);
  const name = animal ? local(animal.name) : "";
  const result = named({ catch: name, chance: words.chanceAt(name), ...words.results }, thrown.outcome);
  const shown = pattern && local(pattern.name);
  let causes = [gone[0] && words.gone(local(gone[0].animal.name)), shown];
  if (thrown.second && shown) causes = [repeated ? words.repeated(shown) : words.onSecond(shown)];
  else if (thrown.second && rules.second_throw) causes = [words.secondLacks(local(rules.second_throw.shows))];
  const line = `${causes.filter(Boolean).join(words.comma) || words.nothing} → ${result}`;
  return line.charAt(0).toUpperCase() + line.slice(1);
}

export function throwLine(table: WeiqianTable, thrown: Throw): Line {
  const words = weiqianWords();
  const who = nameAt(table, thrown.seat);
  const animal = table.state.animals.find(({ id }) => id === thrown.animal);
  const what = animal ? local(animal.name) : "";
  const lead = thrown.second ? words.onSecondThrow : "";
  switch (thrown.outcome) {
    case "catch":
      return { text: lead + words.caught(who, what, animal?.columns ?? 0), voice: what, routine: true };
    case "chance":
      return { text: words.chance(who, what), voice: words.chanceCall(what) };
    case "sweep":
      return spoken(words.swept(who));
    case "grand_slam":
      return spoken(words.slammed(who));
    default:
      return { text: lead + words.missed(who), voice: words.miss, routine: true };
  }
}

export function linesOf({ event, before, after }: Beat<WeiqianState>): Line[] {
  const words = weiqianWords();
  const { phase, next } = after.state;
  const lines: Line[] = [];
  if (event.type === "started") lines.push(spoken(words.opens(nameAt(after, event.order?.[0] ?? 0))));
  if (event.type === "rolled") lines.push(throwLine(after, event));
  if (event.type === "undone") lines.push(spoken(words.undone));
  // A throw that ends the game empties the table, and taking it back fills it: neither is news of a phase.
  if (before.state.phase !== phase && next && !before.state.takeback)
    lines.push({ text: named(words.phaseBegins, phase), voice: named(words.phases, phase) });
  return lines;
}
