import { signal, type ReadonlySignal, type Signal } from "@preact/signals";
import { Refusal, type ConnectionStatus } from "@weiqian/sdk/internal";
import { allViews } from "../games/registry";
import { local, sentences, t } from "../i18n/language";
import { codeWords, reasonWords } from "../i18n/refusals";

const shownMs = 7000;
const toasts = signal<string[]>([]);

export function toast(text: string): void {
  toasts.value = [...new Set([...toasts.value, text])];
  setTimeout(() => (toasts.value = toasts.value.filter((other) => other !== text)), shownMs);
}

/** Why a request was refused, in the player's words. The server's `message` is English, and is never shown. */
export function causeOf({ code, reason = "" }: Refusal): string {
  const known = [reasonWords, ...allViews().map((view) => view.reasonWords)].find((words) => words?.[reason]);
  return local(known?.[reason] ?? codeWords[code] ?? codeWords.bad_request);
}

/** The cause of a failure, and how long to wait. */
export function explain(error: unknown): string {
  if (!(error instanceof Refusal)) throw error;
  return sentences(causeOf(error), !!error.retryInMs && t().tryAgainIn(Math.ceil(error.retryInMs / 1000)));
}

export function report(error: unknown): void {
  toast(explain(error));
}

/** `low` puts them at the foot, for a screen whose news is at its top. */
export function Toasts({ status, low }: { status?: Signal<ConnectionStatus>; low?: ReadonlySignal<boolean> }) {
  return (
    <div class={low?.value ? "toasts low" : "toasts"} role="status">
      {status?.value === "reconnecting" && <p class="trouble">{t().link.reconnecting}</p>}
      {toasts.value.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
