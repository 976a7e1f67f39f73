// This module shows to-do lists. frontends/display/todos.py does the same for a terminal.
import { html } from "./vendor/preact-htm.js";
import { Name, printable } from "./parts.js";
import { useWork } from "./work-log.js";

const RECENT_LISTS = 200;
const STATES = { "[ ]": "pending", "[>]": "now", "[x]": "done", "[-]": "cancelled" };
const SIGNS = { pending: "○", now: "●", done: "✓", cancelled: "–" };

const entries = (todos) => todos.split("\n").filter(Boolean).map((line) => ({ state: STATES[line.slice(0, 3)], text: printable(line.replace(/^\[.\] /, "")) }));
const having = (todos, ...states) => entries(todos).filter((entry) => states.includes(entry.state));

export function progress(todos) {
  if (!todos) return "empty";
  const [present] = having(todos, "now");
  return `${having(todos, "done").length} of ${having(todos, "done", "now", "pending").length} done${present ? `, now: ${present.text}` : ""}`;
}

export const TodoList = ({ item }) => html`
  <ul class="todos">
    ${entries(item.preview).map(({ state, text }) => html`
      <li class=${state}>${state && html`<span role="img" aria-label=${state}>${SIGNS[state]}</span>`}<bdi>${text}</bdi></li>`)}
  </ul>`;

/** This shows the present list of each of these members that has something left to do. */
export function PresentTodos({ room, names }) {
  const lists = useWork(room, { kinds: ["todo"], latest: true, limit: RECENT_LISTS });
  const present = names.map((name) => lists.findLast((item) => item.member === name)).filter((item) => item && having(item.preview, "now", "pending").length);
  return present.length > 0 && html`
    <section class="present-todos" aria-label="To-do lists" tabindex="0">
      ${present.map((item) => html`
        <details class="fold" key=${item.member}>
          <summary><span class="subject"><b><${Name}>${item.member}<//></b> to do: ${progress(item.preview)}</span></summary>
          <${TodoList} item=${item} />
        </details>`)}
    </section>`;
}
