import { useSignal } from "@preact/signals";
import { api, bodyOf } from "../api/client";
import { count, IconButton, Switch, toast, useKept, useTapGuard } from "../shared";
import { Form, Question } from "../ui/actions";
import { TextArea, TextField } from "../ui/inputs";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card } from "../ui/parts";
import { explain } from "../ui/refusals";
import { peopleWords } from "./words";

const mostWordsShown = 60;

function Door({ open }: { open: boolean }) {
  const words = peopleWords().door;
  const asking = useSignal(false);
  const guard = useTapGuard(String(open));
  const set = (open: boolean) => api.PUT("/api/v1/admin/door", { body: { open } });
  const toggle = () => (open ? (asking.value = true) : set(true).catch((error: unknown) => toast(explain(error))));
  return (
    <div class="explained">
      <Switch
        label={words.open}
        value={open}
        locked={guard.attributes["aria-disabled"]}
        onChange={() => guard.tap(toggle)}
      />
      <p class="aside">{open ? words.openMeans : words.closedMeans}</p>
      <Question open={asking} question={words.closeQuestion} submit={words.close} send={() => set(false)}>
        <p>{words.closeMeans}</p>
      </Question>
    </div>
  );
}

function Word({ word }: { word: string }) {
  const words = peopleWords().door;
  const asking = useSignal(false);
  const allow = () => api.DELETE("/api/v1/admin/words/{word}", { params: { path: { word } } });
  return (
    <li>
      <bdi>{word}</bdi>
      <IconButton icon="close" label={words.allow(word)} onClick={() => (asking.value = true)} />
      <Question open={asking} question={words.allowQuestion(word)} submit={words.allowSubmit} send={allow} />
    </li>
  );
}

function WordList({ all }: { all: string[] }) {
  const words = peopleWords().door;
  const sought = useKept("search", "");
  const found = all.filter((word) => word.toLowerCase().includes(sought.value.trim().toLowerCase()));
  if (all.length === 0) return <p class="aside">{words.noWords}</p>;
  return (
    <>
      {(all.length > mostWordsShown || sought.value) && (
        <TextField type="search" label={words.findWord} text={sought} required={false} />
      )}
      <ul class="words">
        {found.slice(0, mostWordsShown).map((word) => (
          <Word key={word} word={word} />
        ))}
      </ul>
      {found.length > mostWordsShown && <p class="aside">{words.firstWords(mostWordsShown, count(found.length))}</p>}
    </>
  );
}

export function DoorPage() {
  const words = peopleWords().door;
  const typed = useKept("words", "");
  async function forbid(): Promise<void> {
    // People part a list with whatever their keyboard has.
    const list = typed.value.split(/[\n,，、;；]/).map((word) => word.trim());
    await api.POST("/api/v1/admin/words", { body: { words: list.filter(Boolean) } });
    typed.value = "";
  }
  return (
    <Page title={words.title} parent="more">
      <Card title={words.door}>
        <LiveView load={() => bodyOf(api.GET("/api/v1/admin/door"))}>{({ open }) => <Door open={open} />}</LiveView>
      </Card>
      <Card title={words.words} about={words.wordsAbout}>
        <Form submit={words.add} send={forbid}>
          <TextArea label={words.newWords} text={typed} rows={3} />
        </Form>
        <LiveView load={() => bodyOf(api.GET("/api/v1/admin/words"))}>
          {(list) => <WordList all={list.words} />}
        </LiveView>
      </Card>
    </Page>
  );
}
