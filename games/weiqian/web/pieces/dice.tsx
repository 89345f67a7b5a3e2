import { classes } from "@weiqian/web";

const pips = [
  "M12 12h0",
  "M12 7.3h0M12 16.7h0",
  "M6.5 6.5h0M12 12h0M17.5 17.5h0",
  "M7.5 7.5h0M16.5 7.5h0M7.5 16.5h0M16.5 16.5h0",
  "M6.5 6.5h0M17.5 6.5h0M12 12h0M6.5 17.5h0M17.5 17.5h0",
  "M8 6h0M8 12h0M8 18h0M16 6h0M16 12h0M16 18h0",
];

export function Face({ value, idle }: { value: number; idle?: boolean }) {
  return (
    <svg class={classes("face", `face-${value}`, idle && "idle")} viewBox="0 0 24 24" aria-hidden="true">
      <path d={pips[value - 1]} />
    </svg>
  );
}

/** With `scoring`, the dice that did not count are faded. */
export function DiceRow({ dice, scoring = [] }: { dice: number[]; scoring?: number[] }) {
  return (
    <span class="dice-row" role="img" aria-label={dice.join(" ")}>
      {dice.map((value, index) => (
        <Face value={value} idle={scoring.length > 0 && !scoring.includes(index)} />
      ))}
    </span>
  );
}

/** A die that comes to rest with `value` on top. Opposite faces add up to seven. */
function Cube({ value }: { value: number }) {
  const [a = 0, b = 0] = [1, 2, 3].filter((side) => side !== value && side !== 7 - value);
  return (
    <span class="cube">
      {[value, 7 - value, a, 7 - a, b, 7 - b].map((side) => (
        <span>
          <Face value={side} />
        </span>
      ))}
    </span>
  );
}

/** A number from -1 to 1 that looks arbitrary, but is the same each time it is drawn. */
const scatter = (seed: number): number => (Math.sin(seed * 12.9898) * 43758.5453) % 1;

interface ThrowProps {
  dice: number[];
  turn: number;
  /** The dice to pick out, once they have landed. */
  scoring: number[];
  animated: boolean;
}

export function ThrownDice({ dice, turn, scoring, animated }: ThrowProps) {
  const spin = scatter(turn) * Math.PI;
  return dice.map((value, index) => {
    const seed = turn * 7 + index;
    const angle = spin + (index * 2 * Math.PI) / 5;
    const reach = index === 5 ? 0 : 0.225 + scatter(seed) * 0.012;
    const style = {
      "--x": (Math.cos(angle) * reach).toFixed(3),
      "--y": (Math.sin(angle) * reach).toFixed(3),
      "--turn": `${Math.round(scatter(seed + 0.5) * 35)}deg`,
      "--index": index,
    };
    const standing = scoring.length > 0 && (scoring.includes(index) ? "scoring" : "idle");
    return (
      <span key={`${turn}.${index}`} class={classes("die", animated && "tumbling", standing)} style={style}>
        {animated ? <Cube value={value} /> : <Face value={value} />}
      </span>
    );
  });
}
