import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { stale, useLive, type Live } from "../api/live";
import { Button, classes, languageTag, restoreScroll, sentenceGap, sentences, useKept, Waiting } from "../shared";
import { Empty } from "./parts";
import { explain } from "./refusals";
import { commonWords } from "./words";

/** Says, above whatever page is shown, that it is not up to date. */
export function StaleBanner() {
  const words = commonWords();
  const all = [...stale.value.values()];
  const cause = all.find(({ cause }) => cause)?.cause;
  const readAt = all.find(({ readAt }) => readAt)?.readAt;
  if (all.length === 0) return null;
  return (
    <p class="stale-banner" role="alert">
      <b>{cause ? explain(cause) : words.updating}</b>
      {sentenceGap()}
      {sentences(
        cause && words.retrying,
        readAt && words.asOf(readAt.toLocaleString(languageTag(), { dateStyle: "short", timeStyle: "medium" })),
      )}
    </p>
  );
}

function Answer<T>({ live, children }: { live: Live<T>; children: (value: T) => ComponentChildren }) {
  const answer = live.answer.value;
  useLayoutEffect(restoreScroll, [answer]);
  if (!answer) return stale.value.has(live) ? <Empty>{commonWords().nothingYet}</Empty> : <Waiting />;
  return "value" in answer ? children(answer.value) : <Empty>{explain(answer.refusal)}</Empty>;
}

interface LiveViewProps<T> {
  load: () => Promise<T>;
  steady?: boolean;
  children: (value: T) => ComponentChildren;
}

/** Draws what `load` gives and, unless it is `steady`, keeps it up to date. */
export function LiveView<T>({ load, steady, children }: LiveViewProps<T>) {
  return <Answer live={useLive(load, steady)}>{children}</Answer>;
}

interface Listing<Entry> {
  entries: Entry[];
  next: string | null;
}

interface LiveListProps<Entry> {
  /** Tells it from the page's other lists. */
  name: string;
  class?: string;
  load: (cursor?: string) => Promise<Listing<Entry>>;
  empty: string;
  children: (entry: Entry, listed: Entry[]) => ComponentChildren;
}

/** A list that the server sends a page at a time. Back and a reload bring as many pages as had been read. */
export function LiveList<Entry>({ name, class: look, load, empty, children }: LiveListProps<Entry>) {
  const pages = useKept(`${name}.pages`, 1);
  const live = useLive(async () => {
    let { entries, next } = await load();
    for (let read = 1; read < pages.peek() && next !== null; read++) {
      const page = await load(next);
      [entries, next] = [[...entries, ...page.entries], page.next];
    }
    return { entries, next };
  });
  const showMore = (): Promise<void> => {
    pages.value++;
    return live.read();
  };
  return (
    <Answer live={live}>
      {({ entries, next }) => (
        <>
          {entries.length > 0 ? (
            <ul class={classes("rows", look)}>{entries.map((entry) => children(entry, entries))}</ul>
          ) : (
            <Empty>{empty}</Empty>
          )}
          {next !== null && <Button look="more" label={commonWords().showMore} onClick={showMore} />}
        </>
      )}
    </Answer>
  );
}
