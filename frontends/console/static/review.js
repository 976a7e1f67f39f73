// Review comments: a file's diff whose lines take comments, and the threads under those lines.
import { html, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { HUNK, tones } from "./diff.js";
import { attempt } from "./live.js";
import { Badge, Form, Name, ago, legible, plural, printable, useDraft } from "./parts.js";

/** A person needs longer to write the next comment here than a script does, and has a button to send them sooner. */
const SEND_AFTER_SECONDS = 120;
const STATES = { unsent: ["you", "not sent yet"], sent: ["", "not answered"], answered: ["active", "answered"] };

/** Each row has the number that a comment takes: the new one, or for a deleted line the old one with a minus. */
function rowsOf(patch) {
  const lines = patch.replace(/\n$/, "").split("\n");
  let [before, after] = [0, 0];
  return tones(lines).map((tone, n) => {
    const text = lines[n];
    if (HUNK.test(text)) [before, after] = text.match(/-(\d+)\S* \+(\d+)/).slice(1).map(Number);
    if (tone === "header" || !(before || after) || !/^[ +-]|^$/.test(text)) return { text, tone };
    const line = text[0] === "-" ? -before : after;
    if (text[0] !== "+") before += 1;
    if (text[0] !== "-") after += 1;
    return { text, tone, line };
  });
}

const lineOf = (placed) => (placed.deleted ? -placed.line : placed.line);
const nameOf = (line) => (line < 0 ? `deleted line ${-line}` : `line ${line}`);

function NoteForm({ room, label, args, onClose }) {
  const [draft, change, clear] = useDraft(`comment ${room} ${args.id ?? `${args.member} ${args.task} ${args.line} ${args.path}`}`);
  const box = useRef();
  useEffect(() => box.current.focus(), []);
  async function submit() {
    if (!(await attempt("room.comment", { ...args, text: draft.text, send_after: SEND_AFTER_SECONDS }, room, draft.id))) return;
    clear();
    onClose();
  }
  function onKeyDown(event) {
    if (event.key === "Escape") onClose();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
  }
  return html`
    <${Form} class="note-form" onSubmit=${submit}>
      <textarea ref=${box} rows="3" dir="auto" required aria-label=${label} placeholder=${label} value=${draft.text}
        onInput=${(event) => change({ text: event.target.value })} onKeyDown=${onKeyDown}></textarea>
      <div class="row end"><button type="button" onClick=${onClose}>Cancel</button><button class="primary">Add comment</button></div>
    <//>`;
}

/** With `detached`, the thread is not under its line, so it shows its own place and code. */
export function Thread({ room, placed, detached }) {
  const { id, anchor, notes, state } = placed.comment;
  const [replying, setReplying] = useState(false);
  const section = useRef();
  const [tone, word] = STATES[state];
  function closeReply() {
    section.current?.focus();
    setReplying(false);
  }
  return html`
    <section class="thread" ref=${section} tabindex="-1" aria-label="Comment ${id}">
      <div class="row">
        <b>${id}</b>
        ${detached && html`<code><${Name}>${placed.file}<//>:${lineOf(placed)}</code>`}
        <${Badge} tone=${tone}>${word}<//>
        ${placed.outdated && html`<${Badge}>line changed<//>`}
        <span class="row actions">
          ${!replying && html`<button onClick=${() => setReplying(true)}>Reply</button>`}
          <button onClick=${() => attempt("room.comment", { id, resolve: true }, room)}>Resolve</button>
        </span>
      </div>
      ${(detached || placed.outdated) && html`<pre class="excerpt" dir="ltr">${legible(anchor.excerpt[anchor.line - anchor.first_line]) || " "}</pre>`}
      ${notes.map((note) => html`
        <div>
          <p class="meta"><b><${Name}>${note.by}<//></b> <span class="muted">${ago(note.at)}</span></p>
          <p class="plain" dir="auto">${printable(note.text)}</p>
        </div>`)}
      ${replying && html`<${NoteForm} room=${room} label="Reply to ${id}" args=${{ id }} onClose=${closeReply} />`}
    </section>`;
}

export function ReviewDiff({ room, member, task, path, patch, comments }) {
  const [chosen, choose] = useState();
  const opener = useRef();
  function close() {
    opener.current?.focus();
    choose();
  }
  const rows = rowsOf(patch);
  const shown = new Set(rows.map((row) => row.line));
  const byLine = Map.groupBy(comments, (placed) => (shown.has(lineOf(placed)) ? lineOf(placed) : "elsewhere"));
  const runs = [[]];
  for (const row of rows) {
    runs.at(-1).push(row);
    if (row.line && (byLine.has(row.line) || row.line === chosen?.line)) runs.push([]);
  }
  const threads = (line) => byLine.get(line)?.map((placed) => html`<${Thread} key=${placed.comment.id} room=${room} placed=${placed} detached=${line === "elsewhere"} />`);
  const drawn = (row) => html`<div class=${row.tone}>${row.line && html`<button ref=${(button) => void (button && row.line === chosen?.line && (opener.current = button))} data-line=${Math.abs(row.line)} aria-label="Comment on ${nameOf(row.line)}" onClick=${() => choose(row)} />`}${legible(row.text) || " "}</div>`;
  const form = chosen && html`<${NoteForm} key="form ${chosen.line}" room=${room} label="Your comment on ${nameOf(chosen.line)}"
    args=${{ member, task, path, line: chosen.line, line_text: chosen.text.slice(1) }} onClose=${close} />`;
  return html`
    ${runs.filter((run) => run.length).flatMap((run) => {
      const { line } = run.at(-1);
      // A run is known by its first row, so that the line above a new comment keeps the focus.
      const code = html`<pre key="from ${rows.indexOf(run[0])}" class="diff numbered" dir="ltr">${run.map(drawn)}</pre>`;
      return [code, ...(threads(line) ?? []), ...(line && line === chosen?.line ? [form] : [])];
    })}
    ${!shown.has(chosen?.line) && form}
    ${threads("elsewhere")}`;
}

/** Says how the open comments stand, and sends those of the owner's that wait. */
export function ReviewBar({ room, member, comments, blocksLanding }) {
  const unsent = comments.filter(({ comment }) => comment.state === "unsent" && comment.notes.at(-1).by === "owner").length;
  if (!comments.length) return html`<p class="muted meta">Press a line's number to comment on it.</p>`;
  return html`
    <div class="row">
      <p class="grow roomy">
        ${plural(comments.length, "open comment")}${blocksLanding && (comments.length === 1 ? " blocks the landing" : " block the landing")}.
        ${unsent > 0 && html` <span class="muted">Yours go out together, ${SEND_AFTER_SECONDS / 60} minutes after the last.</span>`}
      </p>
      ${unsent > 0 && html`<button class="primary" onClick=${() => attempt("room.send_comments", { member }, room)}>Send ${plural(unsent, "comment")} now</button>`}
    </div>`;
}
