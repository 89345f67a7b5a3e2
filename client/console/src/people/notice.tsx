import { api, bodyOf } from "../api/client";
import { toast, useKept } from "../shared";
import { Ask, Form } from "../ui/actions";
import { TextArea } from "../ui/inputs";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card } from "../ui/parts";
import { peopleWords } from "./words";

/** This many Chinese characters are within the server's 1,000 bytes. */
const mostCharacters = 300;

function Pinned({ text }: { text: string | null }) {
  const words = peopleWords().notice;
  if (text === null) return <p class="aside">{words.none}</p>;
  return (
    <>
      <p class="quotation">{text}</p>
      <Ask label={words.takeDown} question={words.takeDownQuestion} send={() => api.DELETE("/api/v1/admin/notice")}>
        <p class="quotation">{text}</p>
      </Ask>
    </>
  );
}

export function NoticePage() {
  const words = peopleWords().notice;
  const draft = useKept("notice", "");
  async function pin(): Promise<void> {
    // A notice is one line.
    await api.PUT("/api/v1/admin/notice", { body: { text: draft.value.trim().replace(/\s+/g, " ") } });
    draft.value = "";
    toast(words.isUp);
  }
  return (
    <Page title={words.title} parent="more">
      <Card title={words.pinned}>
        <LiveView load={() => bodyOf(api.GET("/api/v1/admin/notice"))}>{({ text }) => <Pinned text={text} />}</LiveView>
      </Card>
      <Card title={words.write} about={words.about}>
        <Form submit={words.pin} send={pin}>
          <TextArea label={words.text} text={draft} rows={3} maxLength={mostCharacters} placeholder={words.example} />
        </Form>
      </Card>
    </Page>
  );
}
