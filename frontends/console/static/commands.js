// An agent's own commands: completing them, and giving the member a fresh conversation.
import { html, useEffect, useState } from "./vendor/preact-htm.js";
import { attempt, call, toast } from "./live.js";
import { Dialog, Name } from "./parts.js";

const COMMAND = /^\s*(?:@([^\s@]+?)[,:]?\s+)?\/(\S*)$/;

/** While the text before the caret is the start of a command, this gives the part that is typed and the commands that fit. */
export function useCommands(before, { room, member } = {}) {
  const [, mentioned, typed] = (room && before.match(COMMAND)) || [];
  const [read, setRead] = useState({});
  const name = member ?? mentioned;
  const key = typed === undefined ? undefined : JSON.stringify([room, name]);
  useEffect(() => {
    if (key) call("room.commands", { member: name }, room).then(({ commands }) => setRead({ key, commands }), () => setRead({}));
  }, [key]);
  const known = key && read.key === key ? read.commands : [];
  return [typed, known.filter((each) => each.name.toLowerCase().startsWith(typed.toLowerCase()))];
}

export function ResetButton({ room, id, name, busy, quiet }) {
  const [open, setOpen] = useState(false);
  async function reset(now) {
    setOpen(false);
    if (await attempt("room.reset", { member: id, now }, room)) toast(`${name} starts a fresh conversation${busy && !now ? " after this round" : ""}.`);
  }
  return html`
    <button class=${quiet ? "quiet" : ""} aria-label="Reset the conversation of ${name}" onClick=${() => setOpen(true)}>Reset</button>
    ${open && html`
      <${Dialog} title="Start a fresh conversation?" onClose=${() => setOpen(false)}>
        <p><${Name}>${name}<//> forgets its conversation. It keeps its settings and its open work, and is briefed again. The room's log stays.</p>
        <div class="row end">
          ${busy && html`<button class="danger" onClick=${() => reset(true)}>Interrupt and reset</button>`}
          <button class="danger" onClick=${() => reset(false)}>${busy ? "Reset after this round" : "Reset it"}</button>
          <button class="primary" data-first onClick=${() => setOpen(false)}>Keep it</button>
        </div>
      <//>`}`;
}
