// What members have changed in their folders, reviewing that, and landing a worktree or opening its pull request.
import { html, useRef, useState } from "./vendor/preact-htm.js";
import { attempt, post, useRead, useRefresh } from "./live.js";
import { Badge, Empty, Name, link, plural, printable } from "./parts.js";
import { BriefPull, openPull } from "./pulls.js";
import { ReviewBar, ReviewDiff, Thread } from "./review.js";

const LANDING_TONES = { running: "active", landed: "active", asked: "you", blocked: "you", returned: "bad" };
const OPEN_LINES = 400; // a longer file's patch is drawn only when it is opened
const FILES_SHOWN = 200;

function File({ room, member, task, file, patch = "", comments, folded }) {
  const hunks = patch.slice(Math.max(patch.search(/^@@/m), 0));
  const [open, setOpen] = useState((!folded || comments.length > 0) && hunks.split("\n").length <= OPEN_LINES);
  return html`
    <details class="card flush file" open=${open} ontoggle=${(event) => setOpen(event.target.open)}>
      <summary>${file.old_path && html`<code><${Name}>${file.old_path}<//></code> → `}<code><${Name}>${file.path}<//></code> ${file.added === null
        ? html`<span class="muted">binary</span>`
        : html`<span class="added">+${file.added}</span> <span class="removed">−${file.removed}</span>`} ${comments.length > 0 && html`<${Badge} tone="accent">${plural(comments.length, "comment")}<//>`}</summary>
      ${open && html`<${ReviewDiff} room=${room} member=${member} task=${task} path=${file.path} patch=${hunks} comments=${comments} />`}
    </details>`;
}

/** One patch for each file. A file that becomes a link has two sections, under the same first line. */
function patchesOf(patch) {
  const sections = patch.split(/(?<=\n)(?=diff --git )/);
  return [...Map.groupBy(sections, (section) => section.split("\n", 1)[0]).values()].map((each) => each.join(""));
}

/** Offers the branch that the member is on, and those of its open pull requests. */
function Branches({ room, member, changes, pulls }) {
  const byName = new Map([changes, changes.current, ...pulls].map(({ branch, task }) => [branch, task]));
  if (byName.size < 2) return null;
  return html`
    <div class="row" role="group" aria-label="Branches">
      ${[...byName.keys()].sort().map((branch) => html`
        <button class="chip" aria-pressed=${branch === changes.branch} onClick=${() => (location.hash = link("room", room, "changes", member.name, byName.get(branch)))}>
          <${Name}>${branch}<//>${branch === changes.current.branch && " (checked out)"}
        </button>`)}
    </div>`;
}

function MemberChanges({ room, member, task, landing, pulls }) {
  const [{ changes, error }, setRead] = useState({});
  // A diff that the owner may be reading stays on its branch when the member goes on to another.
  const shownTask = useRef(task);
  const load = () => post("changes", JSON.stringify([room, member.id, shownTask.current])).then((changes) => {
    if (changes.files.length) shownTask.current = changes.task;
    setRead({ changes });
  }, (error) => setRead({ error }));
  const [everyList = []] = useRead("room.comments", {}, ["room"], room);
  const listed = everyList.filter((each) => each.member === member.name);
  useRefresh(load, [], JSON.stringify([member.id, member.round, member.presence, landing?.state, pulls.map((each) => each.stage), listed]));
  const patches = patchesOf(changes?.patch ?? "");
  const tree = member.worktree;
  const pull = pulls.find((each) => each.branch === changes?.branch);
  const isCheckedOut = changes?.task === changes?.current?.task;
  const comments = changes?.comments ?? [];
  const files = changes?.files.slice(0, FILES_SHOWN) ?? [];
  const onOtherFiles = comments.filter((placed) => !files.some((file) => file.path === placed.file));
  const land = (override) => attempt("room.land", { member: member.id, commit: changes.tip, override }, room);
  return html`
    ${changes?.current && html`<${Branches} room=${room} member=${member} changes=${changes} pulls=${pulls} />`}
    <div class="row">
      <p class="grow roomy muted">
        ${changes && html`<code><${Name}>${changes.branch}<//></code>`}
        ${changes && tree && html` → <code><${Name}>${changes.base}<//></code> · port ${tree.port}`}
        ${changes && ` · ${plural(changes.commits.length, "commit")} · ${plural(changes.uncommitted.length, "file")} uncommitted`}
      </p>
      <button onClick=${load}>Refresh</button>
      ${tree && (pull || isCheckedOut) && html`<button disabled=${!changes?.commits.length} onClick=${() => openPull(room, pull?.id ?? member.name)}>${pull?.number ? "Update the pull request" : "Open a pull request"}</button>`}
      ${tree && isCheckedOut && comments.length > 0 && (!landing?.open || landing.state === "blocked") && html`<button disabled=${!changes.commits.length} onClick=${() => land(true)}>Override and land</button>`}
      ${tree && (landing?.open
        ? html`<button onClick=${() => attempt("room.unland", { member: member.id }, room)}>Cancel the landing</button>`
        : isCheckedOut && html`<button class="primary" disabled=${!changes?.commits.length} onClick=${() => land(false)}>Land</button>`)}
    </div>
    ${changes?.note && html`<p class="muted plain">${printable(changes.note)}</p>`}
    ${changes?.shared && html`<p class="muted">${printable(changes.shared)}</p>`}
    ${pull && html`<div class="card side brief"><${BriefPull} room=${room} pull=${pull} /></div>`}
    ${landing && (landing.open || landing.branch === changes?.branch) && html`<div class="row top"><${Badge} tone=${LANDING_TONES[landing.state]}>${landing.id} ${landing.state}<//><p class="grow plain meta">${printable(landing.text)}</p>${["asked", "blocked"].includes(landing.state) && html`<a href=${link()}>Answer in Needs you</a>`}</div>`}
    ${error && html`<p class="trouble" role="alert">${error.message}</p>`}
    ${files.length + comments.length > 0 && html`<div key="review"><${ReviewBar} room=${room} member=${member.id} comments=${comments} blocksLanding=${Boolean(tree)} /></div>`}
    ${files.length > 0 && html`<div class="stack" key="files">
      ${files.map((file, n) => html`<${File} key=${file.path} room=${room} member=${member.id} task=${changes.task} file=${file} patch=${patches[n]} comments=${comments.filter((placed) => placed.file === file.path)} folded=${n >= 10} />`)}
    </div>`}
    ${onOtherFiles.length > 0 && html`<div class="card flush">${onOtherFiles.map((placed) => html`<${Thread} key=${placed.comment.id} room=${room} placed=${placed} detached />`)}</div>`}
    ${(changes?.cut || changes?.files.length > FILES_SHOWN) && html`<p class="muted">There is more than this page shows. See it with git, in ${member.cwd}.</p>`}
    ${changes && !changes.files.length && html`<${Empty} title="No changes">${tree && "Its base has all of its work."}<//>`}`;
}

/** `name` and `task` come from the address, and choose the member and its branch. */
export function Changes({ status, name, task }) {
  const members = status.members.filter((member) => member.cwd).sort((one, other) => !one.worktree - !other.worktree);
  const [landings = []] = useRead("room.landings", {}, ["room"], status.room);
  const member = name ? members.find((each) => each.name === name) : members[0];
  if (!members.length) return html`<${Empty} title="Nobody is here yet">Invite an agent, and its changes show here.<//>`;
  return html`
    <div class="stack">
      <div class="row">
        ${members.map((each) => html`<button class="chip" aria-pressed=${each === member} onClick=${() => (location.hash = link("room", status.room, "changes", each.name))}><${Name}>${each.name}<//></button>`)}
      </div>
      ${member
        ? html`<${MemberChanges} key="${member.id} ${task}" room=${status.room} member=${member} task=${task ? Number(task) : null}
            landing=${landings.findLast((each) => each.member === member.name)} pulls=${(status.pulls ?? []).filter((each) => each.member === member.name)} />`
        : html`<${Empty} title="No member has that name">If it was removed, <code>cos diff</code> still shows its worktree.<//>`}
    </div>`;
}
