import { useLayoutEffect, useRef } from "preact/hooks";
import type { Animal, WeiqianState } from "@weiqian/sdk";
import { prefersStillness, type Scene } from "@weiqian/web";
import { takenFromPool } from "../model";
import { Stick } from "./sticks";

const flightMs = 850;
const staggerMs = 60;

function centreOf(selector: string): string | null {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box ? `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%)` : null;
}

function fly(stick: HTMLElement, animal: string, seat: number, delay: number): void {
  const from = centreOf(`[data-animal="${CSS.escape(animal)}"] .stick`);
  const to = centreOf(`[data-seat="${seat}"]`);
  if (!from || !to || prefersStillness()) return;
  const path = [
    { transform: `${from} rotate(0) scale(1)`, opacity: 1 },
    { transform: `${from} rotate(-10deg) scale(1.35)`, opacity: 1, offset: 0.22, easing: "ease-in-out" },
    { transform: `${to} rotate(80deg) scale(0.8)`, opacity: 1, offset: 0.85 },
    { transform: `${to} rotate(90deg) scale(0.4)`, opacity: 0 },
  ];
  stick.animate(path, { duration: flightMs, delay });
}

function Flight({ animal, seat, delay, fresh }: { animal: Animal; seat: number; delay: number; fresh: boolean }) {
  const stick = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (fresh && stick.current) fly(stick.current, animal.id, seat, delay);
  }, []);
  return (
    <span ref={stick} class="flight">
      <Stick animal={animal} />
    </span>
  );
}

/** The sticks of the throw that has just landed, on their way from the rack to its thrower. */
export function Flights({ state, scene }: { state: WeiqianState; scene: Scene<WeiqianState> }) {
  const beat = scene.recent.find(({ event }) => event.type === "rolled" && event.turn === state.last?.turn);
  if (beat?.event.type !== "rolled") return null;
  const { seat, turn } = beat.event;
  const taken = takenFromPool(beat.before.state.pool, beat.event);
  // A throw that the next one cut short still gets its flight. One that a take-back brings into view again does not.
  const undone = scene.recent.some(({ event }) => event.type === "undone" && event.seq > beat.event.seq);
  const fresh = scene.fresh !== null && !undone;
  return state.animals
    .filter(({ id }) => id in taken)
    .map((animal, order) => (
      <Flight key={`${turn}.${animal.id}`} animal={animal} seat={seat} delay={order * staggerMs} fresh={fresh} />
    ));
}
