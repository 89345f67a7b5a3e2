import type { Text } from "@weiqian/sdk";
import { settings } from "../app/settings";
import { en } from "./en";
import { zh } from "./zh";

/** Makes a function that gives the words of the chosen language. */
export function bilingual<T>(words: { en: T; zh: T }): () => T {
  return () => (settings.value.language === "zh" ? words.zh : words.en);
}

export const t = bilingual({ en, zh });

export const languageTag = (): string => (settings.value.language === "zh" ? "zh-CN" : "en");

/** A text that the server sent in both languages. */
export const local = (text: Text): string => text[settings.value.language];

/** Chinese has no space between sentences. */
export const sentenceGap = (): string => (settings.value.language === "zh" ? "" : " ");

/** Joins those that are there. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(sentenceGap());

/** The name of an enum value, which a later server may have added to. */
export const named = (names: Record<string, string>, value: string): string => names[value] ?? value.replace(/_/g, " ");

export const count = (value: number): string => value.toLocaleString(languageTag());

export const signed = (points: number): string => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

export function percent(share: number): string {
  return share.toLocaleString(languageTag(), { style: "percent", maximumSignificantDigits: share < 0.1 ? 2 : 3 });
}

export function dateAndTime(instant: string): string {
  return new Date(instant).toLocaleString(languageTag(), { dateStyle: "medium", timeStyle: "short" });
}

const unitsMs = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };

/** Rounded down, since it is told as a promise. */
export function duration(ms: number): string {
  const [unit, unitMs] = Object.entries(unitsMs).find(([, unitMs]) => ms >= 2 * unitMs) ?? ["second", 1000];
  return Math.floor(ms / unitMs).toLocaleString(languageTag(), { style: "unit", unit, unitDisplay: "long" });
}
