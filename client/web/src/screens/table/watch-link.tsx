import { useSignal } from "@preact/signals";
import { linkTo } from "../../app/browser/routes";
import { t } from "../../i18n/language";
import { Dialog, Icon, QrCode, ShareLink } from "../../ui";

export function WatchLinkButton({ table }: { table: string }) {
  const words = t().table;
  const open = useSignal(false);
  const url = linkTo(`watch/${table}`);
  return (
    <>
      <button class="icon-button captioned" onClick={() => (open.value = true)}>
        <Icon name="eye" />
        {words.watchCaption}
      </button>
      <Dialog open={open} title={words.inviteToWatch}>
        <QrCode label={words.watchCode} text={url} />
        <ShareLink label={words.watchLink} url={url} />
      </Dialog>
    </>
  );
}
