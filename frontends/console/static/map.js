// The fleet as a map: the Chief in the middle, and round it the sessions, with each family together.
import { html } from "./vendor/preact-htm.js";
import { STATES, printable, link } from "./parts.js";

const MOST = 80;

function inFamilies(sessions) {
  const ids = new Set(sessions.map((each) => each.id));
  const place = (each) => `${each.room ?? each.repo ?? each.cwd} ${each.title} ${each.id}`;
  const sorted = [...sessions].sort((a, b) => place(a).localeCompare(place(b)));
  const line = (session) => [session, ...sorted.filter((each) => each.parent_id === session.id).flatMap(line)];
  return sorted.filter((each) => !ids.has(each.parent_id)).flatMap(line);
}

/** Each ring gets its share by its size. Neighbours in the list stay near each other. */
function spread(sessions, sizes) {
  const rings = sizes.map(() => []);
  const fullness = (n) => (rings[n].length + 1) / sizes[n];
  for (const session of sessions) rings[[...sizes.keys()].sort((a, b) => fullness(a) - fullness(b))[0]].push(session);
  return rings;
}

export function FleetMap({ sessions, filter, width }) {
  const chief = sessions.find((each) => each.is_chief);
  const others = inFamilies(sessions.filter((each) => each !== chief).slice(0, MOST));
  const narrow = width < 560;
  const rings = Math.min(Math.ceil(others.length / (narrow ? 10 : 16)), 3) || 1;
  const height = narrow ? 200 + 60 * rings : 170 + 110 * rings;
  const reach = [Math.min(width / 2 - (narrow ? 44 : 80), 200 + 110 * rings), height / 2 - 36];
  const sizes = [...Array(rings).keys()].map((n) => 1 - n * (rings > 2 ? 0.27 : 0.38));
  const at = { [chief?.id]: [0, 0] };
  spread(others, sizes).forEach((ring, n) =>
    ring.forEach((session, place) => {
      const angle = (2 * Math.PI * (place + n / 2)) / ring.length + (others.length > 2 ? -Math.PI / 2 : Math.PI);
      at[session.id] = [reach[0] * sizes[n] * Math.cos(angle), reach[1] * sizes[n] * Math.sin(angle)];
    }),
  );
  const worthALabel = rings < 2 ? Object.keys(STATES) : narrow ? ["you"] : rings > 2 ? ["you", "active"] : Object.keys(STATES);
  const label = (title) => ([...title].length > 14 ? `${[...title].slice(0, 13).join("")}…` : title);
  return html`
    <svg class="map" viewBox="${-width / 2} ${-height / 2} ${width} ${height}" height=${height} role="group" aria-label="A map of the sessions">
      ${sizes.map((out) => html`<ellipse rx=${reach[0] * out} ry=${reach[1] * out} />`)}
      ${others.filter((each) => at[each.parent_id]).map(({ id, parent_id }) => html`<path d="M${at[parent_id]} L${at[id]}" />`)}
      ${others.map((each) => html`
        <a key=${each.id} href=${link("session", each.id)} tabindex="-1" aria-label="${each.title}, ${STATES[each.state]}"
          class="node ${each.state} ${filter && filter !== each.state ? "faded" : ""}">
          <g transform="translate(${at[each.id]})">
            <title>${printable(each.title)}: ${STATES[each.state]}</title>
            <circle class="halo" r="14" /><circle r="7" />
            <text y="25" class=${worthALabel.includes(each.state) ? "" : "shy"}>${label(printable(each.title))}</text>
          </g>
        </a>`)}
      <a href=${link("chief")} class="node chief ${chief?.state ?? "absent"}" aria-label=${chief ? `The Chief, ${STATES[chief.state]}` : "No Chief is running"}>
        <circle r=${narrow ? 26 : 32} /><text y="4">${chief ? "Chief" : "No Chief"}</text>
      </a>
    </svg>`;
}
