import { signal } from "@preact/signals";
import type { ServerMessage } from "@weiqian/sdk";
import { t } from "../i18n/language";
import { IconButton } from "../ui/controls";
import { Stored } from "./browser/storage";
import { getPinnedNotice } from "./public-api";

const pinned = signal<string | null>(null);
const storedPutAway = new Stored<string>("sessionStorage", "notice");
const putAway = signal(storedPutAway.read());
let signedIn = false;

export function followNotice(message: ServerMessage): void {
  signedIn ||= message.type === "welcome";
  // One that is still up follows the `welcome`.
  if (message.type === "welcome" || message.type === "notice_withdrawn") pinned.value = null;
  else if (message.type === "notice" && message.pinned) pinned.value = message.text;
}

/** For a newcomer, whose page has no connection yet. */
export async function loadNotice(): Promise<void> {
  const text = await getPinnedNotice().catch(() => null);
  if (!signedIn) pinned.value = text;
}

export function PinnedNotice() {
  const text = pinned.value;
  const close = () => storedPutAway.write((putAway.value = text));
  return (
    <div aria-live="polite">
      {text !== null && text !== putAway.value && (
        <div class="pinned-notice">
          <p dir="auto">{text}</p>
          <IconButton icon="close" label={t().close} onClick={close} />
        </div>
      )}
    </div>
  );
}
