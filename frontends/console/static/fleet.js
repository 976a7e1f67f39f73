// Fleet: every session, as a map and as a list.
import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { useKept } from "./live.js";
import { FleetMap } from "./map.js";
import { Badge, Empty, Head, Name, STATES, State, ago, printable, link, plural, useListener } from "./parts.js";
import { Invite } from "./roster.js";

export const placeOf = (session) =>
  [(session.repo ?? session.cwd).split("/").at(-1), session.branch, session.pr_number && `#${session.pr_number} ${session.pr_state ?? ""}`]
    .filter(Boolean)
    .join(" · ");

const Row = ({ session }) => html`
  <li>
    <a class="session" href=${link("session", session.id)}>
      <span class="title"><b><${Name}>${session.title}<//></b> ${session.is_chief && html`<${Badge} tone="accent">Chief<//>`}</span>
      <span><${State} of=${session} /></span>
      <span class="muted clip where">${printable([session.agent, placeOf(session)].filter(Boolean).join(" · "))}</span>
      <span class="clip latest ${session.needs_action ? "" : "muted"}" dir="auto">
        ${printable(session.needs_action || session.state_reason || session.summary)}${session.possibly_old && " (possibly old)"}
      </span>
      <span class="muted when">${ago(session.last_activity_at)}</span>
    </a>
  </li>`;

export function Fleet({ sessions, about }) {
  const [filter, setFilter] = useKept("filter", null);
  const [width, setWidth] = useState(0);
  const page = useRef();
  const measure = () => setWidth(page.current.clientWidth);
  useLayoutEffect(measure, []);
  useListener("resize", measure);
  const count = (state) => sessions.filter((each) => each.state === state).length;
  const shown = sessions.filter((each) => !filter || each.state === filter);
  return html`
    <${Head} title="Fleet" about=${plural(sessions.length, "session")}><${Invite} about=${about} /><//>
    <div class="page">
      <div class="stack" ref=${page}>
        ${!sessions.length
          ? html`<${Empty} title="No session is in sight">Invite an agent, or run <code>cos setup</code> to see the ones in your own terminals.<//>`
          : html`
              <div class="card flush">${width > 0 && html`<${FleetMap} sessions=${sessions} filter=${filter} width=${width - 2} />`}</div>
              <div class="row" role="group" aria-label="Filter by state">
                <button class="chip" aria-pressed=${!filter} onClick=${() => setFilter(null)}>All <span>${sessions.length}</span></button>
                ${Object.entries(STATES).map(([state, label]) => html`
                  <button class="chip ${state}" aria-pressed=${filter === state} onClick=${() => setFilter(state)}>
                    <i></i><span class="sentence">${label}</span><span>${count(state)}</span>
                  </button>`)}
              </div>
              ${shown.length
                ? html`<ul class="card flush list">${shown.map((each) => html`<${Row} key=${each.id} session=${each} />`)}</ul>`
                : html`<${Empty} title="None just now">No session is in that state.<//>`}`}
      </div>
    </div>`;
}
