// A cosd member that answers each message in upper case. docs/protocol.md describes the protocol.
// It needs Node 20, `npm install zeromq` in this file's folder, and `cos` on the PATH.
// Run `node member.mjs NAME [ROOM]`. Without ROOM, it joins the room of the current folder.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Dealer } from "zeromq";

// Replace this function with your own work. It returns the reply, and throws once `signal` is aborted.
// The message `wait FILE` holds the round until that file exists.
async function answer(text, signal) {
  const file = text.match(/^wait (.+)/)?.[1];
  while (file && !existsSync(file)) await sleep(50, null, { signal });
  return text.toUpperCase();
}

const [name, room = process.cwd()] = process.argv.slice(2);
if (!name) exit("Usage: node member.mjs NAME [ROOM]", 2);
const path = JSON.parse(execFileSync("cos", ["daemon", "start", "--json"])).socket;

const unanswered = new Map(); // Maps a request's id to { request, resolve, reject }, oldest first.
let socket;
let token; // The bridge token, once the program has joined.
let round; // The last round that was begun: { id, abort, finished }.
let leaving = false;

function exit(message, status = 0) {
  console.error(message);
  process.exit(status);
}

function fail(error) {
  exit(error.message, 1);
}

// Sends a request and returns its result, however many daemons that takes.
function call(op, args, envelope = { token }) {
  const request = { v: 1, id: randomUUID(), op, args, pid: process.pid, ...envelope };
  return new Promise((resolve, reject) => {
    unanswered.set(request.id, { request, resolve, reject });
    send(request.id);
  });
}

function send(id) {
  if (unanswered.has(id) && !socket.closed) socket.send(JSON.stringify(unanswered.get(id).request)).catch(fail);
}

// Reads frames for ever, and opens a new socket whenever the daemon goes away.
async function stayConnected() {
  for (;;) {
    const opened = new Dealer({ linger: 0, sendTimeout: 0 }); // With this timeout, sends never overlap.
    opened.events.on("disconnect", async () => {
      while (opened.readable) await sleep(10); // The event can overtake the last frames.
      opened.close();
    });
    opened.connect(`ipc://${path}`);
    socket = opened;
    resume().catch(fail);
    for await (const [frame] of opened) receive(JSON.parse(frame));
    await sleep(200);
  }
}

// Greets the next daemon with new request ids, and then repeats the other requests with their old ids.
async function resume() {
  for (const [id, { request }] of unanswered) {
    if (["bridge.hello", "bridge.attach"].includes(request.op)) unanswered.delete(id);
  }
  const earlier = [...unanswered.keys()];
  if (token) await greet();
  earlier.forEach(send);
}

async function greet() {
  await call("bridge.hello");
  await call("bridge.attach");
  console.log("connected");
}

function receive(frame) {
  if (frame.push === "orders") follow(frame.orders);
  else if (frame.push === "closing" && !frame.restarting) exit("The daemon was stopped.");
  else if (unanswered.has(frame.id)) settle(frame);
}

function settle({ id, result, error }) {
  if (error?.code === "stale") exit("The launch has ended.");
  if (error?.code === "busy") return socket.close(); // The next connection repeats the request.
  if (["unavailable", "storage"].includes(error?.code)) return setTimeout(send, 200, id);
  const { resolve, reject } = unanswered.get(id);
  unanswered.delete(id);
  if (error) reject(error);
  else resolve(result);
}

function follow(orders) {
  if (orders.exit) exit("The daemon ordered an exit.");
  if (!orders.round || leaving) return;
  const isNew = orders.round.id !== round?.id; // Every push repeats the round, also after a reconnection.
  if (isNew) round = { id: orders.round.id, abort: new AbortController() };
  if (orders.cancel) round.abort.abort();
  if (isNew) round.finished = run(orders.round, round.abort.signal).catch(fail);
}

async function run({ id, letters }, signal) {
  const finish = (result) => call("bridge.finish", { result: { round: id, ...result } });
  try {
    signal.throwIfAborted();
    console.log(`round ${id}`);
    const text = await answer(letters.at(-1).text, signal);
    await finish({ outcome: "done", text });
  } catch (error) {
    if (leaving) return; // With no result, the round counts as interrupted, and no next round is sent.
    // A result that the daemon refused, as when it is too large, also fails the round here.
    await finish(signal.aborted ? { outcome: "cancelled" } : { outcome: "failed", error: error.message });
  }
}

async function join() {
  for (let tries = 1; ; tries++) {
    try {
      return await call("room.join", { name }, { room });
    } catch (error) {
      // The daemon needs a moment to notice that the last program with this name has ended.
      if (error.code !== "conflict" || tries === 15) throw error;
      await sleep(200);
    }
  }
}

async function leave() {
  if (leaving) return;
  leaving = true;
  setTimeout(exit, 5000, "Left without an answer from the daemon.");
  round?.abort.abort();
  await round?.finished;
  if (token) await call("bridge.leave");
  exit("Left the room.");
}

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => leave().catch(fail));
stayConnected().catch(fail);
try {
  const joined = await join();
  token = (await call("daemon.tokens", { member: joined.id, epoch: joined.epoch }, { room: joined.room })).bridge;
  await greet();
} catch (error) {
  fail(error);
}
