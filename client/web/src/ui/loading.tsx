import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { restoreScroll, useKept } from "../app/browser/places";
import { explain } from "../app/toasts";
import { t } from "../i18n/language";
import { Button } from "./controls";

export function Waiting() {
  return (
    <p class="waiting" role="status">
      {t().loading}
    </p>
  );
}

interface LoadingProps<T> {
  load: () => Promise<T>;
  /** Drawn in place of the wait. */
  meanwhile?: ComponentChildren;
  children: (value: T) => ComponentChildren;
}

/** Asks the server once, and draws a wait, then the answer or a failure that can be tried again. A new `key` asks anew. */
export function Loading<T>({ load, meanwhile, children }: LoadingProps<T>) {
  const outcome = useSignal<{ value: T } | { error: unknown } | null>(null);
  function start(): void {
    outcome.value = null;
    load().then(
      (value) => (outcome.value = { value }),
      (error: unknown) => (outcome.value = { error }),
    );
  }
  useLayoutEffect(start, []);
  useLayoutEffect(restoreScroll, [outcome.value]);
  if (!outcome.value) return meanwhile ?? <Waiting />;
  if ("value" in outcome.value) return children(outcome.value.value);
  return (
    <div class="panel narrow centred">
      <p role="alert">{explain(outcome.value.error)}</p>
      <div class="buttons">
        <Button label={t().home.title} href="#" />
        <Button look="primary" label={t().tryAgain} onClick={start} />
      </div>
    </div>
  );
}

interface PagedProps<Entry> {
  load: (cursor: string | null) => Promise<{ entries: Entry[]; next: string | null }>;
  empty: ComponentChildren;
  children: (entries: Entry[]) => ComponentChildren;
}

/** A list that the server sends a page at a time. Back and a reload bring as many pages as had been read. */
export function Paged<Entry>({ load, empty, children }: PagedProps<Entry>) {
  const wanted = useKept("pages", 1);
  const list = useSignal({ entries: [] as Entry[], next: null as string | null, pages: 0 });
  async function loadPages(): Promise<void> {
    do {
      const { entries, next, pages } = list.value;
      const page = await load(next);
      list.value = { entries: [...entries, ...page.entries], next: page.next, pages: pages + 1 };
    } while (list.value.next !== null && list.value.pages < wanted.value);
  }
  const { entries, next, pages } = list.value;
  const more = <Button look="more" label={t().more} onClick={() => (wanted.value = pages + 1)} />;
  return (
    <>
      {entries.length > 0 && children(entries)}
      <Loading key={wanted.value} load={loadPages}>
        {() => (next !== null ? more : entries.length === 0 && empty)}
      </Loading>
    </>
  );
}
