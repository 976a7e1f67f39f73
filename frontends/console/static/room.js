// One room: its conversation, its plan, its changes, its pull requests, its usage and its settings.
import { html } from "./vendor/preact-htm.js";
import { Asks } from "./asks.js";
import { Changes } from "./changes.js";
import { Composer } from "./composer.js";
import { attempt, toast, useRead } from "./live.js";
import { Badge, Empty, Field, Form, Head, Name, Tabs, link, printable } from "./parts.js";
import { Plan } from "./plan.js";
import { Pulls } from "./pulls.js";
import { Invite, Roster } from "./roster.js";
import { Timeline, useTimeline } from "./timeline.js";
import { PresentTodos } from "./todos.js";
import { Usage } from "./usage.js";

const TABS = { talk: "Conversation", members: "Members and tasks", plan: "Plan", changes: "Changes", pulls: "Pull requests", usage: "Usage", settings: "Settings" };

function Conversation({ status, log }) {
  const { room, members } = status;
  async function send({ text, task, editing, id, files }) {
    const sent = await (editing ? attempt("room.edit", { message: editing, text }, room, id) : attempt("room.say", task === "new" ? { text, files, new_task: true } : { text, files, task }, room, id));
    if (sent?.hint) toast(sent.hint);
    return sent;
  }
  const chair = members.find((member) => member.coordinator)?.name;
  return html`
    <div class="talk">
      <${Timeline} room=${room} log=${log} members=${members}>
        ${!status.tasks.length && html`
          <${Empty} title=${chair ? "Nothing has been said yet" : "Nobody is here yet"}>
            ${chair ? html`Write below, and <${Name}>${chair}<//> gets it. Begin with @ to choose another.` : room === "chief" ? html`Start the Chief on <a href=${link("chief")}>its page</a>.` : "Invite an agent to begin."}
          <//>`}
        <${Asks} asks=${status.asks.slice(0, 1)} />
        ${status.asks.length > 1 && html`<p class="more-asks"><a href=${link()}>${status.asks.length - 1} more for you</a></p>`}
      <//>
      <${PresentTodos} room=${room} names=${members.map((member) => member.name)} />
      <${Composer} place=${`room ${room}`} label="Message" hint=${chair && `Message ${chair}, or @name`} send=${send} filesRoom=${room !== "chief" && room} commandsOf=${{ room: room !== "chief" && room }}
        names=${[...members.map((member) => member.name), "all"]} tasks=${status.tasks.slice(-20).reverse()} />
    </div>`;
}

function Setting({ name, value, schema }) {
  const choices = schema.enum ?? (schema.type === "boolean" && ["true", "false"]);
  return html`
    <label class="setting ${!choices && schema.type === "string" ? "long" : ""}">
      <span><b class="sentence">${name.replaceAll("_", " ")}</b><br /><span class="muted">${schema.description}</span></span>
      ${choices
        ? html`<select name=${name}>${choices.map((each) => html`<option value=${each} defaultSelected=${each === `${value}`}>${{ true: "on", false: "off" }[each] ?? each}</option>`)}</select>`
        : schema.type === "string"
          ? html`<input name=${name} autocomplete="off" spellcheck=${false} defaultValue=${value} />`
          : html`<input name=${name} type="number" required min=${schema.minimum} max=${schema.maximum} defaultValue=${value} />`}
    </label>`;
}

function Settings({ status, about }) {
  const [settings] = useRead("room.settings", {}, ["room"], status.room);
  if (!settings || !about) return null;
  async function save({ goal, ...given }) {
    const changes = Object.fromEntries(Object.entries(given).filter(([name, value]) => value !== `${settings[name]}`));
    const saved = !Object.keys(changes).length || (await attempt("room.set", { changes }, status.room));
    if (saved && (goal === status.goal || (await attempt("room.goal", { text: goal }, status.room)))) toast("Saved.");
  }
  return html`
    <${Form} key=${JSON.stringify([settings, status.goal])} class="card stack narrow" onSubmit=${save}>
      <${Field} label="Goal" name="goal" maxlength="500" placeholder="One line that tops every briefing" defaultValue=${status.goal} />
      ${Object.keys(settings).filter((name) => name !== "paused").map((name) => html`<${Setting} name=${name} value=${settings[name]} schema=${about.settings[name]} />`)}
      <div class="row end"><button class="primary">Save</button></div>
    <//>`;
}

export function Room({ name, tab = "talk", within, about, folder }) {
  const [status, error] = useRead("room.status", {}, ["room", "inbox"], name);
  const log = useTimeline(name);
  if (error) return html`<${Head} title="Room" /><div class="page"><${Empty} title="It cannot be opened">${error.message}<//></div>`;
  if (!status) return null;
  const views = {
    members: html`<div class="card side narrow"><${Roster} status=${status} /></div>`,
    plan: html`<${Plan} room=${name} />`,
    changes: html`<${Changes} status=${status} name=${within[0]} task=${within[1]} />`,
    pulls: html`<${Pulls} status=${status} />`,
    usage: html`<${Usage} room=${name} />`,
    settings: html`<${Settings} status=${status} about=${about} />`,
  };
  const title = html`<${Name}>${name}<//> ${status.paused && html`<${Badge} tone="you">paused<//>`}`;
  return html`
    <${Head} title=${title} about=${printable(status.goal)}>
      <button onClick=${() => attempt(status.paused ? "room.resume" : "room.pause", {}, name)}>${status.paused ? "Resume" : "Pause"}</button>
      ${name !== "chief" && html`<${Invite} about=${about} room=${name} folder=${folder ?? status.members[0]?.cwd} />`}
    <//>
    <${Tabs} base=${["room", name]} tabs=${TABS} current=${tab} />
    ${views[tab]
      ? html`<div class="page">${views[tab]}</div>`
      : html`
          <div class="split">
            <${Conversation} status=${status} log=${log} />
            <aside class="side" aria-label="Members and tasks" tabindex="0"><${Roster} status=${status} /></aside>
          </div>`}`;
}
