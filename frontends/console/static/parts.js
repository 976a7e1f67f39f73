// What every view is made of. Text only ever becomes text nodes.
import { h, html, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { useKept } from "./live.js";

export const STATES = { you: "needs you", active: "working", wait: "idle", stale: "stale" };

// These patterns match what those in rules/names.py match.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const BLANK = /(?! )[\p{Zs}\u2800]/u;
const HIDDEN = new RegExp(`${CONTROL.source}|[\\p{Cf}\\p{Default_Ignorable_Code_Point}]|${BLANK.source}`, "gu");
const SPELLING = [
  /(?<=[^\0-\xa0\p{Cf}\p{Default_Ignorable_Code_Point}\p{Zs}\u2800])(?:\ufe0f\u200d|[\u061c\u180b-\u180f\u200b-\u200f\ufe00-\ufe0f\u{e0100}-\u{e01ef}])/u,
  /\ufe0f(?=\u20e3)/u,
  /(?<=\u{1f3f4})\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}/u,
  BLANK,
];
const HIDDEN_UNLESS_SPELLING = new RegExp(`(${SPELLING.map((each) => each.source).join("|")})|${HIDDEN.source}`, "gu");
const TAGS = new Set("div span p h4 ul ol li blockquote hr br pre code em strong s table thead tbody tr th td".split(" "));

function escape(character) {
  const code = character.codePointAt(0).toString(16).padStart(4, "0");
  return code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code}`;
}

/** With every invisible character spelled out, so that nothing is hidden from one who must approve it. */
export const exact = (text) => (text ?? "").replace(HIDDEN, escape);
/** The same, except where emoji and scripts such as Persian are spelled with invisible characters. */
export const legible = (text) => (text ?? "").replace(HIDDEN_UNLESS_SPELLING, (found, spelling) => spelling ?? escape(found));
/** With only the control characters spelled out, which is enough for an ordinary message. */
export const printable = (text) => (text ?? "").replace(CONTROL, escape);
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const clock = (at) => new Date(at * 1000).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
export const isTyping = (event) => event.target.closest("input, textarea, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;

export function span(seconds) {
  const [unit, size] = [["d", 86400], ["h", 3600], ["min", 60]].find(([, each]) => Math.abs(seconds) >= each) ?? [];
  return unit ? `${Math.floor(Math.abs(seconds) / size)} ${unit}` : "";
}
export const ago = (at) => (span(Date.now() / 1000 - at) ? `${span(Date.now() / 1000 - at)} ago` : "just now");

export function useListener(name, listener) {
  useEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  });
}

function build(tree) {
  if (typeof tree === "string") return tree;
  const [tag, ...children] = tree;
  if (tag === "a") {
    const [href, ...text] = children;
    return h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, text.map(build));
  }
  return h(TAGS.has(tag) ? tag : "span", null, children.map(build));
}

export const Prose = ({ tree, text }) => html`<div class="prose" dir="auto">${tree ? build(tree) : html`<p class="plain">${printable(text)}</p>`}</div>`;
export const Name = ({ children }) => html`<bdi>${printable(children)}</bdi>`;
export const Badge = ({ tone, children }) => html`<span class="badge ${tone ?? ""}">${children}</span>`;
export const State = ({ of }) => html`<${Badge} tone=${of.state}>${of.live === false && !of.room && of.state === "wait" ? "ended" : of.unreachable ? "unreachable" : of.limit ? "limited" : of.state === "wait" && of.state_reason?.startsWith("waits for") ? "waiting" : STATES[of.state]}<//>`;
export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;
export const Head = ({ title, about, children }) => html`
  <header class="head">
    <div><h1 tabindex="-1">${title}</h1>${about && html`<p class="muted">${about}</p>`}</div>
    <div class="row">${children}</div>
  </header>`;

/** On a narrow screen the tabs scroll, and the current one is brought into view. */
export function Tabs({ base, tabs, current }) {
  const nav = useRef();
  useEffect(() => {
    const tab = nav.current.querySelector("[aria-current=page]");
    if (tab) nav.current.scrollLeft = tab.offsetLeft - (nav.current.clientWidth - tab.offsetWidth) / 2;
  }, [current]);
  return html`
    <nav class="tabs" aria-label="Sections" ref=${nav}>
      ${Object.entries(tabs).map(([key, label]) => html`<a href=${link(...base, key)} aria-current=${key === current && "page"}>${label}</a>`)}
    </nav>`;
}

/** A modal. The control that is marked `data-first` gets the focus. */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useEffect(() => {
    dialog.current.showModal();
    dialog.current.querySelector("[data-first]")?.focus();
  }, []);
  return html`<dialog ref=${dialog} aria-label=${title} onclose=${onClose}><h2>${title}</h2>${children}</dialog>`;
}

/** Its fields go to `onSubmit` as an object, and it takes no second submit meanwhile. */
export function Form({ onSubmit, children, ...rest }) {
  const [busy, setBusy] = useState(false);
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    await onSubmit(Object.fromEntries(new FormData(event.target, event.submitter)), event.target);
    setBusy(false);
  }
  return html`<form onSubmit=${submit} aria-busy=${busy} ...${rest}>${children}</form>`;
}

export const Field = ({ label, ...input }) => html`<label class="field">${label}<input autocomplete="off" ...${input} /></label>`;

/** A draft is kept until it is sent, and sent again under the same id, so it happens once. */
export function useDraft(key) {
  const [draft, setDraft] = useKept(`draft ${key}`, { text: "" });
  return [draft, (changes) => setDraft({ ...draft, ...changes, id: crypto.randomUUID() }), () => setDraft({ text: "" })];
}
