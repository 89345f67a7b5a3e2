import { api, bodyOf, type Schemas } from "../api/client";
import { gameName, games, withGames } from "../api/games";
import { local, toast } from "../shared";
import { Act, Ask } from "../ui/actions";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Card, Row } from "../ui/parts";
import { commonWords } from "../ui/words";
import { AddRuleset } from "./add-ruleset";
import { serverWords } from "./words";

function Remove({ game, id, name }: { game: string; id: string; name: string }) {
  const words = serverWords().rules;
  const remove = () =>
    api.DELETE("/api/v1/admin/rulesets/{game}/{ruleset}", { params: { path: { game, ruleset: id } } });
  return (
    <Ask danger label={commonWords().remove} question={words.removeQuestion(name)} send={remove}>
      <p>{words.removeMeans}</p>
    </Ask>
  );
}

function RulesetRow({ entry }: { entry: Schemas["RulesetEntry"] }) {
  const words = serverWords().rules;
  const { game, id, origin } = entry;
  const name = local(entry.name);
  async function choose(): Promise<void> {
    await api.PUT("/api/v1/admin/default-rulesets/{game}", { params: { path: { game } }, body: { ruleset: id } });
    toast(words.chosen(name));
  }
  return (
    <Row
      title={name}
      badges={entry.default && <Badge tone="good">{words.isDefault}</Badge>}
      details={[words.origins[origin]]}
    >
      {!entry.default && <Act label={words.choose} act={choose} />}
      {origin === "added" && <Remove game={game} id={id} name={name} />}
    </Row>
  );
}

function GameRulesets({ game, list }: { game: string; list: Schemas["RulesetList"] }) {
  const ofGame = (entry: { game: string }) => entry.game === game;
  // In an order that choosing a default does not change, so that no row moves under a finger.
  const offered = list.rulesets.filter(ofGame).sort((one, other) => one.id.localeCompare(other.id));
  if (offered.length === 0) return null;
  return (
    <Card title={gameName(game)}>
      <ul class="rows">
        {offered.map((entry) => (
          <RulesetRow key={entry.id} entry={entry} />
        ))}
        {list.skipped.filter(ofGame).map(({ id, detail }) => (
          <Row
            key={`skipped ${id}`}
            title={id}
            badges={<Badge tone="warning">{serverWords().rules.skipped}</Badge>}
            details={[detail]}
          >
            <Remove game={game} id={id} name={id} />
          </Row>
        ))}
      </ul>
    </Card>
  );
}

export function RulesetsPage() {
  const words = serverWords().rules;
  return (
    <Page title={words.title} parent="more">
      <p class="aside">{words.about}</p>
      <LiveView load={() => withGames(bodyOf(api.GET("/api/v1/admin/rulesets")))}>
        {(list) => games.value.map(({ id }) => <GameRulesets key={id} game={id} list={list} />)}
      </LiveView>
      <AddRuleset />
    </Page>
  );
}
