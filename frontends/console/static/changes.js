// What members have changed in their folders, reviewing that, and landing a worktree or opening its pull request.
import { html, useState } from "./vendor/preact-htm.js";
import { attempt, post, useRead, useRefresh } from "./live.js";
import { Badge, Empty, Name, plural, printable } from "./parts.js";
import { BriefPull, openPull } from "./pulls.js";
import { ReviewBar, ReviewDiff, Thread } from "./review.js";

const LANDING_TONES = { running: "active", landed: "active", asked: "you", blocked: "you", returned: "bad" };
const OPEN_LINES = 400; // a longer file's patch is drawn only when it is opened
const FILES_SHOWN = 200;

function File({ room, member, file, patch = "", comments, folded }) {
  const hunks = patch.slice(Math.max(patch.search(/^@@/m), 0));
  const [open, setOpen] = useState((!folded || comments.length > 0) && hunks.split("\n").length <= OPEN_LINES);
  return html`
    <details class="card flush file" open=${open} ontoggle=${(event) => setOpen(event.target.open)}>
      <summary>${file.old_path && html`<code><${Name}>${file.old_path}<//></code> → `}<code><${Name}>${file.path}<//></code> ${file.added === null
        ? html`<span class="muted">binary</span>`
        : html`<span class="added">+${file.added}</span> <span class="removed">−${file.removed}</span>`} ${comments.length > 0 && html`<${Badge} tone="accent">${plural(comments.length, "comment")}<//>`}</summary>
      ${open && html`<${ReviewDiff} room=${room} member=${member} path=${file.path} patch=${hunks} comments=${comments} />`}
    </details>`;
}

/** One patch for each file. A file that becomes a link has two sections, under the same first line. */
function patchesOf(patch) {
  const sections = patch.split(/(?<=\n)(?=diff --git )/);
  return [...Map.groupBy(sections, (section) => section.split("\n", 1)[0]).values()].map((each) => each.join(""));
}

function MemberChanges({ room, member, landing, pulls }) {
  const [{ changes, error }, setRead] = useState({});
  const load = () => post("changes", JSON.stringify([room, member.id])).then((changes) => setRead({ changes }), (error) => setRead({ error }));
  const [listed] = useRead("room.comments", { member: member.id }, ["room"], room);
  useRefresh(load, [], JSON.stringify([member.id, member.round, member.presence, landing?.state, pulls.map((each) => each.stage), listed?.length ? listed : null]));
  const patches = patchesOf(changes?.patch ?? "");
  const tree = member.worktree;
  const pull = pulls.find((each) => each.branch === changes?.branch);
  const comments = changes?.comments ?? [];
  const files = changes?.files.slice(0, FILES_SHOWN) ?? [];
  const onOtherFiles = comments.filter((placed) => !files.some((file) => file.path === placed.file));
  const land = (override) => attempt("room.land", { member: member.id, commit: changes.tip, override }, room);
  return html`
    <div class="row">
      <p class="grow roomy muted">
        ${changes && html`<code><${Name}>${changes.branch}<//></code>`}
        ${changes && tree && html` → <code><${Name}>${changes.base}<//></code> · port ${tree.port}`}
        ${changes && ` · ${plural(changes.commits.length, "commit")} · ${plural(changes.uncommitted.length, "file")} uncommitted`}
      </p>
      <button onClick=${load}>Refresh</button>
      ${tree && html`<button disabled=${!changes?.commits.length} onClick=${() => openPull(room, pull?.id ?? member.name)}>${pull ? "Update the pull request" : "Open a pull request"}</button>`}
      ${tree && comments.length > 0 && (!landing?.open || landing.state === "blocked") && html`<button disabled=${!changes.commits.length} onClick=${() => land(true)}>Override and land</button>`}
      ${tree && (landing?.open
        ? html`<button onClick=${() => attempt("room.unland", { member: member.id }, room)}>Cancel the landing</button>`
        : html`<button class="primary" disabled=${!changes?.commits.length} onClick=${() => land(false)}>Land</button>`)}
    </div>
    ${changes?.note && html`<p class="muted plain">${printable(changes.note)}</p>`}
    ${changes?.shared && html`<p class="muted">${printable(changes.shared)}</p>`}
    ${pull && html`<div class="card side brief"><${BriefPull} room=${room} pull=${pull} /></div>`}
    ${landing && (landing.open || landing.branch === changes?.branch) && html`<div class="row top"><${Badge} tone=${LANDING_TONES[landing.state]}>${landing.id} ${landing.state}<//><p class="grow plain meta">${printable(landing.text)}</p></div>`}
    ${error && html`<p class="trouble" role="alert">${error.message}</p>`}
    ${files.length + comments.length > 0 && html`<div key="review"><${ReviewBar} room=${room} member=${member.id} comments=${comments} blocksLanding=${Boolean(tree)} /></div>`}
    ${files.length > 0 && html`<div class="stack" key="files">
      ${files.map((file, n) => html`<${File} key=${file.path} room=${room} member=${member.id} file=${file} patch=${patches[n]} comments=${comments.filter((placed) => placed.file === file.path)} folded=${n >= 10} />`)}
    </div>`}
    ${onOtherFiles.length > 0 && html`<div class="card flush">${onOtherFiles.map((placed) => html`<${Thread} key=${placed.comment.id} room=${room} placed=${placed} detached />`)}</div>`}
    ${(changes?.cut || changes?.files.length > FILES_SHOWN) && html`<p class="muted">There is more than this page shows. See it with git, in ${member.cwd}.</p>`}
    ${changes && !changes.files.length && html`<${Empty} title="No changes">${tree && "Its base has all of its work."}<//>`}`;
}

export function Changes({ status }) {
  const members = status.members.filter((member) => member.cwd).sort((one, other) => !one.worktree - !other.worktree);
  const [landings = []] = useRead("room.landings", {}, ["room"], status.room);
  const [chosen, choose] = useState();
  const member = members.find((each) => each.id === chosen) ?? members[0];
  if (!member) return html`<${Empty} title="Nobody is here yet">Invite an agent, and its changes show here.<//>`;
  return html`
    <div class="stack">
      <div class="row">
        ${members.map((each) => html`<button class="chip" aria-pressed=${each === member} onClick=${() => choose(each.id)}><${Name}>${each.name}<//></button>`)}
      </div>
      <${MemberChanges} key=${member.id} room=${status.room} member=${member} landing=${landings.findLast((each) => each.member === member.name)}
        pulls=${(status.pulls ?? []).filter((each) => each.member === member.name)} />
    </div>`;
}
