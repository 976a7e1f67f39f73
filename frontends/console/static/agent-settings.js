// A member's model, mode and context use, and the dialog that changes them and takes grants back.
import { html, useEffect, useState } from "./vendor/preact-htm.js";
import { attempt, call } from "./live.js";
import { Dialog, Field, Form, Name, plural, printable } from "./parts.js";

const SETTINGS = ["model", "effort", "mode"];
const WHEN = { soon: "as soon as the agent confirms it", "next-round": "from the next round", "next-start": "when the agent next starts" };

const inForce = (member) => member.in_force ?? member;
const shortName = (mode) => mode.split("#").pop();
const tokens = (count) => count.toLocaleString("en");

function summary(member) {
  const { model, effort, mode, options } = inForce(member);
  const others = Object.entries(options ?? {}).map((option) => option.join(" "));
  const grants = member.grants.length && plural(member.grants.length, "grant");
  return [model && `model ${model}`, effort && effort !== "default" && `effort ${effort}`, mode && `mode ${shortName(mode)}`, ...others, grants].filter(Boolean).join(" · ");
}

const Context = ({ use }) => use && html`
  <p class="muted">
    ${use.size && html`<meter aria-label="Context used" value=${use.used} max=${use.size} high=${use.size * 0.8} optimum="0" />`}
    ${` ${tokens(use.used)}${use.size ? ` of ${tokens(use.size)}` : ""} tokens of context`}
  </p>`;

const Choice = ({ label, name, offered, chosen }) => offered.length > 0 && html`
  <label class="field">${label}
    <select name=${name}>
      <option value="" selected=${!chosen}>The agent's default</option>
      ${chosen && !offered.some((each) => each.value === chosen) && html`<option value=${chosen} selected>${printable(chosen)}</option>`}
      ${offered.map((each) => html`
        <option value=${each.value} selected=${each.value === chosen} title=${each.description}>${printable(each.label || each.value)}</option>`)}
    </select>
  </label>`;

function SettingsDialog({ member, room, onClose }) {
  const [offer, setOffer] = useState();
  const [problem, setProblem] = useState("");
  const [sent, setSent] = useState(false);
  // Each model has its own efforts.
  useEffect(() => void attempt("room.member", { member: member.id }, room).then((view) => setOffer(view?.offer ?? {})), [member.in_force?.model]);
  async function update(changes) {
    try {
      await call("room.update", { member: member.id, ...changes }, room);
      setProblem("");
      setSent(true);
    } catch (error) {
      setProblem(error.message);
    }
  }
  function submit(fields) {
    const changed = SETTINGS.filter((each) => each in fields && fields[each] !== (member[each] ?? ""));
    return changed.length ? update(Object.fromEntries(changed.map((each) => [each, fields[each]]))) : onClose();
  }
  const trouble = problem || (sent && member.refusal);
  return html`
    <${Dialog} title=${printable(`Settings of ${member.name}`)} onClose=${onClose}>
      <p role="status">In force: <${Name}>${summary(member) || "the agent has not said"}<//>.${member.settings_due && ` The last change counts ${WHEN[member.settings_due]}.`}</p>
      ${offer && html`
        <${Form} class="stack" onSubmit=${submit} key=${SETTINGS.map((each) => member[each]).join("\n")}>
          <${Field} label="Model" name="model" list="models" placeholder="The agent's default" defaultValue=${member.model ?? ""} />
          <datalist id="models">${offer.models?.map((each) => html`<option value=${each.value}>${printable(each.label)}</option>`)}</datalist>
          <${Choice} label="Effort" name="effort" offered=${offer.efforts ?? []} chosen=${member.effort} />
          <${Choice} label="Mode" name="mode" offered=${offer.modes ?? []} chosen=${member.mode} />
          ${member.grants.length > 0 && html`
            <ul aria-label="Grants">
              ${member.grants.map((grant) => html`
                <li key=${grant.id}>
                  <div class="row">
                    <span class="grow"><${Name}>${grant.mode ? `Mode ${shortName(grant.mode)}` : grant.title}<//></span>
                    <button type="button" class="quiet" aria-label="Take back ${grant.id}" onClick=${() => update({ revoke: [grant.id] })}>Take back</button>
                  </div>
                  <p class="muted">You ${grant.option ? "typed" : "answered"} “<${Name}>${grant.answer}<//>”</p>
                </li>`)}
            </ul>`}
          ${trouble && html`<p class="trouble" role="alert">${printable(trouble)}</p>`}
          <div class="row end"><button type="button" onClick=${onClose}>Close</button><button class="primary">Apply</button></div>
        <//>`}
    <//>`;
}

export function AgentSettings({ member, room }) {
  const [open, setOpen] = useState(false);
  return html`
    ${(member.kind === "acp" || member.in_force) && html`
      <div class="row">
        <p class="muted grow"><${Name}>${summary(member)}<//></p>
        ${member.kind === "acp" && html`<button class="quiet" aria-label="Change the settings of ${member.name}" onClick=${() => setOpen(true)}>Change</button>`}
      </div>`}
    <${Context} use=${member.context} />
    ${open && html`<${SettingsDialog} member=${member} room=${room} onClose=${() => setOpen(false)} />`}`;
}
