// Needs you: every open ask, exactly as it was put.
import { html, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { Approval, headlineOf } from "./approval.js";
import { attempt, toast, useKept } from "./live.js";
import { Badge, Empty, Form, Head, Name, ago, exact, isTyping, legible, link, printable, span, useListener } from "./parts.js";

const READING_MS = 600; // a key or click that comes sooner after the cards have moved was meant for another
export const STEADY_MS = READING_MS / 2;

const KINDS = {
  confirm: "Confirm",
  approval: "Permission",
  question: "Question",
  terminal: "In a terminal",
  "held-message": "Held message",
  "plan-review": "Plan review",
  failure: "Failed",
  "cannot-run": "Cannot run",
  "set-aside": "Set aside",
  push: "Push",
  merge: "Merge",
  "pull-request": "Pull request",
};
const kindOf = (ask) => KINDS[ask.topic || ask.kind] ?? ask.kind[0].toUpperCase() + ask.kind.slice(1).replaceAll("-", " ");

export async function answer(ask, words) {
  const answered = await attempt("inbox.answer", { code: ask.code, answer: words });
  if (answered) toast(`${ask.code}: ${answered.ending.replaceAll("-", " ")}`);
  return answered;
}

function Card({ ask, send }) {
  const labelled = (option) => (typeof option === "string" ? { label: option } : option);
  function submit(_, form) {
    const given = new FormData(form);
    const said = ask.questions.map((q) => given.get(`${q.id} own`).trim() || given.getAll(q.id).join(","));
    return said.every(Boolean) ? send(ask.questions.map((q, n) => `${q.id}=${said[n]}`).join(" ")) : toast("Answer each question.", true);
  }
  const [only] = ask.questions;
  const inOneClick = ask.questions.length === 1 && !only.multi_select;
  return html`
    <${Form} onSubmit=${submit} class="stack">
      ${ask.questions.map((q) => html`
        <fieldset>
          <legend>${q.header && html`<${Badge}>${legible(q.header)}<//> `}${legible(q.text)}</legend>
          ${q.options.map(labelled).map(({ label, description }) => {
            const text = html`<span><b>${legible(label)}</b> <span class="muted">${legible(description)}</span></span>`;
            return inOneClick
              ? html`<button type="button" class="option" data-choice onClick=${() => send(`${q.id}=${label}`)}>${text}</button>`
              : html`<label class="option"><input type=${q.multi_select ? "checkbox" : "radio"} name=${q.id} value=${label} />${text}</label>`;
          })}
          <input name="${q.id} own" aria-label="Your own answer to: ${q.text}" placeholder="${q.options.length ? "Or your" : "Your"} own words" autocomplete="off" />
        </fieldset>`)}
      <div class="row"><button class=${inOneClick && only.options.length ? "" : "primary"}>Answer</button></div>
    <//>`;
}

function Choices({ ask, send }) {
  const [reason, setReason] = useState("");
  const key = (option, n) => ({ yes: "y", no: "n" })[option] ?? n + 1;
  return html`
    <div class="row">
      ${ask.options.map((option, n) => html`
        <button data-choice data-key=${key(option, n)} class=${["yes", "retry"].includes(option) && ask.kind !== "confirm" ? "primary" : ""}
          onClick=${() => send(option === "no" ? `no ${reason}` : option)}>
          <span class="sentence">${exact(ask.labels[n]) || option}</span><kbd aria-hidden="true">${key(option, n)}</kbd>
        </button>`)}
      ${ask.options.includes("no") && ask.kind !== "confirm" && html`
        <input class="grow" aria-label="A reason, if you say no" placeholder="A reason, if no" value=${reason} onInput=${(e) => setReason(e.target.value)} />`}
    </div>`;
}

export function Ask({ ask, selected, isSteady = () => true, onFocus }) {
  const [headline, ...rest] = ask.text.split("\n");
  const send = (words) => isSteady() && answer(ask, words);
  const left = ask.expires_at && span(ask.expires_at - Date.now() / 1000);
  return html`
    <article class="card ask ${selected ? "selected" : ""}" tabindex="-1" aria-label="${kindOf(ask)} ${ask.code}" onfocusin=${onFocus}>
      <div class="row meta">
        <${Badge} tone="you">${kindOf(ask)}<//>
        ${ask.room && html`<a href=${ask.room === "chief" ? link("chief") : link("room", ask.room)}><${Name}>${ask.room}<//></a>`}
        ${ask.task && html`<span>task ${ask.task}</span>`}
        <span class="grow"></span>
        <span>${ago(ask.raised_at)}${left && ` · ${left} left`}</span><code>${ask.code}</code>
      </div>
      <h2 dir=${ask.questions.length ? "auto" : "ltr"}>${ask.approval ? headlineOf(ask.approval) : (ask.questions.length ? legible : exact)(headline)}</h2>
      ${ask.questions.length
        ? html`<${Card} ask=${ask} send=${send} />`
        : html`
          ${ask.approval ? html`<${Approval} approval=${ask.approval} />` : rest.length > 0 && html`<pre class="exact">${exact(rest.join("\n"))}</pre>`}
          <${Choices} ask=${ask} send=${send} />`}
    </article>`;
}

/** Cards keep the order in which they appeared, so that none moves under the pointer for a newer one. */
export function Asks({ asks, keys = false }) {
  const order = useRef([]);
  const movedAt = useRef(0);
  const list = useRef();
  const [chosen, choose] = useState();
  const open = new Map(asks.map((ask) => [ask.code, ask]));
  const kept = order.current.filter((code) => open.has(code));
  if (kept.length < order.current.length && kept.length) movedAt.current = performance.now();
  order.current = [...new Set([...kept, ...open.keys()])];
  const selected = open.has(chosen) ? chosen : order.current[0];
  const since = useRef({});
  if (since.current.code !== selected) since.current = { code: selected, at: open.has(chosen) ? 0 : performance.now() };

  useListener("keydown", (event) => {
    if (!keys || isTyping(event) || event.repeat) return;
    const cards = list.current.children;
    const at = order.current.indexOf(selected);
    const step = { j: 1, k: -1 }[event.key];
    if (step) cards[at + step]?.focus();
    if (!/^[yn1-9]$/.test(event.key) || performance.now() - since.current.at < READING_MS) return;
    const choice = cards[at]?.querySelector(`[data-key="${event.key}"]`) ?? cards[at]?.querySelectorAll("[data-choice]")[event.key - 1];
    choice?.click();
  });
  const isSteady = () => performance.now() - movedAt.current > STEADY_MS;
  return html`
    <div class="stack" ref=${list}>
      ${order.current.map((code) => html`
        <${Ask} key=${code} ask=${open.get(code)} selected=${keys && code === selected} isSteady=${isSteady} onFocus=${() => choose(code)} />`)}
    </div>`;
}

export function useNotifications(asks) {
  const [wanted, setWanted] = useKept("notify", false, localStorage);
  const told = useRef();
  useEffect(() => {
    for (const ask of asks ?? []) {
      if (wanted && told.current && !told.current.has(ask.code) && !document.hasFocus()) {
        new Notification(`${kindOf(ask)}: cosd needs you`, { body: ask.approval?.gist ?? exact(ask.text).replace(/^(.{199}).{2,}/s, "$1…"), tag: ask.code }).onclick = () => focus();
      }
    }
    if (asks) told.current = new Set(asks.map((ask) => ask.code));
  }, [asks]);
  async function toggle() {
    const allowed = !wanted && (await window.Notification?.requestPermission()) === "granted";
    if (!wanted && !allowed) toast("This browser does not allow notifications from the page.", true);
    setWanted(allowed);
  }
  return { wanted, toggle };
}

export function NeedsYou({ asks, stuck, sessions, notifications }) {
  if (!asks) return null;
  const working = sessions.filter((each) => each.state === "active").length;
  return html`
    <${Head} title="Needs you" about=${asks.length > 0 && html`<span class="keys"><kbd>j</kbd> <kbd>k</kbd> move · <kbd>y</kbd> <kbd>n</kbd> or a number answers</span>`}>
      <button aria-pressed=${notifications.wanted} onClick=${notifications.toggle}>Notifications ${notifications.wanted ? "on" : "off"}</button>
    <//>
    <div class="page narrow stack">
      <${Asks} asks=${asks} keys />
      ${stuck.map((session) => html`
        <a class="card stuck" key=${session.id} href=${link("session", session.id)}>
          <b><${Name}>${session.title}<//></b> <span class="muted">${printable(session.needs_action)}</span>
        </a>`)}
      ${!asks.length && !stuck.length && html`
        <${Empty} title="Nothing needs you">
          Permissions, questions and held messages appear here as they come.
          ${working > 0 && html` <a href=${link("fleet")}>${working} at work</a> just now.`}
        <//>`}
    </div>`;
}
