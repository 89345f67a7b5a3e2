import { signal } from "@preact/signals";
import { siteLink } from "./browser/site-link";
import { Stored } from "./browser/storage";

export interface Settings {
  language: "en" | "zh";
  music: boolean;
  effects: boolean;
  voice: boolean;
}

const stored = new Stored<Partial<Settings>>("localStorage", "settings");

export const settings = signal<Settings>({
  language: (siteLink?.language ?? navigator.language).startsWith("zh") ? "zh" : "en",
  music: true,
  effects: true,
  voice: true,
  ...stored.read(),
});

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
  stored.write({ ...stored.read(), ...change });
}
