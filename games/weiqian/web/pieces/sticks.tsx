import type { Animal } from "@weiqian/sdk";
import { pictures } from "@weiqian/web";

/** Another village's ruleset may bring animals with no picture; they get a seal of their first character. */
export function AnimalPicture({ animal }: { animal: Pick<Animal, "id" | "name"> }) {
  const picture = pictures.get(animal.id);
  if (picture) return <img class="animal" src={picture} alt="" />;
  return (
    <span class="animal seal" aria-hidden="true">
      {[...animal.name.zh][0]}
    </span>
  );
}

/** A bamboo stick, inscribed in Chinese whatever the language, as the real ones are. */
export function Stick({ animal }: { animal: Animal }) {
  return (
    <span class="stick" aria-hidden="true">
      <AnimalPicture animal={animal} />
      <span class="inscription" lang="zh-CN">
        {animal.name.zh}
      </span>
      <b>{animal.columns}</b>
    </span>
  );
}
