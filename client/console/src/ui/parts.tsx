// The pieces that pages are laid out with.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button, classes, copyFrom, Icon, replaceRoute, t } from "../shared";
import { commonWords } from "./words";

interface Parent {
  children?: ComponentChildren;
}

export type Tone = "good" | "info" | "warning" | "bad";

const toneIcons = { good: "check", info: "eye", warning: "warning", bad: "warning" } as const;

export function Card({ title, about, children }: Parent & { title?: string; about?: string }) {
  return (
    <section class="card">
      {title && <h2>{title}</h2>}
      {about && <p class="aside">{about}</p>}
      {children}
    </section>
  );
}

export const Empty = ({ children }: Parent) => <p class="empty">{children}</p>;

export const Badge = ({ tone, children }: Parent & { tone?: Tone }) => (
  <span class={classes("badge", tone)}>{children}</span>
);

export function Note({ tone, title, children }: Parent & { tone: Tone; title: string }) {
  return (
    <div class={classes("note", tone)}>
      <Icon name={toneIcons[tone]} />
      <div>
        <b>{title}</b>
        {children}
      </div>
    </div>
  );
}

interface RowProps extends Parent {
  title: string;
  badges?: ComponentChildren;
  text?: string;
  /** Short facts for the line below. Those that are absent are skipped. */
  details?: (string | false | null | undefined)[];
  href?: string;
}

/** An item of a list of `rows`. It leads to `href`, or has `children` as its buttons. */
export function Row({ title, badges, text, details = [], href, children }: RowProps) {
  const facts = details.filter(Boolean).join(" · ");
  const body = (
    <div class="row-text">
      <p>
        <bdi>{title}</bdi> {badges}
      </p>
      {text && <p>{text}</p>}
      {facts && <p class="aside">{facts}</p>}
    </div>
  );
  return (
    <li>
      {href ? (
        <a class="row" href={href}>
          {body}
          <Icon name="forward" />
        </a>
      ) : (
        <div class="row">
          {body}
          {children && <div class="row-buttons">{children}</div>}
        </div>
      )}
    </li>
  );
}

/** Labels with their values. Those without a value are skipped. */
export function Facts({ facts, class: look = "facts" }: { facts: [string, ComponentChildren][]; class?: string }) {
  return (
    <dl class={look}>
      {facts
        .filter(([, value]) => value != null && value !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Copyable({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <div class="share">
      <input ref={input} readOnly aria-label={label} value={text} />
      <Button label={t().copy} onClick={() => copyFrom(input.current!, commonWords().copied)} />
    </div>
  );
}

/** Opens a page of the players' site, which learns nothing of the console's address. */
export function OutsideLink({ label, href }: { label: string; href: string }) {
  return (
    <a class="button" href={href} target="_blank" rel="noreferrer noopener">
      {label}
    </a>
  );
}

/** The server's own English, folded away from those whom it would not help. */
export function Verbatim({ label, text }: { label: string; text: string }) {
  return (
    <details class="verbatim">
      <summary>{label}</summary>
      <pre lang="en" tabIndex={0}>
        {text}
      </pre>
    </details>
  );
}

interface TabsProps {
  /** The route of the first tab, whose name is empty. The others add their names to it. */
  under: string;
  label: string;
  tabs: Record<string, string>;
  shown: string;
}

export function Tabs({ under, label, tabs, shown }: TabsProps) {
  const links = Object.entries(tabs).map(([tab, words]) => {
    const address = tab ? `${under}/${tab}` : under;
    // Back leads to the page before, not through each tab that was looked at.
    const onClick = (event: Event) => (event.preventDefault(), replaceRoute(address));
    return (
      <a key={tab} href={`#${address}`} aria-current={tab === shown ? "page" : undefined} onClick={onClick}>
        {words}
      </a>
    );
  });
  return (
    <nav class="tabs" aria-label={label}>
      {links}
    </nav>
  );
}
