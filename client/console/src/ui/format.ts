import { languageTag } from "../shared";
import { commonWords } from "./words";

const unitsMs = { day: 86_400_000, hour: 3_600_000, minute: 60_000 } as const;

/** Such as "5 minutes ago". */
export function ago(instant: string): string {
  const ms = Date.now() - Date.parse(instant);
  const unit = (["day", "hour", "minute"] as const).find((unit) => ms >= unitsMs[unit]);
  if (!unit) return commonWords().justNow;
  return new Intl.RelativeTimeFormat(languageTag()).format(-Math.floor(ms / unitsMs[unit]), unit);
}

/** Such as "1 minute 34 seconds", or "5 minutes". What has only just begun or is about to end has a second. */
export function duration(ms: number): string {
  const { spans } = commonWords();
  const unit = (["day", "hour", "minute"] as const).find((unit) => ms >= 2 * unitsMs[unit]);
  if (unit) return spans[unit](Math.floor(ms / unitsMs[unit]));
  const seconds = Math.max(1, Math.floor(ms / 1000));
  if (seconds < 60) return spans.second(seconds);
  return seconds === 60 ? spans.minute(1) : spans.minuteAnd(seconds - 60);
}

export function fileSize(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["KB", 1e3];
  return `${(bytes / size).toLocaleString(languageTag(), { maximumFractionDigits: 1 })} ${unit}`;
}

export const listOf = (items: string[]): string => items.join(commonWords().comma);

/** The words for a value to which a later server may have added. */
export const wordFor = <Words>(words: Record<string, Words>, value: string): Words | undefined => words[value];
