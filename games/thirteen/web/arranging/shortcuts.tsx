// The quick ways to set a hand: by combinations, and by the hint's settings.

import { useMemo } from "preact/hooks";
import { named } from "@weiqian/web";
import { combinations } from "./combinations";
import type { Draft } from "./draft";
import { thirteenWords } from "../words";

function Combinations({ draft }: { draft: Draft }) {
  const words = thirteenWords();
  const step = draft.step.value;
  const lit = useMemo(
    () => combinations.filter((kind) => draft.nextStep(kind)),
    [draft, draft.rows.value, draft.target, step],
  );
  return (
    <div class="shortcuts" role="group" aria-label={words.combinations}>
      {combinations.map((kind) => (
        <button
          key={kind}
          aria-disabled={!lit.includes(kind)}
          aria-pressed={step?.kind === kind}
          onClick={() => draft.combine(kind)}
        >
          {words.shortKinds[kind]}
        </button>
      ))}
    </div>
  );
}

function Suggestions({ draft }: { draft: Draft }) {
  const words = thirteenWords();
  return (
    <div class="shortcuts" role="group" aria-label={words.suggestions}>
      {draft.suggestions.value.map((suggestion) => (
        <button
          key={suggestion.good_for}
          aria-pressed={suggestion === draft.suggestion}
          onClick={() => draft.follow(suggestion)}
        >
          {named(words.aims, suggestion.good_for)}
        </button>
      ))}
    </div>
  );
}

/** A hint leaves no cards to combine, so its settings take the place of the combinations. */
export const Shortcuts = ({ draft }: { draft: Draft }) =>
  draft.suggestion ? <Suggestions draft={draft} /> : <Combinations draft={draft} />;
