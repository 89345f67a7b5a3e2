import type { Signal } from "@preact/signals";
import { createPortal, type ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../app/browser/dialog-entry";
import { t } from "../i18n/language";
import { Button, IconButton } from "./controls";
import { uncoverControls } from "./tap-guard";

interface DialogProps {
  open: Signal<boolean>;
  title: string;
  children: ComponentChildren;
  /** The buttons at its foot, the primary one last. Each closes it. */
  answers?: { label: string; act?: () => unknown }[];
}

const controlsOf = (dialog: HTMLElement) =>
  Array.from(dialog.querySelectorAll<HTMLElement>("a[href], button:enabled, input:enabled, summary, [tabindex='0']"));

/** Holds the keyboard in `dialog`, as `<dialog>` would if iOS had it before 15.4. Returns the release. */
function holdFocus(dialog: HTMLElement, close: () => void): () => void {
  const opener = document.activeElement as HTMLElement | null;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && !event.isComposing) close();
    if (event.key !== "Tab") return;
    const controls = event.shiftKey ? controlsOf(dialog).reverse() : controlsOf(dialog);
    const place = controls.indexOf(document.activeElement as HTMLElement);
    if (place >= 0 && place < controls.length - 1) return;
    event.preventDefault();
    controls[0]?.focus();
  };
  addEventListener("keydown", onKeyDown);
  if (!dialog.contains(opener)) controlsOf(dialog)[0]?.focus();
  return () => {
    removeEventListener("keydown", onKeyDown);
    opener?.focus({ preventScroll: true });
  };
}

function Modal({ open, title, children, answers }: DialogProps) {
  const dialog = useRef<HTMLDivElement>(null);
  const close = () => (open.value = false);
  useLayoutEffect(() => holdFocus(dialog.current!, close), []);
  useLayoutEffect(() => closeOnBack(close), []);
  useLayoutEffect(() => uncoverControls, []);
  const buttons = answers?.map(({ label, act }, index) => (
    <Button look={answers[index + 1] ? undefined : "primary"} label={label} onClick={() => (close(), act?.())} />
  ));
  return (
    <div class="backdrop">
      <div ref={dialog} class="panel dialog" role="dialog" aria-modal="true" aria-labelledby="dialog-title">
        <div class="dialog-head">
          <h2 id="dialog-title">{title}</h2>
          <IconButton icon="close" label={t().close} onClick={close} />
        </div>
        {children}
        {buttons && <div class="buttons">{buttons}</div>}
      </div>
    </div>
  );
}

/** A modal dialog. It is drawn in the body, out of reach of its owner's styles, and goes when its owner does. */
export function Dialog(props: DialogProps) {
  return props.open.value && createPortal(<Modal {...props} />, document.body);
}
