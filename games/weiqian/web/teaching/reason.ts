// Why a throw came out as it did. The server judges; this only finds, in its rule book, the lines that it went by.

import type { AnimalRule, Pattern, RulesMessage, Throw } from "@weiqian/sdk";

export interface Reason {
  /** What the dice showed that decided the throw. A miss has none. */
  pattern?: Pattern;
  /** The animals that the dice would sooner have caught, had any been left. */
  gone: { animal: AnimalRule; pattern: Pattern }[];
  /** Whether this is a grand slam by repeating the first throw. */
  repeated?: boolean;
}

function shows(dice: number[], [group, ...others]: Pattern["groups"]): boolean {
  if (!group) return true;
  return group.faces.some((face) => {
    const rest = dice.filter((die) => die !== face);
    return dice.length - rest.length >= group.count && shows(rest, others);
  });
}

/** Nothing for a book without patterns, as release 1.0.0 sends, or for an outcome that a later release adds. */
export function reasonFor(rules: RulesMessage, { dice, outcome, animal: id, second }: Throw): Reason | undefined {
  const { animals, chances, specials, second_throw } = rules;
  if (!animals || !chances || !specials) return undefined;
  const shown = (...among: ({ patterns?: Pattern[] | null } | null | undefined)[]) =>
    among.flatMap((rule) => rule?.patterns ?? []).find(({ groups }) => shows(dice, groups));
  const goneOf = (passed: AnimalRule[]) =>
    passed.flatMap((animal) => {
      const pattern = shown(animal);
      return pattern ? [{ animal, pattern }] : [];
    });

  switch (outcome) {
    case "catch": {
      if (second) return { pattern: shown(second_throw), gone: [] };
      const place = animals.findIndex((animal) => animal.id === id);
      return { pattern: shown(animals[place]), gone: goneOf(animals.slice(0, place)) };
    }
    case "chance": {
      const chance = chances.find((chance) => chance.animal === id && shown(chance));
      return { pattern: shown(chance), gone: chance?.slam ? [] : goneOf(animals) };
    }
    case "miss":
      return { gone: second ? [] : goneOf(animals) };
    case "sweep":
    case "grand_slam": {
      const pattern = shown(...specials);
      return { pattern: pattern ?? shown(chances.find(({ slam }) => slam)), gone: [], repeated: !pattern };
    }
    default:
      return undefined;
  }
}
