// The frame round every view: where we are, what needs the owner, and whether the daemon is there.
import { html, render, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { NeedsYou, useNotifications } from "./asks.js";
import { Chats } from "./chats.js";
import { Chief } from "./chief.js";
import { Fleet } from "./fleet.js";
import { emit, post, toast, useConnection, useKept, usePush, useRead } from "./live.js";
import { Empty, Head, Name, link, plural, useListener } from "./parts.js";
import { Room } from "./room.js";
import { Invite } from "./roster.js";
import { Session } from "./session.js";

const RENEW_MS = 15_000; // within the time for which the daemon keeps looking at watched sessions
const THEMES = ["auto", "light", "dark"];
const TROUBLES = {
  outage: "The daemon is away. This page catches up when it is back, and keeps what you have typed.",
  lost: "The connection is lost. Trying again; what you have typed is kept.",
  stopped: "The daemon was stopped, and the console with it. Run `cos console` for a new one.",
};

function where() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

function Toasts() {
  const [shown, show] = useState([]);
  usePush((push) => {
    if (push.push !== "toast") return;
    show((before) => [...before.slice(-2), push]);
    setTimeout(() => show((before) => before.filter((each) => each !== push)), push.bad || push.text.length > 60 ? 9000 : 3000);
  });
  return html`<div class="toasts" role="status">${shown.map((each) => html`<p class=${each.bad ? "bad" : ""}>${each.text}</p>`)}</div>`;
}

function Rooms({ rooms, sessions, about }) {
  return html`
    <${Head} title="Rooms"><${Invite} about=${about} /><//>
    <div class="page narrow stack">
      ${rooms.map(({ name, folder }) => html`
        <a class="card stuck plainly" href=${link("room", name)}>
          <b><${Name}>${name}<//></b> <span class="muted">${plural(sessions.filter((each) => each.room === name).length, "member")} ${folder && `· ${folder}`}</span>
        </a>`)}
      ${!rooms.length && html`<${Empty} title="There are no rooms yet">Invite an agent into a folder, and that makes its room.<//>`}
    </div>`;
}

function App() {
  const [[view = "", name, tab, ...within], go] = useState(where);
  const [about, setAbout] = useState();
  const [theme, setTheme] = useKept("theme", "auto", localStorage);
  const [asks] = useRead("inbox.list", {}, ["inbox"]);
  const [sessions = []] = useRead("sessions.list", { fresh: false, watching: true }, ["sessions", "renew"]);
  const [places = []] = useRead("rooms.list", {}, ["sessions"]);
  const followed = { room: name, chief: "chief", session: sessions.find((each) => each.id === name)?.room }[view];
  const connection = useConnection(followed);
  const notifications = useNotifications(asks);
  const rooms = places.filter((place) => place.name !== "chief");
  const isAsking = (session) => asks?.some((ask) => [session.id, session.member_id, session.hook_id].includes(ask.member_id));
  const stuck = sessions.filter((each) => each.state === "you" && !isAsking(each) && !/^(\S+ )?[a-z]+\d+(:|$)/.test(each.needs_action));
  const count = (asks?.length ?? 0) + stuck.length;
  const was = useRef("up");

  useListener("hashchange", () => go(where()));
  useEffect(() => void (document.title = count ? `(${count}) cosd` : "cosd"), [count]);
  useEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  useEffect(() => {
    if (connection === "up" && was.current !== "up") toast("Connected again, and caught up.");
    if (connection === "up") post("about").then(setAbout, (error) => toast(error.message, true));
    was.current = connection;
  }, [connection]);
  useEffect(() => void setInterval(() => document.hidden || emit({ push: "changed", topic: "renew" }), RENEW_MS), []);

  const shared = { asks: asks ?? [], sessions, about };
  const views = {
    fleet: () => html`<${Fleet} ...${shared} />`,
    session: () => html`<${Session} key=${name} id=${name} ...${shared} />`,
    rooms: () => html`<${Rooms} rooms=${rooms} ...${shared} />`,
    room: () => html`<${Room} key=${name} name=${name} tab=${tab} within=${within} folder=${rooms.find((each) => each.name === name)?.folder} ...${shared} />`,
    chief: () => html`<${Chief} tab=${name} ...${shared} />`,
    chats: () => html`<${Chats} />`,
  };
  const known = Object.hasOwn(views, view);
  const section = known ? ({ session: "fleet", room: "rooms" }[view] ?? view) : "";
  const item = (key, label, badge) => html`
    <a href=${link(key)} class=${key === "rooms" && view === "room" ? "parent" : ""} aria-current=${section === key && "page"}>
      ${label}${badge > 0 && html`<span class="count ${key ? "" : "you"}">${badge}</span>`}
    </a>`;
  const stateOf = (room) => ["you", "active"].find((state) => sessions.some((each) => each.room === room && each.state === state));
  return html`
    <button class="skip" onClick=${() => document.querySelector("h1").focus()}>Skip to the content</button>
    <nav class="rail" aria-label="Main">
      <p class="brand"><img src="icon.svg" alt="" />cosd</p>
      ${item("", "Needs you", count)} ${item("fleet", "Fleet", sessions.length)} ${item("chief", "Chief")} ${item("chats", "Chats")} ${item("rooms", "Rooms")}
      <div class="rooms">
        ${rooms.map((room) => html`
          <a href=${link("room", room.name)} class=${stateOf(room.name) ?? "wait"} aria-current=${view === "room" && name === room.name && "page"}>
            <i></i><span class="clip"><${Name}>${room.name}<//></span>
          </a>`)}
      </div>
      <button class="quiet theme" onClick=${() => setTheme(THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length])}>Theme: ${theme}</button>
    </nav>
    <main>
      ${connection !== "up" && html`<p class="banner" role="alert">${TROUBLES[connection]}</p>`}
      ${known ? views[view]() : html`<${NeedsYou} asks=${asks} stuck=${stuck} sessions=${sessions} notifications=${notifications} />`}
      <${Toasts} />
    </main>`;
}

render(html`<${App} />`, document.body);
