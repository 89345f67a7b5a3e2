// A tournament's entrants did not choose each other, and cannot change their names. So those who share one are told
// apart by the end of their id, which is the same on every screen and in every round.

interface Named {
  player: string | null;
  name: string;
}

const tagLength = 3;

export function nameAmong({ player, name }: Named, company: readonly Named[]): string {
  const isShared = company.some((other) => other.name === name && other.player !== player);
  return isShared && player ? `${name} #${player.slice(-tagLength)}` : name;
}

/** The same people, each with the name to show. */
export function toldApart<Person extends Named>(people: Person[], company: readonly Named[] = people): Person[] {
  return people.map((person) => ({ ...person, name: nameAmong(person, company) }));
}
