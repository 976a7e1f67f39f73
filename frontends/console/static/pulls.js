// A room's pull requests: how each one stands, what it asks, and starting on an issue.
import { html, useRef, useState } from "./vendor/preact-htm.js";
import { Ask, STEADY_MS } from "./asks.js";
import { attempt, call, toast, useRead } from "./live.js";
import { Badge, Dialog, Empty, Field, Form, Name, link, plural, printable } from "./parts.js";

/** Returns a word for how the pull request stands, and the word's tone. */
function standingOf(pull) {
  if (!pull.open) return [pull.stage, pull.stage === "merged" ? "active" : ""];
  if (pull.ask) return ["needs you", "you"];
  if (pull.trouble || pull.stage === "returned") return ["held up", "bad"];
  return pull.stage === "open" ? ["open", "accent"] : ["working", "active"];
}

function Standing({ pull }) {
  const [word, tone] = standingOf(pull);
  return html`<${Badge} tone=${tone}>${word}<//>`;
}

/** The address comes from the forge, so any scheme but http and https stays text. */
function ForgeLink({ url }) {
  return /^https?:\/\//i.test(url)
    ? html`<a href=${url} target="_blank" rel="noopener noreferrer"><${Name}>${url}<//></a>`
    : html`<${Name}>${url}<//>`;
}

/** `name` is a member, or the id of an open pull request. */
export async function openPull(room, name) {
  if (await attempt("room.open_pull", { member: name }, room)) location.hash = link("room", room, "pulls");
}

export const BriefPull = ({ room, pull }) => html`
  <div class="row">
    <a class="grow clip" href=${link("room", room, "pulls")}><span class="muted">${pull.id}</span> <${Name}>${pull.title || pull.branch}<//></a>
    <${Standing} pull=${pull} />
  </div>
  <p class="muted">${printable([pull.member, pull.number && `#${pull.number}`, pull.status].filter(Boolean).join(" · "))}</p>`;

function StopFollowing({ room, pull }) {
  const [open, setOpen] = useState(false);
  function stop() {
    setOpen(false);
    attempt("room.cancel_pull", { pull: pull.id }, room);
  }
  return html`
    <button class="danger" onClick=${() => setOpen(true)}>Stop following</button>
    ${open && html`
      <${Dialog} title="Stop following ${pull.id}?" onClose=${() => setOpen(false)}>
        <p>This ends task ${pull.task}, and cosd pushes no more of its commits. The branch stays, and so does whatever is on the forge.</p>
        <div class="row end">
          <button class="danger" onClick=${stop}>Stop and end the task</button>
          <button class="primary" data-first onClick=${() => setOpen(false)}>Keep following</button>
        </div>
      <//>`}`;
}

