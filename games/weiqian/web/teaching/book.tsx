import type { AnimalRule, ChanceRule, RulesMessage, SpecialRule } from "@weiqian/sdk";
import { local, named, Odds, RuleEntry, StandingTag, ThisTable, type Book, type Chapter } from "@weiqian/web";
import { DiceRow } from "../pieces/dice";
import type { WeiqianTable } from "../model";
import { AnimalPicture, Stick } from "../pieces/sticks";
import { weiqianWords } from "../words";

function Shows({ rules, rule }: { rules: RulesMessage; rule: AnimalRule | ChanceRule | SpecialRule }) {
  return (
    <>
      {rule.example && <DiceRow dice={rule.example} />}
      <p>
        {local(rule.shows)} <StandingTag game="weiqian" standing={rule.standing} />
      </p>
      <Odds ways={rule.odds} outOf={rules.outcomes ?? 1} />
    </>
  );
}

export function AnimalEntry({ rules, animal }: { rules: RulesMessage; animal: AnimalRule }) {
  const worth = weiqianWords().book.worth(animal.columns, animal.sticks);
  return (
    <RuleEntry picture={<Stick animal={animal} />} title={local(animal.name)} worth={worth}>
      <Shows rules={rules} rule={animal} />
    </RuleEntry>
  );
}

function Animals({ rules }: { rules: RulesMessage }) {
  return (
    <ul class="entries">
      {rules.animals?.map((animal) => (
        <AnimalEntry rules={rules} animal={animal} />
      ))}
      {rules.odds && (
        <RuleEntry title={weiqianWords().miss}>
          <Odds ways={rules.odds.miss} outOf={rules.outcomes ?? 1} />
        </RuleEntry>
      )}
    </ul>
  );
}

function Chances({ rules }: { rules: RulesMessage }) {
  const entry = (chance: ChanceRule) => {
    const animal = rules.animals?.find(({ id }) => id === chance.animal);
    return (
      animal && (
        <RuleEntry picture={<AnimalPicture animal={animal} />} title={local(animal.name)}>
          <Shows rules={rules} rule={chance} />
        </RuleEntry>
      )
    );
  };
  return (
    <ul class="entries">
      {rules.chances?.map(entry)}
      {rules.odds && (
        <RuleEntry title={weiqianWords().book.secondThrow}>
          <Odds ways={rules.odds.second_throw} outOf={rules.outcomes ?? 1} />
        </RuleEntry>
      )}
    </ul>
  );
}

function Specials({ rules }: { rules: RulesMessage }) {
  return (
    <ul class="entries">
      {rules.specials?.map((special) => (
        <RuleEntry title={named(weiqianWords().specials, special.outcome)}>
          <Shows rules={rules} rule={special} />
        </RuleEntry>
      ))}
    </ul>
  );
}

function Thresholds({ rules, table }: Pick<Book, "rules" | "table">) {
  const playing = (table as WeiqianTable | undefined)?.seats.filter(({ left }) => !left).length;
  return (
    <ul class="thresholds">
      {rules.thresholds?.map(({ seats, more_than, standing }) => (
        <li>
          {weiqianWords().book.seats(seats)} <b>&gt; {more_than}</b> <StandingTag game="weiqian" standing={standing} />
          {seats === playing && <ThisTable />}
        </li>
      ))}
    </ul>
  );
}

/** Each list continues the server's section that explains it. A server of release 1.0.0 gives its sections no ids. */
export function chapters({ rules, sections, table }: Book): Chapter[] {
  const words = weiqianWords().book;
  const titleOf = (id: string, otherwise: string) => sections.find((section) => section.id === id)?.title ?? otherwise;
  const lists = [
    { title: titleOf("throws", words.sticks), about: words.aboutSticks, body: <Animals rules={rules} /> },
    !!rules.chances?.length && {
      title: titleOf("phases", words.chances),
      about: words.aboutChances,
      body: <Chances rules={rules} />,
    },
    !!rules.specials?.length && { title: titleOf("specials", ""), body: <Specials rules={rules} /> },
    { title: words.thresholds, about: words.aboutThresholds, body: <Thresholds rules={rules} table={table} /> },
  ];
  // The last section tells of the sources, and stays last.
  return [...sections.slice(0, -1), ...lists.flatMap((list) => list || []), ...sections.slice(-1)];
}
