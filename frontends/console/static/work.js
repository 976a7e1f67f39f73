// This module shows the members' work in a timeline. frontends/display/work.py does the same for a terminal.
import { Component, html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { Diff } from "./diff.js";
import { post } from "./live.js";
import { Badge, Name, Prose, clock, exact, legible, printable } from "./parts.js";
import { TodoList, progress } from "./todos.js";

const OPEN_DIFF_LINES = 30;
const LAST_PAGE = 1_000_000;
const RESULTS = ["output", "subagent"];
const STATES = { running: ["active", "running"], unfinished: ["", "its end is unknown"], refused: ["", "refused"], cancelled: ["", "cancelled"] };

/** A fold follows `open` until the reader has opened or closed it, and draws its content only while open. */
function Fold({ open = false, summary, facts, children }) {
  const [chosen, choose] = useState();
  const fold = useRef();
  const isOpen = chosen ?? open;
  useLayoutEffect(() => void (chosen && fold.current.scrollIntoView({ block: "nearest" })), [chosen]);
  const toggle = (event) => (event.preventDefault(), choose(!isOpen));
  return html`
    <details class="fold" ref=${fold} open=${isOpen}>
      <summary onClick=${toggle}><span class="subject">${summary}</span><span class="facts">${facts}</span></summary>
      ${isOpen && html`<div class="unfolded">${children}</div>`}
    </details>`;
}

const Facts = ({ item }) => html`
  ${item.status in STATES && html`<${Badge} tone=${STATES[item.status][0]}>${STATES[item.status][1]}<//>`}
  ${Boolean(item.exit_status) && html`<${Badge} tone="bad">exit status ${item.exit_status}<//>`}
  ${item.looks_failed && html`<${Badge} tone="you">looks like a failure<//>`}
  <span>${item.amount}</span>`;

/** `atEnd` keeps the end of the text in view, until the reader scrolls away from it. */
function Text({ item, text, tree, atEnd }) {
  const box = useRef();
  const follows = useRef(atEnd);
  useLayoutEffect(() => void (follows.current && (box.current.scrollTop = box.current.scrollHeight)), [text]);
  const note = ({ target }) => (follows.current = atEnd && target.scrollHeight - target.clientHeight - target.scrollTop < 20);
  return html`
    <div class="output" ref=${box} role="group" aria-label="${item.kind} ${item.id}" tabindex="0" onScroll=${note}>
      ${item.kind === "diff"
        ? html`<${Diff} patch=${text} escape=${legible} />`
        : tree
          ? html`<${Prose} tree=${tree} />`
          : html`<pre dir="ltr">${printable(text)}</pre>`}
    </div>`;
}

function Pages({ item, room, first }) {
  const [wanted, turnTo] = useState(first);
  const [{ page, error }, setRead] = useState({});
  useEffect(() => {
    let isCurrent = true;
    post("work", JSON.stringify([room, item.id, wanted])).then(
      (page) => isCurrent && setRead({ page }),
      (error) => isCurrent && setRead({ page, error }),
    );
    return () => (isCurrent = false);
  }, [wanted, item.size, item.preview]);
  const turn = (label, number) => html`
    <button disabled=${number === page.number || number < 0 || number >= page.count} onClick=${() => turnTo(number)}>${label}</button>`;
  return html`
    ${page && html`<${Text} key=${page.number} item=${item} text=${page.text} tree=${page.tree} atEnd=${wanted === LAST_PAGE} />`}
    ${error ? html`<p class="trouble" role="alert">${error.message}</p>` : !page && html`<p>Loading…</p>`}
    ${page?.count > 1 && html`
      <div class="row pager">
        ${turn("First", 0)}${turn("Previous", page.number - 1)}${turn("Next", page.number + 1)}${turn("Last", page.count - 1)}
        <span role="status">Page ${page.number + 1} of ${page.count}</span>
      </div>`}`;
}

/** A failure and a running call begin at their end, which the item has already. */
function Content({ item, room }) {
  const [isPaged, setPaged] = useState(false);
  const atEnd = item.looks_failed || ["failed", "running"].includes(item.status);
  if (item.gone) return html`<p class="sentence">${item.amount}.</p>`;
  if (item.is_preview_whole) return item.preview && html`<${Text} item=${item} text=${item.preview} tree=${item.tree} atEnd=${atEnd} />`;
  if (isPaged || !atEnd) return html`<${Pages} item=${item} room=${room} first=${atEnd ? LAST_PAGE : 0} />`;
  return html`
    <${Text} item=${item} text=${item.preview} atEnd />
    <div class="row pager">
      <span>${item.is_cut_by_agent ? "The agent left out a part of this output, which may be its start, its middle or its end." : "That is the end of the output."}</span>
      ${item.status !== "running" && html`<button onClick=${() => setPaged(true)}>Show all</button>`}
    </div>`;
}

function Picture({ item, room }) {
  const [isBroken, setBroken] = useState(false);
  const address = `image?${new URLSearchParams({ room, id: item.id })}`;
  if (item.gone || item.omitted) return html`<p class="sentence">${item.amount}.</p>`;
  if (isBroken) return html`<p>This ${printable(item.media_type)} cannot be shown here. <a href=${address} download>Save it</a></p>`;
  return html`
    <a href=${address} target="_blank" rel="noopener">
      <img src=${address} alt="Image ${item.id} from ${printable(item.member)}" onError=${() => setBroken(true)} />
    </a>`;
}

const saying = (words, item) => (item.gist ? `${words}: ${item.gist}` : words);

/** For each kind of item, this gives its summary, whether it starts open, and any view of its own. */
const KINDS = {
  diff: (item) => [`changed ${exact(item.title)}`, item.is_preview_whole && item.lines <= OPEN_DIFF_LINES],
  todo: (item) => [item.gone ? "to do" : `to do: ${progress(item.preview)}`, false, item.is_preview_whole && TodoList],
  thinking: (item) => [saying("thinks", item)],
  subagent: (item) => [saying("heard from a subagent", item)],
  image: (item) => [item.call ? "got an image" : "shows an image", !item.gone, Picture],
};

function Item({ item, room }) {
  const who = html`<${Name}>${item.member}<//>`;
  if (item.kind === "mark") return html`<p class="mark">${who} · ${printable(item.title)}</p>`;
  const [words, open, View] = Object.hasOwn(KINDS, item.kind) ? KINDS[item.kind](item) : [`got ${exact(item.title || item.kind)}`];
  return html`
    <${Fold} open=${open} summary=${html`${who} ${words}`} facts=${(item.kind !== "todo" || item.gone) && html`<${Facts} item=${item} />`}>
      <${View || Content} item=${item} room=${room} />
    <//>`;
}

