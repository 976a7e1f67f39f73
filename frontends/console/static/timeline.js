// A room's history: its end first, then what comes, and earlier pages on request.
import { Component, html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { Approval, Folded, headlineOf } from "./approval.js";
import { Attachments } from "./files.js";
import { attempt, call, emit, usePush, useRefresh } from "./live.js";
import { Badge, Name, Prose, clock, exact, printable } from "./parts.js";
import { WorkRow } from "./work.js";
import { isWork, rowsOf, useWork } from "./work-log.js";

const PAGE = 60;
const KEPT = 600;
const STREAMED_CHARS = 8000;
const TASKS_A_CALL = 100;
const RECEIPTS = { done: "answered", held: "held for you", suspended: "paused", uncertain: "interrupted" };
const TONES = { running: "active", held: "you", uncertain: "you", failed: "bad" };
const ENDED = ["done", "failed", "cancelled", "dismissed"];
const ASIDES = ["roster", "event", "answer", "ask"];
const WITH_RECEIPT = ["message", "delegate", "notify", "relay", "step", "help"];

const number = (entry) => +entry.id.slice(1);

/** It reads on from its cursor, so after any outage nothing is missing, and nothing comes twice. */
export function useTimeline(room) {
  const log = useRef({ entries: [], receipts: {} }).current;
  const [, redraw] = useState();

  async function fetchReceipts() {
    const isOpen = (entry) => !log.receipts[entry.id]?.every((each) => ENDED.includes(each.state));
    const wanted = log.entries.filter((entry) => WITH_RECEIPT.includes(entry.kind) && isOpen(entry)).slice(-TASKS_A_CALL);
    if (!wanted.length) return;
    const tasks = [...new Set(wanted.map((entry) => entry.task))];
    Object.assign(log.receipts, await call("room.receipts", { tasks, messages: wanted.map((entry) => entry.id) }, room));
    redraw({});
  }
  async function earlier() {
    const page = await call("room.log", { everything: true, limit: PAGE, backwards: true, before: log.first }, room);
    const known = log.entries.length ? number(log.entries[0]) : Infinity;
    log.entries = [...page.entries.filter((entry) => number(entry) < known), ...log.entries];
    Object.assign(log, { first: page.cursor, more: page.more, cursor: log.cursor ?? page.end });
    redraw({});
  }
  async function catchUp() {
    if (log.cursor === undefined) await earlier();
    else {
      for (let more = true; more; ) {
        const page = await call("room.log", { everything: true, after: log.cursor }, room);
        log.entries = [...log.entries, ...page.entries];
        ({ cursor: log.cursor, more } = page);
        if (log.entries.length > KEPT && !log.paged) {
          log.entries = log.entries.slice(-KEPT / 2);
          Object.assign(log, { first: number(log.entries[0]), more: true });
        }
      }
      redraw({});
    }
    await fetchReceipts();
  }
  useRefresh(catchUp, ["room"], room);
  const work = useWork(room, log.cursor !== undefined && { first: log.more ? log.first : 0 });
  return { ...log, work, earlier: () => (log.paged = true) && earlier().then(fetchReceipts) };
}

/** It follows the end while the reader is there, and keeps their place when they are not. */
export function Scroller({ label, oldestWork, children }) {
  const box = useRef();
  const fromEnd = useRef(0);
  const first = useRef();
  const keptAt = useRef();
  function keep() {
    box.current.scrollTop = box.current.scrollHeight - box.current.clientHeight - fromEnd.current;
    keptAt.current = box.current.scrollTop;
  }
  // Earlier work arrives after the earlier entries, and an image may grow before the scroll event of `keep`.
  useLayoutEffect(keep, [oldestWork]);
  function scrolled() {
    if (!box.current) return; // A scroll event comes with the next frame, when the view may have changed.
    if (fromEnd.current >= 40 || box.current.scrollTop !== keptAt.current) note();
  }
  useLayoutEffect(() => {
    const top = box.current.querySelector("li");
    if (fromEnd.current < 40 || top !== first.current) keep();
    first.current = top;
    note();
  });
  useEffect(() => {
    const sizes = new ResizeObserver(() => (fromEnd.current < 40 ? keep() : note()));
    [box.current, box.current.firstChild].forEach((each) => sizes.observe(each));
    return () => sizes.disconnect();
  }, []);
  const note = () => (fromEnd.current = box.current.scrollHeight - box.current.clientHeight - box.current.scrollTop);
  // What the reader unfolds stays where it is, even at the end.
  const stay = ({ target }) => target.closest("details:not([open]) > summary") && (fromEnd.current = Math.max(fromEnd.current, 40));
  return html`<div class="scroller" ref=${box} role="log" aria-label=${label} tabindex="0" onScroll=${scrolled} onClickCapture=${stay}><div>${children}</div></div>`;
}

function Stream({ member }) {
  const [streamed, setStreamed] = useState({});
  usePush((push) => {
    if (push.push !== "text" || push.member !== member.name) return;
    setStreamed(({ round, text }) => ({ round: push.round, text: ((round === push.round ? text : "") + push.text).slice(-STREAMED_CHARS) }));
  });
  const text = (member.round ?? streamed.round) === streamed.round && streamed.text?.split("[[confirm")[0];
  return html`
    <li class="entry streaming" hidden=${member.round === null}>
      <div class="row meta"><b><${Name}>${member.name}<//></b><span>${member.state === "you" ? "waits for you" : "is working"}</span></div>
      ${text && html`<${Prose} text=${text} />`}
    </li>`;
}

export const Streaming = ({ members }) => members.map((member) => html`<${Stream} key=${member.name} member=${member} />`);

class Entry extends Component {
  shouldComponentUpdate({ receipts }) {
    return JSON.stringify(receipts) !== JSON.stringify(this.props.receipts);
  }

  render({ entry, receipts = [], room }) {
    const time = html`<time>${clock(entry.at)}</time>`;
    if (entry.approval) {
      const summary = html`<${Name}>${entry.from}<//> asked you, as ${entry.detail}`;
      return html`<li class="aside">${time}<${Folded} summary=${summary}><p>${headlineOf(entry.approval)}</p><${Approval} approval=${entry.approval} /><//></li>`;
    }
    if (ASIDES.includes(entry.kind)) {
      const said = entry.kind === "ask" ? `asked you, as ${entry.detail}` : `${entry.kind === "answer" ? "· ask " : ""}${printable(entry.text)}`;
      return html`<li class="aside">${time}<span class="clip"><${Name}>${entry.from}<//> ${said}</span></li>`;
    }
    const isChiefs = room === "chief";
    if (isChiefs && entry.kind === "notice") {
      return html`
        <li class="aside">${time}
          <details>
            <summary class="clip"><${Name}>${entry.from}<//> tells it what has changed</summary>
            <pre class="exact">${exact(entry.text)}</pre>
          </details>
        </li>`;
    }
    const isOwn = entry.from === "owner";
    const isAnswer = entry.kind === "card-answer";
    return html`
      <li class="entry ${isOwn ? "own" : ""}" id=${entry.id}>
        <div class="row meta">
          <b><${Name}>${isOwn ? "You" : entry.from}<//></b>
          ${!isChiefs && entry.to.join() !== "owner" && entry.to.length > 0 && html`<span>→ <${Name}>${entry.to.join(", ")}<//></span>`}
          ${!["message", "reply"].includes(entry.kind) && html`<span>${entry.kind}</span>`}
          ${!isChiefs && entry.task && html`<span>#${entry.task}</span>`}
          ${time}
          ${entry.outcome && entry.outcome !== "done" && html`<${Badge} tone=${TONES[entry.outcome]}>${entry.outcome}<//>`}
          ${entry.waits_for.length > 0 && html`<span class="clip">so far; waits for ${printable(entry.waits_for.join(", "))}</span>`}
          <span class="grow"></span>
          ${receipts.map(({ member, state, waits_for }) => html`
            <${Badge} tone=${TONES[state]}>${receipts.length > 1 && `${member}: `}${RECEIPTS[state] ?? state}${state === "waiting" && waits_for.length > 0 && ` for ${printable(waits_for.join(", "))}`}<//>`)}
          ${isOwn && !isChiefs && entry.kind === "message" && html`
            <button class="quiet" aria-label="Edit ${entry.id}" onClick=${() => emit({ push: "edit", entry })}>Edit</button>
            ${receipts.some((each) => each.state === "queued") && html`
              <button class="quiet" onClick=${() => attempt("room.withdraw", { message: entry.id }, room)}>Withdraw</button>`}`}
        </div>
        ${isAnswer && entry.detail && html`<p class="plain muted">${printable(entry.detail)}</p>`}
        ${entry.text && html`<${Prose} tree=${entry.tree} text=${entry.text} />`}
        <${Attachments} files=${entry.files} room=${room} />
        ${!isAnswer && entry.detail && html`<p class="plain trouble">${printable(entry.detail)}</p>`}
        ${(entry.changes?.commit_count > 0 || entry.changes?.file_count > 0) && html`<p class="muted">Branch ${printable(entry.changes.branch)} · commits: ${entry.changes.commit_count ?? 0} · changed files: ${entry.changes.file_count ?? 0}</p>`}
      </li>`;
  }
}

export const Timeline = ({ room, log, members, hide = () => false, children }) => html`
  <${Scroller} label="Timeline" oldestWork=${log.work[0]?.id}>
    ${log.more && html`<button class="more" onClick=${log.earlier}>Show earlier</button>`}
    <ol>
      ${rowsOf(log.entries.filter((entry) => !hide(entry)), log.work).map((row) =>
        isWork(row)
          ? html`<${WorkRow} ...${row} room=${room} />`
          : html`<${Entry} key=${row.key} entry=${row.entry} receipts=${log.receipts[row.key]} room=${room} />`)}
      <${Streaming} key="streaming" members=${members} />
    </ol>
    ${children}
  <//>`;
