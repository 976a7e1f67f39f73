// Temporary chats: who was asked what, by when, and what they said.
import { html } from "./vendor/preact-htm.js";
import { attempt, useRead } from "./live.js";
import { Badge, Empty, Head, Name, ago, printable, span } from "./parts.js";

const TONES = { active: "active", answered: "accent", failed: "bad" };

function Chat({ chat }) {
  const state = chat.outcome ?? chat.status;
  const folder = chat.path?.slice(0, chat.path.lastIndexOf("/"));
  const left = span(chat.expires_at - Date.now() / 1000) || "under a minute";
  return html`
    <article class="card stack" aria-label="Chat ${chat.id}">
      <div class="row meta">
        <${Badge} tone=${TONES[state]}>${state}<//>
        <span class="grow">${printable([chat.channel, ...chat.people].join(" · "))}</span>
        <span title=${new Date(chat.expires_at * 1000).toLocaleString()}>${chat.outcome ? `asked ${ago(chat.created_at)}` : `${left} left`}</span>
        <code>${printable(chat.id)}</code>
        ${!chat.outcome && html`<button class="quiet" aria-label="Close chat ${chat.id}" onClick=${() => attempt("chat.close", { id: chat.id, folder })}>Close</button>`}
      </div>
      <h2 class="plain" dir="auto">${printable(chat.question ?? chat.name)}</h2>
      ${chat.options.length > 0 && !chat.response && html`<p class="muted">${printable(chat.options.join(" / "))}</p>`}
      ${chat.response && html`<p class="plain answer"><b><${Name}>${chat.response.responder}<//></b> ${printable(chat.response.content)}</p>`}
      ${!chat.response && (chat.error || chat.reason) && html`<p class=${chat.error ? "trouble" : "muted"}>${printable(chat.error || chat.reason)}</p>`}
    </article>`;
}

export function Chats() {
  const [chats] = useRead("chat.history", { limit: 200 }, ["chats"]);
  if (!chats) return null;
  const openFirst = [...chats].reverse().sort((a, b) => !!a.outcome - !!b.outcome);
  return html`
    <${Head} title="Chats" about="Questions put to people in their own chat app" />
    <div class="page narrow stack">
      ${openFirst.map((chat) => html`<${Chat} key=${`${chat.id} ${chat.created_at}`} chat=${chat} />`)}
      ${!chats.length && html`<${Empty} title="No chats yet">An agent opens one to ask your colleagues, and so does <code>cos chat ask</code>.<//>`}
    </div>`;
}