function Call({ entry, result, room }) {
  const hasFailed = [entry?.outcome, result?.status].includes("failed");
  const verb = hasFailed ? "failed at" : result?.kind === "subagent" ? "asked a subagent:" : entry ? "calls" : "got the result of";
  const subject = entry ? (entry.subject ?? exact(entry.text)) : exact(result.title) || "a tool";
  const summary = html`<span class=${hasFailed ? "removed" : ""}><${Name}>${entry?.from ?? result.member}<//> ${verb} ${subject}</span>`;
  const given = entry?.arguments && html`<pre class="exact" tabindex="0">${entry.arguments}</pre>`;
  return html`
    <${Fold} open=${Boolean(result) && (hasFailed || result.looks_failed)} summary=${summary} facts=${result && html`<${Facts} item=${result} />`}>
      ${result
        ? html`<${Content} item=${result} room=${room} />${given && html`<${Fold} summary="Arguments">${given}<//>`}`
        : given || html`<p>cosd has no output of this call.</p>`}
    <//>
    ${result?.status === "running" && result.gist && html`<p class="clip latest"><code>${result.gist}</code></p>`}`;
}

/** A row is a tool call with its items, or one item that belongs to no call. */
export class WorkRow extends Component {
  shouldComponentUpdate({ items }) {
    return items.length !== this.props.items.length || items.some((item, n) => item !== this.props.items[n]);
  }

  render({ entry, items, room }) {
    const result = items.find((item) => RESULTS.includes(item.kind));
    return html`
      <li class="aside work">
        <time>${clock((entry ?? items[0]).at)}</time>
        <div>
          ${(entry || result) && html`<${Call} entry=${entry} result=${result} room=${room} />`}
          ${items.filter((item) => item !== result).map((item) => html`<${Item} key=${item.id} item=${item} room=${room} />`)}
        </div>
      </li>`;
  }
}
