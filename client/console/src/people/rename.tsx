import { NameField, toast } from "../shared";
import { Ask, type Fields } from "../ui/actions";
import { peopleWords } from "./words";

export function Rename({ name, send }: { name: string; send: (name: string) => Promise<unknown> }) {
  const words = peopleWords();
  async function rename(field: Fields): Promise<void> {
    await send(field("name"));
    toast(words.renamed(field("name")));
  }
  return (
    <Ask label={words.rename} question={words.renameQuestion(name)} send={rename}>
      <NameField label={words.newName} name="name" autocomplete="off" />
      <p class="aside">{words.renameMeans}</p>
    </Ask>
  );
}
