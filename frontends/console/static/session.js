// One session: its transcript, and what can be done to it.
import { html, useEffect, useState } from "./vendor/preact-htm.js";
import { Asks, answer } from "./asks.js";
import { Composer } from "./composer.js";
import { placeOf } from "./fleet.js";
import { attempt, emit, toast, useRead } from "./live.js";
import { Dialog, Empty, Head, Name, Prose, State, clock, exact, link, printable } from "./parts.js";
import { Scroller, Streaming } from "./timeline.js";
import { PresentTodos } from "./todos.js";
import { WorkRow } from "./work.js";
import { isWork, rowsOf, useWork } from "./work-log.js";

const LOOK_MS = 3000; // nothing tells when an agent has added to its own file
const VERBS = { stop: "Stop", archive: "Archive", open: "Open" };

function report(result) {
  if (result && !result.code) toast([result.detail, result.needs_human].filter(Boolean).join(" "), !result.ok && result.outcome !== "opened");
  return result;
}

/** The daemon's own question, with the safe choice focused. Closing it is a no. */
function Confirm({ ask, onDone }) {
  const [headline, ...payload] = exact(ask.text).split("\n");
  async function choose(option) {
    onDone();
    if ((await answer(ask, option)) && option === "yes") report(await attempt("chief.action", { id: ask.subject }));
  }
  return html`
    <${Dialog} title="Are you sure?" onClose=${() => choose("no")}>
      <p>${headline}</p>
      ${payload.length > 0 && html`<pre class="exact">${payload.join("\n")}</pre>`}
      <div class="row end">
        <button class="danger" onClick=${() => choose("yes")}>${ask.labels[0]}</button>
        <button class="primary" data-first onClick=${() => choose("no")}>${ask.labels[1]}</button>
      </div>
    <//>`;
}

const Said = ({ said, session }) =>
  said.role === "tool" || !said.text
    ? html`<li class="aside"><time>${clock(said.at)}</time><span class="clip">${said.role === "tool" ? `calls ${printable(said.text)}` : said.role}</span></li>`
    : html`
        <li class="entry ${["user", "owner"].includes(said.role) ? "own" : ""}">
          <div class="row meta"><b><${Name}>${said.role === "agent" ? session.title : said.role}<//></b>${said.to.length > 0 && html`<span>to ${printable(said.to.join(", "))}</span>`}${said.task && html`<span>task ${said.task}</span>`}<time>${clock(said.at)}</time></div>
          <${Prose} tree=${said.tree} text=${said.text} />
        </li>`;

function MemberTranscript({ detail, session, before }) {
  const work = useWork(session.room, { member: session.id, first: detail.before ?? 0, last: before && before - 1 });
  const entries = detail.transcript.map((said) => ({ ...said, from: session.title }));
  return rowsOf(entries, work).map((row) =>
    isWork(row) ? html`<${WorkRow} ...${row} room=${session.room} />` : html`<${Said} key=${row.key} said=${row.entry} session=${session} />`);
}

export function Session({ id, sessions, asks }) {
  const [pages, setPages] = useState([]);
  const before = pages.at(-1);
  const [detail, error] = useRead("sessions.get", { session: id, before, fresh: false }, before ? [] : ["sessions", "look"]);
  const [code, setCode] = useState();
  const session = sessions.find((each) => each.id === id) ?? detail?.session;
  useEffect(() => {
    const timer = session?.in_turn && setInterval(() => emit({ push: "changed", topic: "look" }), LOOK_MS);
    return () => clearInterval(timer);
  }, [session?.in_turn]);
  if (error) return html`<${Head} title="Session" /><div class="page"><${Empty} title="It is not in sight">${error.message}<//></div>`;
  if (!session) return null;

  async function act(action, text, requestId) {
    const result = report(await attempt("chief.act", { action, id, text }, undefined, requestId));
    setCode(result?.code);
    return result && (result.ok || result.code);
  }
  const confirm = asks.find((ask) => ask.code === code);
  const family = [session.parent_id, ...session.child_ids].map((each) => sessions.find((other) => other.id === each)).filter(Boolean);
  const verbs = Object.keys(VERBS).filter((verb) => !(session.is_chief || (verb === "open" && session.kind === "member")));
  const notes = verbs.filter((verb) => session.action_notes[verb]);
  const about = html`
    <${State} of=${session} /> ${printable([session.state_reason, session.role, session.task_is_open && `task ${session.task}: ${session.task_title}`, session.agent, placeOf(session)].filter(Boolean).join(" · "))}
    ${session.room && html` · <a href=${session.is_chief ? link("chief") : link("room", session.room)}>room <${Name}>${session.room}<//></a>`}
    ${family.map((each) => html` · <a href=${link("session", each.id)}>${each.id === session.parent_id ? "parent" : "child"} <${Name}>${each.title}<//></a>`)}`;
  return html`
    <${Head} title=${html`<${Name}>${session.title}<//>`} about=${about}>
      ${verbs.map((verb) => html`
        <button disabled=${session.actions[verb] === "no"} onClick=${() => act(verb)}>${VERBS[verb]}${session.actions[verb] === "app" && session.kind === "desktop" && " in the app"}</button>`)}
    <//>
    ${notes.length > 0 && html`<ul class="notes muted">${notes.map((verb) => html`<li><b>${VERBS[verb]}:</b> ${session.action_notes[verb]}</li>`)}</ul>`}
    <div class="talk">
      <${Scroller} label="Transcript" key=${before}>
        ${detail?.before && html`<button class="more" onClick=${() => setPages([...pages, detail.before])}>Earlier page</button>`}
        ${detail && !detail.transcript.length && html`<${Empty} title="Nothing has been said yet">Its conversation appears here.<//>`}
        <ol>
          ${detail?.transcript[0]?.id
            ? html`<${MemberTranscript} detail=${detail} session=${session} before=${before} />`
            : detail?.transcript.map((said) => html`<${Said} said=${said} session=${session} />`)}
          ${!before && session.in_turn && session.kind === "member" && html`<${Streaming} members=${[{ name: session.title, state: session.state }]} />`}
        </ol>
        ${before && html`<button class="more" onClick=${() => setPages(pages.slice(0, -1))}>Later page</button>`}
        <${Asks} asks=${asks.filter((ask) => session.asks.includes(ask.code))} />
      <//>
      ${session.kind === "member" && html`<${PresentTodos} room=${session.room} names=${[session.title]} />`}
      ${session.actions.reply === "no" || session.is_chief
        ? html`<p class="composer muted">${session.action_notes.reply ?? html`Talk to it on <a href=${link("chief")}>its own page</a>.`}</p>`
        : html`<${Composer} place=${id} label="Reply to ${session.title}" hint=${session.action_notes.reply} commandsOf=${{ room: session.kind === "member" && session.room, member: id }} send=${(draft) => act("reply", draft.text, draft.id)} />`}
    </div>
    ${confirm && html`<${Confirm} ask=${confirm} onDone=${() => setCode()} />`}`;
}
