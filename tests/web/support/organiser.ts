import { expect } from "@playwright/test";
import { Api } from "../../../sdk/typescript/src/backend/index";
import type { Lab } from "./lab";
import type { Peer } from "./peer";
import type { Server } from "./server";
import type { Visitor } from "./visitor";

export const projectors = { wide: { width: 1920, height: 1080 }, square: { width: 1024, height: 768 } };

/** Runs one tournament through the HTTP API. Its rounds wait to be started, unless the settings say otherwise. */
export class Organiser {
  private constructor(
    private readonly lab: Lab,
    private readonly server: Server,
    readonly api: Api,
    readonly id: string,
    readonly code: string,
  ) {}

  static async create(lab: Lab, server: Server, settings: object): Promise<Organiser> {
    const key = await server.admin("key", "create", "organiser");
    const api = new Api({ url: `http://127.0.0.1:${server.port}`, key });
    const { tournament, code } = await api.createTournament({ name: "大理新春围签 2027", break_ms: null, ...settings });
    return new Organiser(lab, server, api, tournament, code);
  }

  /** Somebody who scans the code, and types a name. */
  async phone(name: string): Promise<Visitor> {
    const visitor = await this.lab.visitor(this.server);
    await visitor.arrive(`enter/${this.code}`, name);
    await expect(visitor.page.locator(".entry")).toBeVisible();
    return visitor;
  }

  async peer(name: string): Promise<Peer> {
    const peer = await this.lab.peer(this.server, name);
    await peer.request({ type: "enter_tournament", code: this.code });
    return peer;
  }

  async bigScreen(): Promise<Visitor> {
    const screen = await this.lab.visitor(this.server, { viewport: projectors.square });
    await screen.open(`screen/${this.id}`);
    return screen;
  }

  async start(round: number): Promise<void> {
    await expect.poll(async () => (await this.api.getTournamentProgress(this.id)).tables_playing).toBe(0);
    await this.api.startRound(this.id, { round });
  }

  /** The present round's, with the names at each. */
  async tables(): Promise<{ table: string; names: string[] }[]> {
    const { entries } = await this.api.listTournamentTables(this.id, { limit: 100 });
    return entries.map(({ table, players }) => ({ table, names: players.map(({ name }) => name) }));
  }

  /** Ends up to 24 tables as they stand, and says how many. */
  async endTables(): Promise<number> {
    const progress = () => this.api.getTournamentProgress(this.id);
    const { tables, tables_playing } = await progress();
    const playing = tables.filter(({ playing }) => playing);
    await Promise.all(playing.map(({ table }) => this.api.adjudicateTable(table)));
    await expect.poll(async () => (await progress()).tables_playing).toBe(tables_playing - playing.length);
    return playing.length;
  }

  async standings() {
    return (await this.api.getStandings(this.id)).entries;
  }
}
