// What a room has used, and its cap. What no agent reported is unknown, never zero.
import { html, useState } from "./vendor/preact-htm.js";
import { attempt, toast, useRead } from "./live.js";
import { Badge, Empty, Field, Form, Name, clock, printable, span } from "./parts.js";

const dollars = (amount) => `$${amount >= 0.1 ? amount.toFixed(2) : Number(amount.toPrecision(2))}`;
const MEASURES = {
  Tokens: { of: ({ usage }) => (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0), known: (used) => used.rounds_with_tokens, partial: (used) => used.usage.lower_bound, say: (n) => n.toLocaleString() },
  Cost: { of: ({ usage }) => usage.cost_usd, known: (used) => used.rounds_with_cost, say: dollars },
  Time: { of: (used) => used.seconds, known: (used) => used.rounds, say: (seconds) => span(seconds) || `${Math.round(seconds)} s` },
};
const figure = ({ of, known, partial, say }, used) => (!used.rounds ? "–" : !known(used) ? "unknown" : `${known(used) < used.rounds || partial?.(used) ? "≥ " : ""}${say(of(used))}`);

function Chart({ rounds, colour }) {
  const [title, choose] = useState("Tokens");
  const measure = MEASURES[title];
  const most = Math.max(0, ...rounds.map(({ used }) => (measure.known(used) ? measure.of(used) : 0)));
  return html`
    <section class="card stack">
      <div class="row">
        <h2 class="grow">The latest rounds</h2>
        ${Object.keys(MEASURES).map((each) => html`<button class="chip" aria-pressed=${each === title} onClick=${() => choose(each)}>${each}</button>`)}
      </div>
      <p class="meta">${most ? `The tallest is ${measure.say(most)}.` : "No round reported this."} A hatched one is unknown.</p>
      <ol class="chart" aria-label="${title} of each round">
        ${rounds.map(({ member, task, at, used }) => html`
          <li class="${colour(member)} ${measure.known(used) ? "" : "unknown"}" style=${measure.known(used) ? { height: `${(100 * measure.of(used)) / (most || 1)}%` } : {}}
            title="${printable(member)} · task ${task} · ${clock(at)} · ${figure(measure, used)}"></li>`)}
      </ol>
      <div class="row meta"><span class="grow">${clock(rounds[0].at)}</span>${clock(rounds.at(-1).at)}</div>
    </section>`;
}

const Tallies = ({ title, rows }) => html`
  <table class="card flush tallies">
    <thead><tr><th>${title}</th><th>Rounds</th>${Object.keys(MEASURES).map((each) => html`<th>${each}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(([label, used]) => html`<tr><td>${label}</td><td>${used.rounds}</td>${Object.values(MEASURES).map((each) => html`<td>${figure(each, used)}</td>`)}</tr>`)}
    </tbody>
  </table>`;

function Cap({ room, capped }) {
  const { usd, tokens, minutes } = capped?.cap ?? {};
  async function save(given) {
    const amounts = Object.entries(given).filter(([, value]) => value).map(([key, value]) => [key, Number(value)]);
    if (await attempt("room.cap", { ...Object.fromEntries(amounts), clear: true }, room)) toast("Saved.");
  }
  return html`
    <${Form} key=${JSON.stringify(capped?.cap)} class="card stack" onSubmit=${save}>
      <h2>The room's cap ${capped?.reached && html`<${Badge} tone="you">reached<//>`}</h2>
      <div class="row bottom">
        <${Field} label="Dollars" name="usd" type="number" min="0" step="any" placeholder="No cap" defaultValue=${usd} />
        <${Field} label="Tokens" name="tokens" type="number" min="1" placeholder="No cap" defaultValue=${tokens} />
        <${Field} label="Minutes" name="minutes" type="number" min="0" step="any" placeholder="No cap" defaultValue=${minutes} />
        <button class="primary">Save</button>
      </div>
      ${Object.entries(capped?.unmeasured ?? {}).map(([measure, names]) => names.length > 0 && html`
        <p class="meta">It cannot measure the ${measure === "usd" ? "cost" : measure} of ${printable(names.join(", "))}.</p>`)}
    <//>`;
}

export function Usage({ room }) {
  const [usage] = useRead("room.usage", { rounds: 80 }, ["room"], room);
  if (!usage) return null;
  const colour = (member) => `series-${Object.keys(usage.members).indexOf(member) % 6}`;
  const members = Object.entries(usage.members).map(([name, used]) => [html`<i class=${colour(name)}></i> <${Name}>${name}<//>`, used]);
  const tasks = usage.tasks.slice(-10).reverse().map((task) => [html`<span class="muted">#${task.number}</span> <${Name}>${task.title}<//>`, task.used]);
  return html`
    <div class="stack usage">
      ${usage.rounds.length ? html`<${Chart} rounds=${usage.rounds} colour=${colour} />` : html`<${Empty} title="No round has ended yet">Each will be a bar here.<//>`}
      <${Tallies} title="Member" rows=${[...members, [html`<b>All</b>`, usage.total]]} />
      <${Cap} room=${room} capped=${usage.caps.find((each) => !each.task)} />
      ${tasks.length > 0 && html`<${Tallies} title="Task" rows=${tasks} />`}
    </div>`;
}
