import { useSignal, useSignalEffect } from "@preact/signals";
import { api, bodyOf, type Schemas } from "../api/client";
import { gameName } from "../api/games";
import { local, toast, useKept } from "../shared";
import { Act, Ask, Form } from "../ui/actions";
import { TextArea } from "../ui/inputs";
import { Card, Note, Verbatim } from "../ui/parts";
import { explain } from "../ui/refusals";
import { serverWords } from "./words";

const mostBytes = 64 * 1024;

interface Checked {
  file: Blob;
  verdict: Schemas["RulesetCheck"];
}

/** The bytes go as they are: decoding them here would hide a file in the wrong encoding from the check. */
const asBody = (file: Blob) => ({
  body: "",
  bodySerializer: () => file,
  headers: { "Content-Type": "application/toml" },
});

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "center" });

/** The server puts what it quotes from the file between backticks. */
const withCode = (text: string) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part));

function Fault({ reason, line, detail, detail_zh }: Schemas["RulesetFault"]) {
  const words = serverWords().rules;
  if (detail.endsWith("save it as UTF-8"))
    return (
      <Note tone="bad" title={words.encoding}>
        <p>{words.encodingCure}</p>
      </Note>
    );
  if (reason === "ruleset_id_taken")
    return (
      <Note tone="bad" title={words.idTaken}>
        <p>{words.idTakenCure}</p>
      </Note>
    );
  return (
    <Note tone="bad" title={words.faulty(line)}>
      <p>{words.faultyCure}</p>
      <p lang={detail_zh ? undefined : "en"}>{withCode(local({ en: detail, zh: detail_zh ?? detail }))}</p>
    </Note>
  );
}

function Verdict({ file, verdict, onAdded }: Checked & { onAdded: () => void }) {
  const words = serverWords().rules;
  if (verdict.fault) return <Fault {...verdict.fault} />;
  const name = local(verdict.name!);
  const replace = Boolean(verdict.replaces);
  async function add(): Promise<void> {
    await api.POST("/api/v1/admin/rulesets", { params: { query: { replace } }, ...asBody(file) });
    toast(words.added(name));
    onAdded();
  }
  return (
    <>
      <Note tone={replace ? "warning" : "good"} title={words.good(name, gameName(verdict.game!))}>
        {replace && <p>{words.replaces}</p>}
        {verdict.report && <Verbatim label={words.odds} text={verdict.report} />}
      </Note>
      {replace ? (
        <Ask danger label={words.replace} question={words.replaceQuestion(verdict.id!)} send={add}>
          <p>{words.replaceMeans}</p>
        </Ask>
      ) : (
        <Act look="primary" label={words.accept} act={add} />
      )}
    </>
  );
}

export function AddRuleset() {
  const words = serverWords().rules;
  const text = useKept("ruleset", "");
  const checked = useSignal<Checked | null>(null);
  // A verdict is only on the text that was checked.
  useSignalEffect(() => void (text.value, (checked.value = null)));
  async function check(file: Blob): Promise<void> {
    checked.value = null;
    if (file.size > mostBytes) return toast(words.tooLarge);
    checked.value = { file, verdict: await bodyOf(api.POST("/api/v1/admin/rulesets/check", asBody(file))) };
  }
  async function onChoose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // A copy, so that what is added is what was checked, and the same file can be chosen again once it is mended.
    const copy = file && new Blob([await file.slice(0, mostBytes + 1).arrayBuffer()]);
    input.value = "";
    if (copy) await check(copy).catch((error: unknown) => toast(explain(error)));
  }
  function onAdded(): void {
    checked.value = null;
    text.value = "";
  }
  return (
    <Card title={words.add} about={words.addAbout}>
      <label class="button file">
        {words.chooseFile}
        <input type="file" class="unseen" onChange={({ currentTarget }) => void onChoose(currentTarget)} />
      </label>
      <Form plain submit={words.check} send={() => check(new Blob([text.value]))}>
        <TextArea label={words.paste} text={text} rows={5} />
      </Form>
      {checked.value && (
        <div class="form" role="status" ref={reveal}>
          <Verdict {...checked.value} onAdded={onAdded} />
        </div>
      )}
    </Card>
  );
}
