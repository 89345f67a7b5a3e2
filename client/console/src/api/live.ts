// What a page shows is read again every few seconds, and after each change. A failure leaves the last answer in place,
// marked as old.

import { signal } from "@preact/signals";
import { Refusal } from "@weiqian/sdk";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { isOutage, writes } from "./client";

const everyMs = 4000;

export interface Staleness {
  /** Null while a page that has slept is catching up. */
  cause: Refusal | null;
  /** When what is shown was read, if anything is. */
  readAt: Date | null;
}

/** Those on the screen that could not be read again. */
export const stale = signal<Map<object, Staleness>>(new Map());

export class Live<T> {
  readonly answer = signal<{ value: T } | { refusal: Refusal } | null>(null);
  private readAt: Date | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Only the latest read counts, so a slow answer never replaces a newer one. */
  private reads = 0;

  /** What is `steady` never changes, so it is read only until the server has answered. */
  constructor(
    public load: () => Promise<T>,
    private readonly steady: boolean,
  ) {}

  /** Returns the function that stops it. */
  start(): () => void {
    const wake = (): void => {
      if (document.hidden || this.settled) return;
      if (this.readAt && Date.now() - this.readAt.getTime() > 3 * everyMs) this.mark(null);
      void this.read();
    };
    const unsubscribe = writes.subscribe(() => void this.read());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    return () => {
      unsubscribe();
      document.removeEventListener("visibilitychange", wake);
      removeEventListener("online", wake);
      clearTimeout(this.timer);
      this.reads++;
      this.unmark();
    };
  }

  async read(): Promise<void> {
    if (this.settled) return;
    clearTimeout(this.timer);
    const read = ++this.reads;
    const answer = await this.load().then(
      (value) => ({ value }),
      (refusal: unknown) => {
        if (refusal instanceof Refusal) return { refusal };
        throw refusal;
      },
    );
    if (read !== this.reads) return;
    if ("refusal" in answer && isOutage(answer.refusal)) {
      this.mark(answer.refusal);
    } else {
      this.answer.value = answer;
      this.readAt = new Date();
      this.unmark();
    }
    this.timer = setTimeout(() => document.hidden || void this.read(), everyMs);
  }

  private get settled(): boolean {
    return this.steady && this.readAt !== null;
  }

  private mark(cause: Refusal | null): void {
    stale.value = new Map(stale.peek()).set(this, { cause, readAt: this.readAt });
  }

  private unmark(): void {
    if (stale.peek().has(this)) stale.value = new Map([...stale.peek()].filter(([live]) => live !== this));
  }
}

/** Keeps reading `load` for as long as the component is shown. A new `key` on the component starts afresh. */
export function useLive<T>(load: () => Promise<T>, steady = false): Live<T> {
  const live = useMemo(() => new Live(load, steady), []);
  live.load = load;
  useLayoutEffect(() => live.start(), []);
  return live;
}

/** The latest answer of `load`, for what a page can do without. */
export function useLatest<T>(load: () => Promise<T>): T | undefined {
  const answer = useLive(load).answer.value;
  return answer && "value" in answer ? answer.value : undefined;
}
