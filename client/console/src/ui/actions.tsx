// The ways to change something. Each takes one tap at a time, and says why if the server refuses.

import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { Button, classes, Dialog, toast, useTapGuard } from "../shared";
import { explain } from "./refusals";
import { commonWords } from "./words";

interface ActProps {
  label: string;
  look?: "primary" | "quiet";
  /** Its words meanwhile, if it may take long. */
  busyLabel?: string;
  act: () => Promise<unknown>;
}

/** Acts at once: for what is harmless, or easily undone. */
export function Act({ label, busyLabel = label, look, act }: ActProps) {
  const busy = useSignal(false);
  async function onClick(): Promise<void> {
    busy.value = true;
    await act().catch((error: unknown) => toast(explain(error)));
    busy.value = false;
  }
  return <Button label={busy.value ? busyLabel : label} meaning={label} look={look} onClick={onClick} />;
}

export type Fields = (name: string) => string;

interface FormProps {
  submit: string;
  danger?: boolean;
  /** For a button that is not the main one of its page. */
  plain?: boolean;
  send: (field: Fields, form: HTMLFormElement) => Promise<unknown>;
  cancel?: () => void;
  children?: ComponentChildren;
}

export function Form({ submit, danger, plain, send, cancel, children }: FormProps) {
  const failure = useSignal<unknown>(null);
  const guard = useTapGuard(submit);
  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    guard.tap(() => {
      failure.value = null;
      const field: Fields = (name) => ((data.get(name) as string | null) ?? "").trim();
      return send(field, form).catch((error: unknown) => (failure.value = error));
    });
  }
  return (
    <form class="form" onSubmit={onSubmit}>
      {children}
      {failure.value !== null && (
        <p class="error" role="alert">
          {explain(failure.value)}
        </p>
      )}
      <div class="buttons">
        {cancel && (
          <button type="button" class="button" onClick={cancel}>
            {commonWords().keep}
          </button>
        )}
        <button class={classes("button", danger ? "danger" : !plain && "primary")} {...guard.attributes}>
          {submit}
        </button>
      </div>
    </form>
  );
}

interface QuestionProps extends Omit<FormProps, "cancel"> {
  /** It names what would change. */
  question: string;
}

/** A form in a dialog, which stays open until the server has agreed. */
export function Question({ open, question, send, ...form }: QuestionProps & { open: Signal<boolean> }) {
  const close = () => (open.value = false);
  return (
    <Dialog open={open} title={question}>
      <Form {...form} send={(...sent) => send(...sent).then(close)} cancel={close} />
    </Dialog>
  );
}

type AskProps = Omit<QuestionProps, "submit"> & { label: string; submit?: string; look?: ActProps["look"] };

/** A button that asks before it acts. */
export function Ask({ label, look, submit = label, ...question }: AskProps) {
  const open = useSignal(false);
  return (
    <>
      <Button
        label={label}
        look={look}
        class={classes(question.danger && "risky")}
        onClick={() => (open.value = true)}
      />
      <Question {...question} open={open} submit={submit} />
    </>
  );
}
