import { useRef } from "preact/hooks";
import { toast } from "../app/toasts";
import { t } from "../i18n/language";
import { Button } from "./controls";

export async function copyFrom(input: HTMLInputElement, done: string): Promise<void> {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Over plain HTTP there is no clipboard API, and only the old command copies.
    if (!document.execCommand("copy")) return;
  }
  toast(done);
}

export function ShareLink({ label, url }: { label: string; url: string }) {
  const input = useRef<HTMLInputElement>(null);
  // The promise rejects when the person closes the share sheet.
  // eslint-disable-next-line weiqian/old-browsers -- its button is drawn only where it exists
  const share = (): void => void navigator.share({ title: t().appName, url }).catch(() => undefined);
  return (
    <div class="share">
      <input ref={input} readOnly aria-label={label} value={url} />
      <Button label={t().copy} onClick={() => input.current && void copyFrom(input.current, t().copied)} />
      {"share" in navigator && <Button label={t().share} onClick={share} />}
    </div>
  );
}
