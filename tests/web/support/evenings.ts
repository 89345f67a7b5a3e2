// Tournaments from their entry to their end, for the tests and for the screenshots.

import { expect } from "@playwright/test";
import type { Lab } from "./lab";
import { Organiser, projectors } from "./organiser";
import { root } from "./server";
import type { Visitor } from "./visitor";

export type Look = (visitor: Visitor, screen: string) => Promise<void>;

const rulesets = `${root}/tests/web/rulesets`;
const names = [
  "阿鹏",
  "金花",
  "Grandma Yang",
  "小龙",
  "Mei",
  "<b>Ana</b>",
  "段思平",
  "Bo",
  "杨丽",
  "Kim",
  "阿贵",
  "Maximiliana Wolkenstein",
];

const auto = ({ page }: Visitor) => page.getByRole("switch", { name: "Auto" }).click();
const says = ({ page }: Visitor, text: string | RegExp) => expect(page.locator(".entry h2")).toHaveText(text);
const fact = ({ page }: Visitor, name: string) => page.locator(`.tally-${name} dd`);
const follow = ({ page }: Visitor, name: string) => page.getByRole("link", { name, exact: true }).click();

/** A dozen phones and the big screen, with a reload, two sleepers and a crash of the server. */
export async function knockoutEvening(lab: Lab, look: Look): Promise<void> {
  const server = await lab.server({ rulesets });
  const organiser = await Organiser.create(lab, server, { ruleset: "steady", table_size: 4, break_ms: 600_000 });
  const screen = await organiser.bigScreen();
  await expect(screen.page.locator(".code")).toHaveText(organiser.code.replace(/..../, "$& "));
  const phones = new Map<string, Visitor>();
  for (const name of names) phones.set(name, await organiser.phone(name));
  const [first, sleeper, reader] = phones.values();
  await says(first, "You are in, 阿鹏");
  await expect(fact(first, "entrants")).toHaveText("12");
  await expect(screen.page.locator(".names-wall li")).toHaveText([...names].reverse());
  await look(first, "entered");
  await look(screen, "arrivals");

  await sleeper.sleep();
  await follow(reader, "Rules");
  await organiser.start(1);
  await expect(reader.heading("Round 1")).toBeVisible();
  await expect(screen.heading("3 of 3 tables still playing")).toBeVisible();
  await sleeper.wake();
  const tables = await organiser.tables();
  const seated = async (visitor: Visitor) => (await visitor.scores()).map(([name]) => name).sort();
  for (const table of tables)
    for (const name of table.names) await expect.poll(() => seated(phones.get(name))).toEqual([...table.names].sort());
  await first.page.reload();
  await expect(first.heading("Round 1")).toBeVisible();
  await look(first, "round");

  const [early, ...late] = tables.map((table) => table.names.map((name) => phones.get(name)));
  await Promise.all(early.map(auto));
  await expect(fact(early[0], "tables")).toHaveText("2");
  await expect(screen.heading("2 of 3 tables still playing")).toBeVisible();
  await look(screen, "tables");
  await server.program.kill();
  await expect(screen.page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await expect(screen.page.getByText("Reconnecting…")).toBeHidden();
  for (const { page } of phones.values()) await expect(page.getByText("Reconnecting…")).toBeHidden();
  await Promise.all(late.flat().map(auto));

  await expect(screen.page.getByRole("timer")).toHaveText(/^[1-9]:\d\d$/);
  const field = await organiser.standings();
  const [through, out] = ["through", "out"].map((wanted) =>
    field.filter(({ status }) => status === wanted).map(({ name }) => phones.get(name)),
  );
  expect([through.length, out.length]).toEqual([3, 9]);
  for (const phone of through) await says(phone, "You are through!");
  for (const phone of out) await says(phone, "You are out");
  await expect(fact(through[0], "next")).toHaveText(/^[1-9]:\d\d$/);
  await expect(through[0].button("Rematch")).toHaveCount(0);
  await look(through[0], "through");
  await look(screen, "break");

  const [dozer, ...audience] = out;
  await dozer.sleep();
  await organiser.start(2);
  await expect(audience[0].page.getByRole("link", { name: "Watch the final" })).toBeVisible();
  await look(audience[0], "out");
  await Promise.all(audience.map((phone) => follow(phone, "Watch the final")));
  for (const phone of through) await expect(phone.heading("The final")).toBeVisible();
  for (const watcher of [...audience, screen]) await expect(watcher.page.locator(".seats > li")).toHaveCount(3);
  const opener = await Promise.any(through.map((phone) => phone.myThrow.waitFor().then(() => phone)));
  await opener.myThrow.click();
  await expect(opener.bowl).toHaveAttribute("aria-label", /^The dice/);
  await expect(screen.bowl).toHaveAttribute("aria-label", await opener.bowl.getAttribute("aria-label"));
  await look(screen, "final");
  await Promise.all(through.map(auto));

  await expect(screen.page.locator(".champion")).toBeVisible();
  await dozer.wake();
  const standings = await organiser.standings();
  await expect(screen.page.locator(".champion")).toHaveText(standings[0].name);
  for (const { name, rank } of standings)
    await says(phones.get(name), rank === 1 ? "You are the champion!" : RegExp(`^You finished ${rank}\\D\\D of 12$`));
  await look(screen, "champion");
  await look(phones.get(standings[0].name), "won");
  await dozer.press("Tournament");
  await look(dozer, "placed");
  await follow(dozer, "Final standings");
  await expect(dozer.page.locator("tbody bdi")).toHaveText(standings.map(({ name }) => name));
  await look(dozer, "standings");
  await first.open("history");
  await follow(first, "Tournament, round 1");
  await expect(first.page.locator(".crowned")).toContainText(standings[0].name);
}

/** What can befall an entrant besides winning and losing. */
export async function swissEvening(lab: Lab, look: Look): Promise<void> {
  const server = await lab.server({ rulesets });
  const organiser = await Organiser.create(lab, server, { ruleset: "steady", format: "swiss", table_size: 2 });
  const { api, id, code } = organiser;
  const mei = await lab.visitor(server);
  await mei.open(`enter/${code}`);
  await expect(mei.heading("大理新春围签 2027")).toBeVisible();
  await look(mei, "entering");
  await mei.giveName("Mei");
  // The second tap of two must not answer the question that the first brings up.
  await mei.button("Leave the tournament").dblclick();
  await says(mei, "You are in, Mei");
  await look(mei, "withdrawing");
  await mei.page.getByRole("dialog").getByRole("button", { name: "Leave the tournament" }).click();
  await says(mei, "You have left the tournament");
  await look(mei, "withdrawn");
  await follow(mei, "Enter again");
  await says(mei, "You are in, Mei");

  // She sits with a friend when her round begins, and so misses it.
  const peers = await Promise.all(["阿鹏", "金花", "小龙"].map((name) => organiser.peer(name)));
  const friend = await lab.peer(server, "Friend");
  const { code: friendsCode } = await friend.request({ type: "create", mode: "private" });
  await mei.open(`join/${friendsCode}`);
  await friend.until(({ seats }) => seats.length === 2);
  await friend.request({ type: "start" });
  await organiser.start(1);
  await expect.poll(async () => (await api.getTournamentProgress(id)).tables_playing).toBe(1);
  await organiser.endTables();
  await mei.press("Leave");
  await mei.page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  await expect(mei.page.locator(".modes b")).toHaveText(["Solo", "Same device"]);
  await look(mei, "home-entered");
  await follow(mei, "Back to 大理新春围签 2027");
  await says(mei, "You missed a round");
  await look(mei, "absent");
  await mei.press("I am back");
  await says(mei, "Wait for the next round");
  await expect(mei.page.getByText("You were not at your table for round 1.")).toBeVisible();
  await expect(mei.page.getByText("The organiser will start the next round.")).toBeVisible();
  await look(mei, "between-rounds");
  const screen = await organiser.bigScreen();
  await expect(screen.page.getByText("Late? Scan to join")).toBeVisible();
  await look(screen, "swiss");

  // A latecomer types the code. Of the two with no points, one has the bye.
  const ana = await lab.visitor(server);
  await ana.arrive("private/weiqian", "Ana");
  await ana.page.getByLabel("Code or link").fill(code.toLowerCase().replace(/..../, "$& "));
  await ana.press("Join");
  await says(ana, "Wait for the next round");
  await organiser.start(2);
  const seated = (await organiser.tables()).flatMap(({ names }) => names);
  const [resting, playing] = seated.includes("Mei") ? [ana, mei] : [mei, ana];
  await says(resting, "You sit this round out");
  await look(resting, "bye");
  await follow(resting, "Watch a table");
  await expect(resting.page.locator(".seats > li")).toHaveCount(2);
  await resting.page.goBack();
  await says(resting, "You sit this round out");

  await expect(playing.heading("Round 2")).toBeVisible();
  await api.removeEntrant(
    id,
    (await organiser.standings()).find(({ name }) => name === (playing === mei ? "Mei" : "Ana")).player,
  );
  await says(playing, "The organiser has taken you out of the tournament");
  await look(playing, "removed");
  await peers[0].request({ type: "leave_tournament" });
  await resting.sleep();
  await api.cancelTournament(id);
  await resting.wake();
  await says(resting, "The tournament has been called off");
  await expect(screen.heading("The tournament has been called off")).toBeVisible();
  await look(resting, "cancelled");
  await look(screen, "called-off");
}

/** The big screen before a field of 2,000, none of whom has come. */
export async function crowdedEvening(lab: Lab, look: Look): Promise<void> {
  const organiser = await Organiser.create(lab, await lab.server(), {});
  for (let from = 0; from < 2000; from += 100) {
    const entrant = (_: unknown, at: number) => ({ external_id: `${from + at}`, name: names[at % names.length] });
    await organiser.api.addEntrants(organiser.id, { players: Array.from({ length: 100 }, entrant) });
  }
  const screen = await organiser.bigScreen();
  await expect(screen.heading("2,000 entered")).toBeVisible();
  await look(screen, "crowd-arrivals");
  await organiser.start(1);
  await organiser.endTables();
  await expect(screen.heading("176 of 200 tables still playing")).toBeVisible();
  await expect(screen.page.locator(".bowls .playing")).toHaveCount(176);
  await look(screen, "crowd-tables");
  while (await organiser.endTables());
  await expect(screen.heading("200 go on")).toBeVisible();
  await look(screen, "crowd-through");
}

/** A final of ten, on a server that takes no guests, so that the big screen cannot watch as one. */
export async function membersFinal(lab: Lab, look: Look): Promise<void> {
  const organiser = await Organiser.create(lab, await lab.server({ "no-guests": true }), { entry: "backend" });
  const players = names.slice(2).map((name) => ({ external_id: name, name }));
  await organiser.api.addEntrants(organiser.id, { players });
  const screen = await organiser.bigScreen();
  await expect(screen.page.getByText("The organiser enters the players.")).toBeVisible();
  await organiser.start(1);
  await expect(screen.page.locator(".seats > li")).toHaveCount(10);
  await look(screen, "final-of-ten");
  await organiser.endTables();
  await expect(screen.page.locator(".podium")).toBeVisible();
}

/** The big screen runs in the browser of one of the finalists. */
export async function cardsFinal(lab: Lab, look: Look): Promise<void> {
  const server = await lab.server();
  const organiser = await Organiser.create(lab, server, { game: "thirteen" });
  const mei = await organiser.phone("Mei");
  const peers = await Promise.all(names.slice(0, 3).map((name) => organiser.peer(name)));
  const screen = await lab.secondTab(mei, server);
  await screen.page.setViewportSize(projectors.square);
  const heard: string[] = [];
  screen.page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(String(payload))));
  await screen.open(`screen/${organiser.id}`);
  await organiser.start(1);
  for (const peer of peers) {
    await peer.until(({ status }) => status === "waiting");
    await peer.request({ type: "ready" });
  }
  await expect(mei.page.locator(".hand [data-card]")).toHaveCount(13);
  await expect(screen.page.getByText(/^Hand 1 of/)).toBeVisible();
  await expect(screen.page.locator(".card")).toHaveCount(0);
  expect(heard.join()).toContain('"type":"table"');
  // The catalog in a `welcome` names the cards that can be the horse.
  expect(heard.filter((text) => !text.includes('"welcome"')).join()).not.toMatch(/"[2-9TJQKA][shdc]"/);
  await expect(mei.button("Hint").or(mei.page.getByRole("switch"))).toHaveCount(0);
  await mei.press("Leave");
  await mei.page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  for (const peer of peers) {
    await peer.until(({ state }) => state.cards);
    const { cards } = peer.table.state;
    await peer.request({ type: "arrange", front: cards.slice(0, 3), middle: cards.slice(3, 8), back: cards.slice(8) });
  }
  await expect(screen.page.locator(".showdown .card")).toHaveCount(52);
  await look(screen, "final-of-cards");
}
