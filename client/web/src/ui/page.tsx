import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { restoreScroll } from "../app/browser/places";
import { goBack } from "../app/browser/routes";
import { changeSettings, settings } from "../app/settings";
import { t } from "../i18n/language";
import { hush } from "../sound/voice";
import { IconButton, Switch } from "./controls";
import { Dialog } from "./dialog";
import { classes } from "./elements";
import { Icon } from "./icons";

export function SoundButton() {
  const words = t().sound;
  const open = useSignal(false);
  const { music, effects, voice } = settings.value;
  const setVoice = (voice: boolean): void => {
    changeSettings({ voice });
    hush();
  };
  return (
    <>
      <IconButton icon="sound" label={words.title} onClick={() => (open.value = true)} />
      <Dialog open={open} title={words.title}>
        <div class="switches">
          <Switch label={words.music} value={music} onChange={(music) => changeSettings({ music })} />
          <Switch label={words.effects} value={effects} onChange={(effects) => changeSettings({ effects })} />
          <Switch label={words.voice} value={voice} onChange={setVoice} />
        </div>
      </Dialog>
    </>
  );
}

export function LanguageButton() {
  const language = settings.value.language === "zh" ? "en" : "zh";
  return (
    <button class="icon-button language" lang={language} onClick={() => changeSettings({ language })}>
      {language === "zh" ? "中文" : "EN"}
    </button>
  );
}

/** Leads to the screen before or, where there is none, home. */
export function BackLink(props: { class: string; "aria-label"?: string; children: ComponentChildren }) {
  const onClick = (event: Event): void => {
    event.preventDefault();
    goBack();
  };
  return <a {...props} href="#" onClick={onClick} />;
}

function BackArrow() {
  return (
    <BackLink class="icon-button" aria-label={t().back}>
      <Icon name="back" />
    </BackLink>
  );
}

interface PageProps {
  title: string;
  /** What goes at the two ends of the top bar. By default: the way back, and nothing. */
  lead?: ComponentChildren;
  action?: ComponentChildren;
  /** Put before the title in the browser's tab. */
  alert?: string | false;
  class?: string;
  children: ComponentChildren;
}

let isFirstPage = true;

/** Names the tab, and moves the scroll and the focus as a screen appears. Returns the `ref` for its heading. */
export function useArrival(tabTitle: string) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => void (document.title = tabTitle), [tabTitle]);
  // The browser does this for a page that it loads itself. A screen may have put the focus somewhere better.
  useLayoutEffect(() => {
    if (!isFirstPage) scrollTo(0, 0);
    if (!isFirstPage && !document.activeElement?.closest("main")) heading.current?.focus();
    isFirstPage = false;
    restoreScroll();
  }, []);
  return heading;
}

/** What surrounds every screen. */
export function Page({ title, lead = <BackArrow />, action, alert, children, ...props }: PageProps) {
  const heading = useArrival([...new Set([alert, title, t().appName])].filter(Boolean).join(" · "));
  return (
    <div class={classes("page", props.class)}>
      <header class="top-bar">
        {lead}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <LanguageButton />
        <SoundButton />
        {action}
      </header>
      <main>{children}</main>
    </div>
  );
}
