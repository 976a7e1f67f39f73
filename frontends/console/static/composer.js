// The box in which the owner writes: with mentions, an agent's commands, a task to file under, and editing.
import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { useCommands } from "./commands.js";
import { Picker, Tray, useAttachments } from "./files.js";
import { usePush } from "./live.js";
import { Form, Name, printable, useDraft } from "./parts.js";

const OFFERED = 6;

/** `send` gets the draft, and says whether it was taken. With `filesRoom`, files can be attached. `commandsOf` has a room, and perhaps a member. */
export function Composer({ place, label, hint, names = [], tasks = [], send, filesRoom, commandsOf, children }) {
  const [draft, change, clear] = useDraft(place);
  const attachments = useAttachments(place, () => change({}));
  const takesFiles = filesRoom && !draft.editing;
  const [caret, setCaret] = useState(0);
  const [picked, pick] = useState(0);
  const box = useRef();
  const mention = draft.text.slice(0, caret).match(/(?:^|\s)@([^\s@]*)$/)?.[1];
  const [command, commands] = useCommands(draft.text.slice(0, caret), commandsOf);
  const typed = mention ?? command;
  const offers = mention === undefined ? commands : names.filter((name) => name.toLowerCase().startsWith(mention.toLowerCase())).slice(0, OFFERED).map((name) => ({ name }));

  usePush((push) => {
    if (push.push !== "edit") return;
    change({ text: push.entry.text, editing: push.entry.id, before: draft.before ?? draft.text });
    box.current.focus();
  });
  useLayoutEffect(() => {
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight + 2}px`;
  });
  useLayoutEffect(() => document.getElementById(`offer-${picked}`)?.scrollIntoView({ block: "nearest" }), [picked]);

  const stopEditing = () => change({ text: draft.before, editing: undefined, before: undefined });
  function complete({ name }) {
    box.current.setRangeText(`${name} `, caret - typed.length, caret, "end");
    box.current.focus();
    input();
  }
  function input() {
    change({ text: box.current.value });
    setCaret(box.current.selectionStart);
    pick(0);
  }
  async function submit() {
    const files = takesFiles ? await attachments.keys() : [];
    if (!files || !(draft.text.trim() || files.length) || !(await send({ ...draft, files }))) return;
    attachments.forget(files);
    const since = box.current?.value ?? draft.text;
    if (since !== draft.text) change({ text: since.startsWith(draft.text) ? since.slice(draft.text.length) : since, editing: undefined });
    else if (draft.editing) stopEditing();
    else clear();
  }
  function key(event) {
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (event.isComposing) return;
    if (offers.length && step !== undefined) pick((picked + step) % offers.length);
    else if (offers.length && (event.key === "Tab" || (event.key === "Enter" && offers[picked].name !== command))) complete(offers[picked]);
    else if (offers.length && event.key === "Escape") setCaret(0);
    else if (draft.editing && event.key === "Escape") stopEditing();
    else if (event.key === "Enter" && !event.shiftKey) event.target.form.requestSubmit();
    else return;
    event.preventDefault();
  }
  return html`
    <${Form} class="composer" onSubmit=${submit}>
      ${offers.length > 0 && html`
        <ul class="card flush offers" id="offers" role="listbox" aria-label=${mention === undefined ? "Commands" : "Members"}>
          ${offers.map((offer, n) => html`
            <li id="offer-${n}" class="clip" role="option" aria-selected=${n === picked} onClick=${() => complete(offer)}>
              ${mention === undefined ? "/" : "@"}<${Name}>${offer.name}<//>${(offer.hint || offer.description) && html` <span class="muted">${printable([offer.hint, offer.description].filter(Boolean).join(" · "))}</span>`}
            </li>`)}
        </ul>`}
      ${draft.editing && html`<p class="row meta">Editing ${draft.editing}. What is open of it is cancelled.<button type="button" class="quiet" onClick=${stopEditing}>Leave it</button></p>`}
      ${takesFiles && html`<${Tray} attachments=${attachments} room=${filesRoom} />`}
      <div class="row">
        ${takesFiles && html`<${Picker} attachments=${attachments} />`}
        <textarea ref=${box} rows="1" dir="auto" aria-label=${label} placeholder=${printable(hint ?? label)} value=${draft.text} onInput=${input} onKeyDown=${key}
          aria-controls=${offers.length ? "offers" : undefined} aria-activedescendant=${offers.length ? `offer-${picked}` : undefined}></textarea>
        ${tasks.length > 0 && !draft.editing && html`
          <select aria-label="File it under" value=${draft.task ?? ""} onChange=${(event) => change({ task: +event.target.value || event.target.value || undefined })}>
            <option value="">Auto</option>
            <option value="new">New task</option>
            ${tasks.map((task) => html`<option value=${task.number}>#${task.number} ${printable(task.title).slice(0, 40)}</option>`)}
          </select>`}
        ${children}
        <button class="primary">${draft.editing ? "Save" : "Send"}</button>
      </div>
    <//>`;
}
