// Who is in a room, what they are at, and inviting another.
import { html, useState } from "./vendor/preact-htm.js";
import { ResetButton } from "./commands.js";
import { AgentSettings } from "./agent-settings.js";
import { attempt, call, toast } from "./live.js";
import { Badge, Dialog, Field, Form, Name, State, printable, link } from "./parts.js";
import { BriefPull } from "./pulls.js";

const TASK_TONES = { running: "active", attention: "you", failed: "bad" };
const TASKS_SHOWN = 8;

export const AgentChoice = ({ about }) => html`
  <label class="field">Agent
    <select name="agent" data-first>
      ${[...(about?.agents ?? [])].sort((a, b) => b.installed - a.installed).map((agent) => html`
        <option value=${agent.name}>${agent.name}${!agent.installed && " (not installed)"}</option>`)}
    </select>
  </label>`;

/** With no room, the folder's own is made. */
export function Invite({ about, room, folder }) {
  const [open, setOpen] = useState(false);
  const [problem, setProblem] = useState("");
  async function invite({ agent, name, role, cwd, worktree }) {
    try {
      const invited = await call("room.invite", { name: name.trim() || agent, agent, role, cwd, worktree: worktree ? true : null }, room ?? cwd);
      setOpen(false);
      toast(`${invited.name} is invited.`);
      if (!room) location.hash = link("room", invited.room);
    } catch (error) {
      setProblem(error.message);
    }
  }
  return html`
    <button onClick=${() => (setProblem(""), setOpen(true))}>Invite</button>
    ${open && html`
      <${Dialog} title="Invite an agent" onClose=${() => setOpen(false)}>
        <${Form} class="stack" onSubmit=${invite}>
          <${AgentChoice} about=${about} />
          <${Field} label="Name" name="name" placeholder="By default, the agent's" />
          <${Field} label="Role" name="role" maxlength="30" placeholder="Such as reviewer" />
          <${Field} label="Folder" name="cwd" required pattern="/.*" title="A full path" defaultValue=${folder ?? about?.folder} />
          <label class="option"><input type="checkbox" name="worktree" />Give it a git worktree of its own</label>
          ${problem && html`<p class="trouble" role="alert">${problem}</p>`}
          <div class="row end"><button type="button" onClick=${() => setOpen(false)}>Cancel</button><button class="primary">Invite</button></div>
        <//>
      <//>`}`;
}

export function Roster({ status }) {
  const { room, members, threads, claims, pulls = [] } = status;
  const isOpen = (task) => ["running", "attention"].includes(task.status);
  const tasks = [...status.tasks].reverse().filter((task, n) => isOpen(task) || n < TASKS_SHOWN).slice(0, 50);
  const doing = (member) => [member.role, member.state_reason, member.queued && `${member.queued} queued`].filter(Boolean).join(" · ");
  return html`
    <h2>Members</h2>
    <ul>
      ${members.map((member) => html`
        <li key=${member.id}>
          <div class="row">
            <a class="grow clip" href=${link("session", member.id)}><${Name}>${member.name}<//></a>
            ${member.round && html`<button class="quiet" aria-label="Cancel the round of ${member.name}" onClick=${() => attempt("room.cancel", { member: member.id, round: member.round }, room)}>Cancel</button>`}
            ${member.kind === "acp" && member.rounds > 0 && html`<${ResetButton} quiet room=${room} id=${member.id} name=${member.name} busy=${member.round} />`}
            <${State} of=${member} />
          </div>
          <p class="muted">${printable([member.agent ?? member.kind, member.coordinator && "coordinator", doing(member)].filter(Boolean).join(" · "))}</p>
          <${AgentSettings} member=${member} room=${room} />
        </li>`)}
    </ul>
    ${!members.length && html`<p class="muted">Nobody yet.</p>`}
    <h2>Tasks</h2>
    <ul>
      ${tasks.map((task) => html`
        <li class="row" key=${task.number}>
          <span class="grow clip"><span class="muted">#${task.number}</span> <${Name}>${task.title}<//></span>
          ${isOpen(task) && html`<button class="quiet" aria-label="Stop task ${task.number}" onClick=${() => attempt("room.stop_task", { task: task.number }, room)}>Stop</button>`}
          <${Badge} tone=${TASK_TONES[task.status]}>${task.status}<//>
        </li>`)}
    </ul>
    ${!tasks.length && html`<p class="muted">Each message of yours begins one.</p>`}
    ${pulls.length > 0 && html`
      <h2>Pull requests</h2>
      <ul>${pulls.map((pull) => html`<li key=${pull.id}><${BriefPull} room=${room} pull=${pull} /></li>`)}</ul>`}
    ${claims.length > 0 && html`
      <h2>Claims</h2>
      <ul>
        ${claims.map((claim) => html`
          <li key=${claim.id}>
            <div class="row">
              <span class="grow clip"><${Name}>${[...claim.paths, claim.resource].filter(Boolean).join(", ")}<//></span>
              <button class="quiet" aria-label="Release claim ${claim.id}" onClick=${() => attempt("room.unclaim", { claim: claim.id }, room)}>Release</button>
              <${Badge} tone=${claim.expires_at ? "active" : ""}>${claim.expires_at ? "held" : "waits"}<//>
            </div>
            <p class="muted">${printable(`${claim.holder} · ${claim.reason}`)}</p>
          </li>`)}
      </ul>`}
    ${threads.length > 0 && html`
      <h2>Help threads</h2>
      <ul>
        ${threads.map((thread) => html`
          <li key=${thread.id}>
            <div class="row">
              <span class="grow clip"><${Name}>${thread.asker}<//> → <${Name}>${thread.to}<//></span>
              <${Badge} tone=${thread.overdue || !thread.state ? "you" : "active"}>${thread.overdue ? "overdue" : (thread.state ?? "waits for you")}<//>
            </div>
            <p class="muted">${printable(thread.title)}</p>
          </li>`)}
      </ul>`}`;
}
