// What an agent wants to do: a diff in colour, a command once, or a rendered plan.
import { html, useState } from "./vendor/preact-htm.js";
import { Diff } from "./diff.js";
import { Prose, exact } from "./parts.js";

/** A command of one line ends the headline, where it would lose its white space. */
export const headlineOf = ({ headline, kind, command }) => exact(!kind && command ? headline.slice(0, -command.length) : headline);

/** The content is drawn only once it is opened, since it may be long. */
export function Folded({ summary, children }) {
  const [open, setOpen] = useState(false);
  return html`<details class="folded" ontoggle=${(event) => setOpen(event.target.open)}><summary>${summary}</summary>${open && children}</details>`;
}

export function Approval({ approval }) {
  const { kind, body, command, tree, rest } = approval;
  return html`
    <div class="approval">
      ${command && html`<pre class="exact command" dir="ltr">${exact(command)}</pre>`}
      ${kind === "diff" && html`<${Diff} patch=${body} />`}
      ${kind === "plan" && html`<div class="plan-text"><${Prose} tree=${tree} /></div>`}
      <pre class="facts" dir="ltr">${rest.map((line) => html`<div>${exact(line)}</div>`)}</pre>
      ${approval.arguments && html`<${Folded} summary="Exact arguments"><pre class="exact" dir="ltr">${exact(approval.arguments)}</pre><//>`}
    </div>`;
}
