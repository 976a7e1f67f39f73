// The Chief: the conversation, its notices, and what has passed the guard.
import { html, useRef, useState } from "./vendor/preact-htm.js";
import { Asks } from "./asks.js";
import { Composer } from "./composer.js";
import { attempt, useRead } from "./live.js";
import { Badge, Empty, Form, Head, Name, Tabs, ago, clock, printable, link } from "./parts.js";
import { AgentChoice } from "./roster.js";
import { Timeline, useTimeline } from "./timeline.js";
import { Voice } from "./voice.js";

const TABS = { talk: "Conversation", notices: "Notices", audit: "Audit trail" };
const NOTICES = { "needs-you": ["you", "needed you"], finished: ["", "finished"], digest: ["", "digest"] };
const TONES = { done: "active", needsConfirm: "you", refused: "bad", failed: "bad" };

function Conversation({ chief, asks, about }) {
  const [status] = useRead("room.status", {}, ["room"], "chief");
  const log = useTimeline("chief");
  const [presented] = useRead("chief.shown", {}, ["chief"]);
  const shown = asks.filter((ask) => presented?.some((each) => each.ask.code === ask.code));
  const send = ({ text, id }) => attempt("chief.say", { text }, undefined, id);
  const last = log.entries.findLast((entry) => ["message", "reply"].includes(entry.kind));
  // A confirmation's buttons are the daemon's, and answer by its code. The Chief's own are just words.
  const confirmations = asks.filter((ask) => ask.kind === "confirm");
  const asked = useRef(new Set()).current;
  confirmations.forEach((ask) => asked.add(ask.task));
  const wasAsked = (entry) => asked.has(entry?.task);
  const offered = chief.running && !confirmations.length && !shown.length && !wasAsked(last) ? (last?.buttons ?? []) : [];
  return html`
    <div class="talk">
      <${Timeline} room="chief" log=${log} members=${status?.members ?? []} hide=${(entry) => ["roster", "event"].includes(entry.kind)}>
        ${chief.running && !last && html`<${Empty} title="Ask it anything about your sessions">Such as “What needs me?” or “Stop the migration.”<//>`}
        <${Asks} asks=${asks.filter((ask) => (ask.kind === "confirm" || ask.room === "chief") && !shown.includes(ask))} />
        ${shown.length > 0 && html`<${Asks} asks=${shown} keys />`}
        ${offered.length > 0 && html`<div class="row">${offered.map((text) => html`<button onClick=${() => send({ text })}>${printable(text)}</button>`)}</div>`}
        ${!chief.running && html`
          <${Empty} title="No Chief is running">It watches every session, tells you what needs you, and acts on your word.<//>
          <${Form} class="row centre" onSubmit=${({ agent }) => attempt("chief.start", { agent, cwd: about.folder || undefined })}>
            <${AgentChoice} about=${about} /><button class="primary">Start the Chief</button>
          <//>`}
      <//>
      ${chief.running && html`
        <${Composer} place="chief" label="Message to ${chief.name}" send=${send}><${Voice} missing=${about?.no_voice} entries=${log.entries} /><//>`}
    </div>`;
}

function Notices() {
  const [notices] = useRead("chief.notices", {}, ["chief"]);
  if (!notices) return null;
  if (!notices.length) return html`<${Empty} title="No notices yet">One comes when a session needs you or finishes, and each morning for stale ones.<//>`;
  return html`
    <ul class="card flush list">
      ${[...notices].reverse().map((notice) => html`
        <li class="line" key=${notice.number}>
          <span><${Badge} tone=${NOTICES[notice.kind][0]}>${NOTICES[notice.kind][1]}<//></span>
          <span><a href=${notice.session ? link("session", notice.session) : link("fleet")}><${Name}>${notice.title}<//></a> <span class="muted">${printable(notice.text)}</span></span>
          <span class="muted when">${ago(notice.at)}</span>
        </li>`)}
    </ul>`;
}

function Audit() {
  const [pages, setPages] = useState([]);
  const [audit] = useRead("chief.audit", { limit: 100, before: pages.at(-1) }, ["chief"]);
  if (!audit) return null;
  if (!audit.entries.length) return html`<${Empty} title="Nothing has passed the guard yet">Every claim, attempt and answer is kept here.<//>`;
  return html`
    ${pages.length > 0 && html`<button class="more" onClick=${() => setPages(pages.slice(0, -1))}>Later page</button>`}
    <ul class="card flush list">
      ${[...audit.entries].reverse().map((entry) => html`
        <li class="line" key=${entry.number}>
          <span><${Badge} tone=${TONES[entry.outcome]}>${entry.outcome ?? entry.kind}<//></span>
          <span>${entry.action && html`<code>${entry.action}</code> `}${entry.by !== "cosd" && html`<b><${Name}>${entry.by}<//></b> `}${printable(entry.text)}</span>
          <span class="muted when">${clock(entry.at)}</span>
        </li>`)}
    </ul>
    ${audit.before && html`<button class="more" onClick=${() => setPages([...pages, audit.before])}>Earlier page</button>`}`;
}

export function Chief({ tab = "talk", asks, about }) {
  const [chief] = useRead("chief.status", {}, ["chief"]);
  if (!chief) return null;
  const views = { notices: html`<${Notices} />`, audit: html`<${Audit} />` };
  return html`
    <${Head} title=${printable(chief.name)} about=${chief.running && `Running as a ${chief.kind}, started ${ago(chief.since)}`}>
      ${chief.running && html`<button onClick=${() => attempt("chief.stop")}>End its role</button>`}
    <//>
    <${Tabs} base=${["chief"]} tabs=${TABS} current=${tab} />
    ${views[tab] ? html`<div class="page stack">${views[tab]}</div>` : html`<${Conversation} chief=${chief} asks=${asks} about=${about} />`}`;
}
