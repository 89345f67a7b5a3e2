// All that the console borrows from the browser client.

export { isFirstPlace, restoreScroll, savePlace, useKept } from "../../web/src/app/browser/places";
export {
  followAddress,
  goBack,
  pushRoute,
  replaceRoute,
  replaceRouteLater,
  route,
  type Route,
} from "../../web/src/app/browser/routes";
export { Stored } from "../../web/src/app/browser/storage";
export { nameAmong, toldApart } from "../../web/src/app/namesakes";
export { seatName } from "../../web/src/app/table/seat-name";
export { toast, Toasts } from "../../web/src/app/toasts";
export {
  bilingual,
  count,
  dateAndTime,
  languageTag,
  local,
  sentenceGap,
  sentences,
  t,
} from "../../web/src/i18n/language";
export { codeWords, reasonWords } from "../../web/src/i18n/refusals";
export { Button, Choice, IconButton, Stepper, Switch } from "../../web/src/ui/controls";
export { Dialog } from "../../web/src/ui/dialog";
export { autofocus, classes } from "../../web/src/ui/elements";
export { Field, NameField } from "../../web/src/ui/form";
export { Icon, type IconName } from "../../web/src/ui/icons";
export { Waiting } from "../../web/src/ui/loading";
export { LanguageButton, useArrival } from "../../web/src/ui/page";
export { QrCode } from "../../web/src/ui/qr-code";
export { copyFrom } from "../../web/src/ui/share";
export { useTapGuard } from "../../web/src/ui/tap-guard";
