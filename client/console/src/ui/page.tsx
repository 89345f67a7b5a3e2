import type { ComponentChildren } from "preact";
import { stale } from "../api/live";
import { classes, goBack, Icon, isFirstPlace, LanguageButton, t, useArrival } from "../shared";
import { StaleBanner } from "./live-view";
import { commonWords } from "./words";

/** Does what the browser's Back does, unless that would leave the console. */
function BackArrow({ parent }: { parent: string }) {
  const onClick = (event: Event): void => {
    if (isFirstPlace()) return;
    event.preventDefault();
    goBack();
  };
  return (
    <a class="icon-button" href={`#${parent}`} aria-label={t().back} onClick={onClick}>
      <Icon name="back" />
    </a>
  );
}

interface PageProps {
  title: string;
  /** The route above it, if the navigation does not always show this one. */
  parent?: string;
  children: ComponentChildren;
}

export function Page({ title, parent, children }: PageProps) {
  const heading = useArrival([...new Set([title, commonWords().console])].join(" · "));
  return (
    <div class="page">
      <header>
        <div class={classes("top-bar", parent === "more" && "under-more")}>
          {parent !== undefined && <BackArrow parent={parent} />}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          <LanguageButton />
        </div>
        <StaleBanner />
      </header>
      <main class={classes(stale.value.size > 0 && "stale")}>{children}</main>
    </div>
  );
}
