import type { Game } from "@weiqian/sdk";
import { replaceRoute } from "../app/browser/routes";
import { catalog } from "../games/registry";
import { local, t } from "../i18n/language";

/** Links to the same page for each game. Back leaves the page, whichever tabs were tried. */
export function GameTabs({ page, current }: { page: string; current: Game }) {
  return (
    <nav class="tabs" aria-label={t().home.game}>
      {catalog.value.map(({ id: game, name }) => (
        <a
          href={`#${page}/${game}`}
          aria-current={game === current ? "page" : undefined}
          onClick={(event) => (event.preventDefault(), replaceRoute(`${page}/${game}`))}
        >
          {local(name)}
        </a>
      ))}
    </nav>
  );
}
