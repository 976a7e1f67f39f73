// A plan as a graph: each step stands to the right of those that it waits for.
import { html, useState } from "./vendor/preact-htm.js";
import { attempt, useRead } from "./live.js";
import { Badge, Empty, Form, Name, legible, printable } from "./parts.js";

const [WIDE, HIGH, ACROSS, DOWN] = [190, 72, 240, 88];
const TONES = { running: "active", submitted: "you", accepted: "accent", failed: "bad", paused: "you", draft: "you" };

/** A group stands for all the steps in it, both as what waits and as what is waited for. */
function layOut(steps) {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const leavesOf = (id) => (byId.get(id).assignee ? [id] : steps.filter((each) => each.parent === id).flatMap((each) => leavesOf(each.id)));
  const needs = (step) => [...new Set([...step.depends_on.flatMap(leavesOf), ...(step.parent ? needs(byId.get(step.parent)) : [])])];
  const nodes = new Map();
  const filled = [];
  function place(id) {
    if (!nodes.has(id)) {
      const after = needs(byId.get(id)).map(place);
      const column = Math.max(-1, ...after.map((each) => each.column)) + 1;
      filled[column] = (filled[column] ?? 0) + 1;
      nodes.set(id, { step: byId.get(id), after, column, x: column * ACROSS, y: (filled[column] - 1) * DOWN });
    }
    return nodes.get(id);
  }
  steps.filter((step) => step.assignee).forEach((step) => place(step.id));
  return { nodes: [...nodes.values()], width: filled.length * ACROSS - (ACROSS - WIDE), height: Math.max(...filled) * DOWN - (DOWN - HIGH) };
}

function edge(from, to) {
  const [x1, y1, x2, y2] = [from.x + WIDE, from.y + HIGH / 2, to.x, to.y + HIGH / 2];
  return html`<path d="M${x1} ${y1} C${x1 + 30} ${y1} ${x2 - 30} ${y2} ${x2} ${y2} m-6 -4 l6 4 l-6 4" />`;
}

function Attempt({ shown, numbered }) {
  const evidence = shown.evidence;
  const lines = [evidence?.summary, ...(evidence?.references ?? []), ...(evidence?.artifacts ?? [])].filter(Boolean);
  const facts = [`Attempt ${shown.number}, by ${shown.member}: ${shown.state}`, shown.judged_by && `judged by ${shown.judged_by}`, !shown.counted && "not counted"];
  return html`
    ${(numbered || shown.judged_by) && html`<p class="muted">${printable(facts.filter(Boolean).join(" · "))}</p>`}
    ${lines.length > 0 && html`<pre class="exact">${legible(lines.join("\n"))}</pre>`}
    ${shown.reason && html`<p class="plain ${shown.state === "accepted" ? "muted" : "trouble"}">${printable(shown.reason)}</p>`}`;
}

function Step({ step, plan, room }) {
  const latest = step.attempts.at(-1);
  const review = ({ verdict, reason }) => attempt("plan.review", { step: step.id, verdict, reason: verdict === "rework" ? reason : "", revision: plan.revision }, room);
  return html`
    <section class="card stack" aria-label="Step ${step.id}">
      <div class="row"><h2 class="grow"><${Name}>${step.title}<//></h2><${Badge} tone=${TONES[step.state]}>${step.state}<//></div>
      <p class="muted">
        ${printable([step.stage, step.assignee, step.reviewer && `reviewer: ${step.reviewer}`, latest && `attempt ${latest.number}`, step.waits_for && `waits for ${step.waits_for}`, step.check && `check: ${step.check}`].filter(Boolean).join(" · "))}
      </p>
      ${step.attempts.map((each) => html`<${Attempt} key=${each.number} shown=${each} numbered=${step.attempts.length > 1} />`)}
      ${step.state === "submitted" && html`
        <${Form} class="row" onSubmit=${review}>
          <input class="grow" name="reason" aria-label="What to change" placeholder="What to change, for a rework" autocomplete="off" />
          <button name="verdict" value="rework">Send back</button>
          <button name="verdict" value="accept" class="primary">Accept</button>
        <//>`}
      ${step.state === "failed" && html`<div class="row"><button onClick=${() => attempt("plan.retry", { step: step.id }, room)}>Try again</button></div>`}
    </section>`;
}

export function Plan({ room }) {
  const [plan] = useRead("plan.get", {}, ["room"], room);
  const [chosen, choose] = useState();
  if (plan === undefined) return null;
  if (!plan) return html`<${Empty} title="This room has no plan">Ask its coordinator for one, or run <code>cos plan create plan.toml</code>.<//>`;
  const { nodes, width, height } = layOut(plan.steps);
  const steps = nodes.map((node) => node.step);
  const shown = steps.find((step) => step.id === chosen) ?? steps.find((step) => ["submitted", "failed"].includes(step.state)) ?? steps[0];
  const action = { running: "pause", paused: "resume" }[plan.state];
  return html`
    <div class="stack">
      <div class="row">
        <h2><${Name}>${plan.title}<//></h2><${Badge} tone=${TONES[plan.state]}>${plan.state}<//>
        <span class="muted progress">
          ${steps.filter((step) => step.state === "accepted").length} of ${steps.length} accepted · ${plan.attempts_used} of ${plan.budget.attempts} attempts
        </span>
        ${action && html`<button class="sentence" onClick=${() => attempt("plan.control", { action, revision: plan.revision }, room)}>${action} the plan</button>`}
      </div>
      ${plan.reason && html`<p class="plain muted">${printable(plan.reason)}</p>`}
      <div class="card graph">
        <div style=${{ width, height }}>
          <svg width=${width} height=${height} aria-hidden="true">${nodes.map((node) => node.after.map((from) => edge(from, node)))}</svg>
          ${nodes.map(({ step, x, y }) => html`
            <button key=${step.id} class="step" aria-pressed=${step === shown} style=${{ left: x, top: y, width: WIDE, height: HIGH }} onClick=${() => choose(step.id)}>
              <b class="clip"><${Name}>${step.title}<//></b>
              <span class="row"><span class="muted grow clip"><${Name}>${step.assignee}<//></span><${Badge} tone=${TONES[step.state]}>${step.state}<//></span>
            </button>`)}
        </div>
      </div>
      <${Step} key=${shown.id} step=${shown} plan=${plan} room=${room} />
    </div>`;
}
