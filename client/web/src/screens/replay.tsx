import { useSignal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { unfold, verify, type ReplayMessage } from "@weiqian/sdk/internal";
import { useKept } from "../app/browser/places";
import { route } from "../app/browser/routes";
import { session } from "../app/session";
import { viewOf } from "../games/registry";
import { t } from "../i18n/language";
import { IconButton, Loading, Page } from "../ui";
import { FairnessNote } from "./table/fairness";
import { RematchButton } from "./table/rematch";
import type { Scene } from "./table/scene";
import { Standings } from "./table/standings";

const stepMs = 1300;

function PlaybackBar({ position, last, seek }: { position: number; last: number; seek: (position: number) => void }) {
  const words = t().replay;
  const playing = useSignal(false);
  useLayoutEffect(() => {
    if (position === last) playing.value = false;
    if (!playing.value) return;
    const timer = setTimeout(() => seek(position + 1), stepMs);
    return () => clearTimeout(timer);
  }, [position, playing.value]);
  const togglePlaying = (): void => {
    if (position === last) seek(1);
    playing.value = !playing.value;
  };
  const slide = ({ currentTarget }: TargetedEvent<HTMLInputElement>) => seek(currentTarget.valueAsNumber);
  return (
    <div class="action-bar playback">
      <input type="range" aria-label={words.position} min={1} max={last} value={position} onInput={slide} />
      <IconButton icon="first" label={words.first} onClick={() => seek(1)} />
      <IconButton icon="back" label={words.previous} onClick={() => seek(position - 1)} />
      <IconButton
        icon={playing.value ? "pause" : "play"}
        label={playing.value ? words.pause : words.play}
        onClick={togglePlaying}
      />
      <IconButton icon="forward" label={words.next} onClick={() => seek(position + 1)} />
      <IconButton icon="last" label={words.last} onClick={() => seek(last)} />
      <span class="step">
        {position} / {last}
      </span>
    </div>
  );
}

function Playback({ replay }: { replay: ReplayMessage }) {
  const view = viewOf(replay.game);
  const { start, beats } = useMemo(() => unfold(view.model, replay), [replay]);
  const verdict = useMemo(() => {
    const testimony = { commitment: replay.commitment, seats: [], entropy: null, seen: {} };
    const { luck } = view.model;
    return luck && !replay.script ? verify(luck, replay.events, replay.secret, testimony) : "unsupported";
  }, [replay]);
  // Without a board, there are only the standings to show.
  const place = useKept("replay", {
    position: view.Board && route.value.detail !== "result" ? 1 : beats.length,
    stepped: false,
  });
  const { position, stepped } = place.value;
  const seek = (to: number) =>
    (place.value = { position: Math.min(beats.length, Math.max(1, to)), stepped: to === position + 1 });

  const recent = beats.slice(0, position);
  const { event, after: table = start } = recent[recent.length - 1] ?? {};
  const log = recent.map((beat) => beat.event);
  const scene: Scene = { recent, log, fresh: (stepped && event) || null, moving: null, emotes: [], replay };
  const stayed = table.seats.some(({ player, left }) => player === session.player.value?.id && !left);
  return (
    <>
      {table.result ? (
        <div class="panel medium result">
          <Standings table={table} />
          <FairnessNote table={table} verdict={verdict} />
          {stayed && <RematchButton table={replay.table} />}
        </div>
      ) : (
        view.Board && <view.Board table={table} scene={scene} />
      )}
      {view.Board && <PlaybackBar position={position} last={beats.length} seek={seek} />}
    </>
  );
}

export function ReplayScreen({ table }: { table: string }) {
  return (
    <Page title={t().replay.title}>
      <Loading load={() => session.connection.request({ type: "replay", table })}>
        {(replay) => <Playback replay={replay} />}
      </Loading>
    </Page>
  );
}
