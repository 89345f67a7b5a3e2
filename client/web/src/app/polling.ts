import type { Signal } from "@preact/signals";
import { Refusal } from "@weiqian/sdk";

/**
 * Calls `refresh` for as long as `nextInMs` gives a time, and no sooner than a refusal allows. `trouble` holds why the
 * last call failed.
 */
export async function poll(
  refresh: () => Promise<void>,
  nextInMs: () => number | null,
  trouble: Signal<Refusal | null>,
): Promise<void> {
  for (;;) {
    try {
      await refresh();
      trouble.value = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble.value = error;
    }
    const waitMs = nextInMs();
    if (waitMs === null) return;
    await new Promise((resolve) => setTimeout(resolve, Math.max(waitMs, trouble.value?.retryInMs ?? 0)));
  }
}
