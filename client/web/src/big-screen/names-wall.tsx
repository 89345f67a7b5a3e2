import { classes, pictures } from "../ui";

/** Up to this many names are written large. */
const fewNames = 16;

/** The last `names` of `total`, the last first. Each keeps its face as more come. */
export function NamesWall({ names, total = names.length }: { names: string[]; total?: number }) {
  const faces = [...pictures.values()];
  return (
    <ul class={classes("names-wall", total <= fewNames && "few")}>
      {names.map((name, later) => (
        <li key={total - later}>
          <img src={faces[(total - later) % faces.length]} alt="" />
          <bdi>{name}</bdi>
        </li>
      ))}
    </ul>
  );
}
