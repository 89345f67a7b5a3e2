// Inputs whose text is a signal's, so that it can be kept through a reload.

import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useEffect } from "preact/hooks";
import { Choice, Field, useKept } from "../shared";

type TextFieldProps = { label: string; text: Signal<string> } & InputHTMLAttributes<HTMLInputElement>;

export function TextField({ text, ...field }: TextFieldProps) {
  return (
    <Field
      autocomplete="off"
      {...field}
      value={text.value}
      onInput={({ currentTarget }) => (text.value = currentTarget.value)}
    />
  );
}

interface TextAreaProps {
  label: string;
  text: Signal<string>;
  rows: number;
  maxLength?: number;
  placeholder?: string;
}

export function TextArea({ label, text, ...area }: TextAreaProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <textarea
        {...area}
        required
        spellcheck={false}
        value={text.value}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
    </label>
  );
}

interface PickProps<Id extends string> {
  label: string;
  value: Id;
  /** The words for each value, in the order to show them. */
  options: Record<Id, string>;
  onChange: (value: Id) => unknown;
  /** What the chosen value means. */
  hint?: string;
}

export function Pick<Id extends string>({ options, onChange, hint, ...choice }: PickProps<Id>) {
  const named = Object.entries<string>(options).map(([id, words]) => ({ id, name: { en: words, zh: words } }));
  return (
    <div class="explained">
      <Choice {...choice} options={named} onChange={(id) => onChange(id as Id)} />
      {hint && <p class="aside">{hint}</p>}
    </div>
  );
}

const typingPauseMs = 300;

/** Follows `value` once it has stopped changing, so that the server is not asked at every keystroke. */
export function useSettled(value: string): string {
  const settled = useSignal(value);
  useEffect(() => {
    const timer = setTimeout(() => (settled.value = value), typingPauseMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled.value;
}

/** A search box. `children` draws what is found. */
export function Search({ label, children }: { label: string; children: (query: string) => ComponentChildren }) {
  const typed = useKept("search", "");
  return (
    <>
      <TextField type="search" required={false} maxLength={24} label={label} text={typed} />
      {children(useSettled(typed.value.trim()))}
    </>
  );
}
