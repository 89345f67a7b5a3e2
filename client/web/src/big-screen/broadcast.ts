import { batch, signal } from "@preact/signals";
import type { Refusal } from "@weiqian/sdk";
import type { TournamentProgress, TournamentStanding } from "@weiqian/sdk/backend";
import { Countdown } from "../app/countdown";
import { toldApart } from "../app/namesakes";
import { poll } from "../app/polling";
import { getPinnedNotice, getProgress, getStandings } from "../app/public-api";
import { LiveTable } from "./live-table";

const pollMs = 1000;
/** Nothing changes after the end but a name. */
const endedPollMs = 10_000;
const leadersShown = 60;

/** The table to show live: one that is all of its round. */
const featuredIn = ({ status, tables_drawn, watch }: TournamentProgress): string | null =>
  status === "playing" && tables_drawn === 1 ? watch : null;

/** What the big screen shows. It asks for all of it each time, so a server that comes back needs no catching up. */
export class Broadcast {
  readonly progress = signal<TournamentProgress | null>(null);
  readonly leaders = signal<TournamentStanding[]>([]);
  readonly notice = signal<string | null>(null);
  /** Why the last attempt failed. What was known stays on screen. */
  readonly trouble = signal<Refusal | null>(null);
  /** Until the next round. */
  readonly clock = new Countdown();
  readonly live = new LiveTable();

  constructor(private readonly tournament: string) {}

  run(): Promise<void> {
    const isSettled = () => this.progress.value?.champions.length && !this.live.tableSession.value;
    return poll(
      () => this.refresh(),
      () => (isSettled() ? endedPollMs : pollMs),
      this.trouble,
    );
  }

  private async refresh(): Promise<void> {
    const progress = await getProgress(this.tournament);
    this.keepTime(progress.next_round_in_ms);
    const leaders = progress.round > 0 ? (await getStandings(this.tournament, leadersShown)).entries : [];
    this.show(progress, leaders);
    await this.live.show(featuredIn(progress));
    this.notice.value = await getPinnedNotice();
  }

  private show(progress: TournamentProgress, standings: TournamentStanding[]): void {
    const company = [...standings, ...progress.tables.flatMap(({ players }) => players)];
    const leaders = toldApart(standings, company);
    const tables = progress.tables.map((table) => ({ ...table, players: toldApart(table.players, company) }));
    const champions = progress.champions.map((name, place) => leaders[place]?.name ?? name);
    batch(() => {
      this.progress.value = { ...progress, tables, champions };
      this.leaders.value = leaders;
    });
  }

  /** Setting the clock at every answer would make its seconds stumble. */
  private keepTime(leftMs: number | null): void {
    const deadline = this.clock.deadline.value;
    const onTime = leftMs !== null && deadline !== null && Math.abs(deadline - performance.now() - leftMs) < pollMs;
    if (!onTime) this.clock.set(leftMs);
  }
}