function Pull({ room, pull, ask, isSteady }) {
  const facts = [`task ${pull.task}`, pull.issue && `issue #${pull.issue}`, pull.rounds > 0 && `${plural(pull.rounds, "round")} of feedback`];
  // The status of a pull request that has ended begins with its stage, which the badge shows.
  const status = pull.open ? pull.status : pull.status.slice(pull.stage.length + 2);
  const isUnsaid = (text) => text && !ask?.text.includes(text);
  return html`
    <section class="card pull" aria-label="Pull request ${pull.id}">
      <div class="row top">
        <h2 class="grow"><span class="muted">${pull.id}</span> <${Name}>${pull.title || pull.branch}<//></h2>
        <${Standing} pull=${pull} />
      </div>
      <p class="meta">
        <b><${Name}>${pull.member}<//></b> · <code><${Name}>${pull.branch}<//></code> → <code><${Name}>${pull.base}<//></code> · ${facts.filter(Boolean).join(" · ")}
        ${pull.open && html`${" · "}<a href=${link("room", room, "changes", pull.member, pull.task)}>Read the changes</a>`}
      </p>
      ${pull.url && html`<p class="meta">#${pull.number} · <${ForgeLink} url=${pull.url} /></p>`}
      ${status && html`<p class="plain sentence">${printable(status)}</p>`}
      ${isUnsaid(pull.trouble) && html`<p class="plain trouble">${printable(pull.trouble)}</p>`}
      ${isUnsaid(pull.returned) && html`<pre class="exact">${printable(pull.returned)}</pre>`}
      ${ask && html`<${Ask} key=${ask.code} ask=${ask} isSteady=${isSteady} />`}
      ${pull.open && html`
        <div class="row">
          ${pull.stage === "open" && !pull.trouble && ask?.topic !== "merge" && html`<button onClick=${() => isSteady() && attempt("room.merge_pull", { pull: pull.id }, room)}>Ask for the merge</button>`}
          <button title="Push the branch's new commits" onClick=${() => isSteady() && openPull(room, pull.id)}>Update</button>
          <${StopFollowing} room=${room} pull=${pull} />
        </div>`}
    </section>`;
}

function IssueForm({ room, members }) {
  const [problem, setProblem] = useState("");
  async function start({ issue, member, text }, form) {
    setProblem("");
    try {
      const sent = await call("room.say_issue", { issue: Number(issue), text: `@${member} ${text}`.trim() }, room);
      toast(`Issue #${issue} is task ${sent.task}, for ${member}. ${sent.hint ?? ""}`.trim());
      form.elements.issue.value = form.elements.text.value = "";
    } catch (error) {
      setProblem(printable(error.message));
    }
  }
  return html`
    <${Form} class="card stack issue-form" aria-label="Start on an issue" onSubmit=${start}>
      <h2>Start on an issue</h2>
      <div class="row bottom">
        <${Field} label="Issue number" name="issue" type="number" min="1" required />
        <label class="field">Member<select name="member">${members.map(({ id, name }) => html`<option key=${id} value=${name}>${name}</option>`)}</select></label>
        <${Field} label="Text (optional)" name="text" placeholder="Goes with the issue" />
        <button class="primary">Start the task</button>
      </div>
      ${problem && html`<p class="plain trouble" role="alert">${problem}</p>`}
    <//>`;
}

/** Returns a test for whether `layout` has stayed the same for long enough that a click was meant for it. */
function useSteady(layout) {
  const seen = useRef({ layout, at: -Infinity });
  if (seen.current.layout !== layout) seen.current = { layout, at: seen.current.layout ? performance.now() : -Infinity };
  return () => performance.now() - seen.current.at > STEADY_MS;
}

export function Pulls({ status }) {
  const { room, members, asks, pulls: open = [] } = status;
  const [listed, error] = useRead("room.pulls", {}, ["room"], room);
  const ended = (listed ?? []).filter((pull) => !pull.open && !open.some((each) => each.id === pull.id)).reverse();
  const isSteady = useSteady(open.map((pull) => `${pull.id} ${pull.ask}`).join());
  const hasWorktrees = members.some((member) => member.worktree);
  // Trouble with the forge is one ask for all pull requests, and only the first of them shows it.
  const askOf = (pull) => open.find((each) => each.ask === pull.ask) === pull ? asks.find((ask) => ask.code === pull.ask) : undefined;
  async function refresh() {
    if (await attempt("room.refresh_pulls", {}, room)) toast("cosd is looking at the forge.");
  }
  return html`
    <div class="stack pulls">
      ${hasWorktrees && html`<${IssueForm} room=${room} members=${members.filter((member) => member.worktree || member.coordinator)} />`}
      ${open.length > 0 && html`<div class="row"><h2 class="grow">Open</h2><button onClick=${refresh}>Refresh</button></div>`}
      ${open.map((pull) => html`<${Pull} key=${pull.id} room=${room} pull=${pull} ask=${askOf(pull)} isSteady=${isSteady} />`)}
      ${ended.length > 0 && html`<h2>Ended</h2>`}
      ${ended.map((pull) => html`<${Pull} key=${pull.id} room=${room} pull=${pull} />`)}
      ${error && html`<p class="trouble" role="alert">${error.message}</p>`}
      ${listed && !open.length && !ended.length && html`
        <${Empty} title="No pull requests yet">
          ${hasWorktrees
            ? html`Start on an issue, or open a pull request for a member's <a href=${link("room", room, "changes")}>changes</a>.`
            : "A pull request needs a branch. Invite an agent with a git worktree of its own."}
        <//>`}
    </div>`;
}
